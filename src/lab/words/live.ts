// The stage that `warren broker` serves.
import { counted, number } from './numbers.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

export const live = {
  title: 'Live stage',
  connected: (clients: number): string => `${counted(clients, 'client')} connected`,
  gone: 'The broker has stopped. Start it again, and open the new address that it prints.',
  vhost: 'Vhost',
  clear: 'Clear the stage',
  goLive: 'Go live',
  isLive: 'Live',
  invitation: 'Click a message for its story. Click a client, a binding or the broker to break it.',
  waiting: (url: string): Sentence =>
    say`Point any AMQP 0-9-1 client at ${code(url)}. What it declares, publishes and consumes is drawn here.`,
  unused: (count: number): string =>
    `Not drawn until a client uses them: ${counted(count, 'queue or exchange', 'queues and exchanges')}.`,
  tooFast: (published: number, delivered: number): string =>
    `${number(published)} published and ${number(delivered)} delivered a second: too fast to follow one by one. Stories come back when it slows down.`,
  missed: 'That has gone in the meantime, so nothing was done.',

  status: { running: 'connected', exited: 'closed', killed: '× cut', armed: 'cut at next ack' },
  cutBeforeAck: 'Cut before its next ack',
  cutSilently: 'Drop its packets, and tell neither end',
  raiseAlarm: 'Raise a memory alarm',
  clearAlarm: 'Clear the memory alarm',
  notConnected: 'It is not connected now. A fault strikes now, wherever the playhead is.',

  opened: (actor: string, user: string): Sentence => say`${strong(actor)} connected as ${code(user)}`,
  closed: (actor: string): Sentence => say`${strong(actor)} closed its connection`,
  armed: (actor: string): Sentence => say`The connection of ${strong(actor)} will be cut before its next ack`,
  cut: (actor: string, beforeAck: boolean): Sentence =>
    say`The connection of ${strong(actor)} was cut${beforeAck ? ' before its ack got through' : ''}`,
};
