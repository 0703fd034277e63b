// The sentences that events.ts chooses from. "It" is the message that the line is about.
import type { DeleteCause, RequeueCause } from '../../../broker/index.ts';
import { counted } from './numbers.ts';
import { DELETED, exchangeName, REQUEUED } from './reasons.ts';
import { code, joined, type Piece, type Sentence, say, strong } from './sentence.ts';

const place = (ahead: number): string => (ahead === 0 ? 'at the head' : `behind ${counted(ahead, 'other')}`);

export const eventPhrases = {
  published: (actor: Piece, exchange: string, key: string, headers: Sentence): Sentence =>
    say`${actor} published it to ${exchangeName(exchange)} with key ${code(key)}${headers}`,
  withHeaders: (count: number, pairs: string): Sentence =>
    say` and ${count === 1 ? 'header' : 'headers'} ${code(pairs)}`,
  answered: (actor: Piece, answer: 'ack' | 'nack' | 'reject'): Sentence => say`${actor} sent its ${answer}`,
  called: (actor: Piece, operation: string): Sentence => say`${actor} called ${code(operation)}`,
  foundEmpty: (actor: Piece, queue: string): Sentence =>
    say`${actor} asked ${strong(queue)} for a message, and there was none`,

  unread: 'Waiting in a buffer: the broker will read it when its alarms have cleared',
  ignored: 'Dropped: the broker takes nothing from a channel in error',
  callFailed: (actor: Piece, error: string): Sentence => say`The call of ${actor} failed: ${code(error)}`,
  confirmed: (actor: Piece): Sentence => say`${actor} got the broker's confirm`,
  nacked: (actor: Piece): Sentence => say`${actor} got a nack in place of a confirm`,
  returned: (actor: Piece): Sentence => say`Returned to ${actor}, which had published it as mandatory`,

  publishLost: 'Lost on the way to the broker, when the connection went',
  deliveryLost: (actor: Piece): Sentence => say`The delivery never reached ${actor}`,
  ackLost: (answer: 'ack' | 'nack' | 'reject'): Sentence =>
    say`The ${answer} was lost on the way, when the connection went`,
  callLost: (service: string): Sentence => say`The call never reached the ${strong(service)}`,
  answerLost: (service: string): Sentence => say`The ${strong(service)} answered, but its caller was dead`,
  confirmLost: (actor: Piece): Sentence => say`The confirm never reached ${actor}`,

  routedByName: 'The default exchange routed it to the queue whose name is its key',
  routedToAlternate: (exchange: string, alternate: string): Sentence =>
    say`It matched no binding of ${strong(exchange)}, so it went to the alternate, ${strong(alternate)}`,
  way: (destination: string, binding: string): Sentence =>
    say`${strong(destination)}${binding && say` (bound with ${code(binding)})`}`,
  routed: (exchange: string, ways: Sentence[], more: number): Sentence =>
    say`${strong(exchange)} routed it to ${joined(ways, ' and ')}${more > 0 ? ` and ${more} more` : ''}`,
  noSuchQueue: (key: string): Sentence => say`no queue is named ${code(key)}`,
  keyUnmatched: (key: string): Sentence => say`${code(key)} matched no binding`,
  headersUnmatched: 'its headers matched no binding',
  unroutable: (returned: boolean, cause: Sentence, nearest: Sentence | undefined): Sentence =>
    say`${returned ? 'Sent back' : 'Dropped'}: ${cause}${nearest ? say`; ${nearest}` : []}`,

  enqueued: (queue: string, ahead: number): Sentence => say`Ready in ${strong(queue)}, ${place(ahead)}`,
  cycled: (queue: string): Sentence =>
    say`Dropped: it had come round to ${strong(queue)} again with no rejection on the way`,
  turnedAway: (queue: string): Sentence => say`Turned away by ${strong(queue)}, which was full`,
  fetched: (actor: Piece): Sentence => say`Fetched by ${actor} with ${code('get')}`,
  pushed: (actor: Piece): Sentence => say`Delivered to ${actor}`,
  delivered: (how: Sentence, redelivered: boolean, noAck: boolean): Sentence =>
    say`${how}${redelivered ? ', marked redelivered' : ''}; ${noAck ? 'with auto-ack the broker forgets it at once' : 'now Unacked'}`,
  acked: (queue: string): Sentence => say`The ack reached the broker, which deleted it from ${strong(queue)}`,
  ackedInStream: (queue: string): Sentence => say`The ack reached the broker; it stays in the stream ${strong(queue)}`,
  released: (actor: Piece, queue: string): Sentence =>
    say`${actor} let go of it without an ack; it stays in ${strong(queue)}`,
  requeued: (queue: string, ahead: number, cause: RequeueCause): Sentence =>
    say`Back in ${strong(queue)}, ${place(ahead)}, because ${REQUEUED[cause]}`,
  dropped: (queue: string): Sentence => say`Dropped from ${strong(queue)}`,
  deadLettered: (queue: string, exchange: string): Sentence =>
    say`Dead-lettered from ${strong(queue)} to ${exchangeName(exchange)}`,
  queueNotDurable: 'the queue was not durable, and the broker restarted',
  discarded: (fate: Sentence, reason: string, missingExchange?: string): Sentence =>
    missingExchange === undefined
      ? say`${fate}: ${reason}`
      : say`${fate}: ${reason}, and its dead-letter exchange ${code(missingExchange)} does not exist`,

  restarted: (actor: Piece): Sentence => say`${actor} started, remembering nothing`,
  killed: (actor: Piece, unsentAck: boolean): Sentence =>
    say`${actor} was killed${unsentAck ? '; its ack was never sent' : ''}`,
  exited: (actor: Piece, status: number): Sentence => say`${actor} exited with code ${status}`,
  crashed: (actor: Piece, where: string, error: string): Sentence => say`${actor} crashed${where}: ${code(error)}`,
  givenUp: (actor: string): Sentence =>
    say`${strong(actor)} kept ending as soon as it started, and will not be restarted again`,
  armed: (actor: string): Sentence => say`${strong(actor)} is set to die just before its next ack`,
  serviceModes: {
    normal: 'back to normal',
    slow: 'ten times slower',
    failing: 'failing every call',
    hanging: 'not answering',
  },
  serviceChanged: (service: string, mode: string): Sentence => say`The ${strong(service)} is ${mode}`,
  changeRefused: (problem: string): Sentence => say`The broker refused the change: ${code(problem)}`,
  keySet: (actor: string, key: string): Sentence => say`The routing key of ${strong(actor)} is now ${code(key)}`,
  cut: (actor: string, silent: boolean): Sentence =>
    say`The connection of ${strong(actor)} was cut${silent ? ', and neither end was told' : ''}`,

  onChannel: (channel: number): string => ` on channel ${channel}`,
  channelClosed: (actor: Piece, reason: Sentence): Sentence =>
    say`The broker closed the channel of ${actor}: ${reason}`,
  connectionClosed: (actor: Piece, reason: Sentence): Sentence =>
    say`The broker closed the connection of ${actor}: ${reason}`,
  exchangeDeclared: (kind: string, exchange: string): Sentence =>
    say`The ${kind} exchange ${strong(exchange)} was declared`,
  queueDeclared: (queue: string): Sentence => say`The queue ${strong(queue)} was declared`,
  exchangeDeleted: (exchange: string, cause: DeleteCause): Sentence =>
    say`The exchange ${strong(exchange)} is gone: ${DELETED[cause]}`,
  queueDeleted: (queue: string, cause: DeleteCause): Sentence =>
    say`The queue ${strong(queue)} is gone: ${DELETED[cause]}`,
  bound: (destination: string, source: string, binding: string): Sentence =>
    say`${strong(destination)} was bound to ${strong(source)}${binding && say` with ${code(binding)}`}`,
  unbound: (destination: string, source: string, binding: string): Sentence =>
    say`${strong(destination)} was unbound from ${strong(source)}${binding && say` with ${code(binding)}`}`,
  subscribed: (actor: Piece, queue: string): Sentence => say`${actor} subscribed to ${strong(queue)}`,
};
