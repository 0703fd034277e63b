// Which events are worth telling, in which sentence and in what tone.
import type { EventOf, MessageInfo, TraceEvent } from '../../sim/trace.ts';
import { shorten } from '../../stage/measures.ts';
import { labelOfBinding } from '../../stage/ways.ts';
import { effectName } from '../words/effects.ts';
import { eventPhrases as words } from '../words/event-phrases.ts';
import { atPlace, closed, DISCARDED, EFFECTS, mismatch, served } from '../words/reasons.ts';
import { fromTemplate, type Piece, type Sentence } from '../words/sentence.ts';
import { aboutNodes } from './cluster.ts';
import { bad, good, neutral, type Told } from './told.ts';

export interface Context {
  /** The event's actor, with the number of its life. */
  actor: Piece;
  /** Whether an alarm has stopped the broker from reading what that actor sends. */
  blocked: boolean;
  message: MessageInfo | undefined;
  next: TraceEvent | undefined;
  isStream(queue: string): boolean;
  /** Whether the broker has several nodes. */
  clustered: boolean;
  /** The lesson's sentences for what its services do. */
  effects: Record<string, string>;
}

export function tell(event: TraceEvent, context: Context): Told | undefined {
  const { actor } = context;
  switch (event.type) {
    case 'sent':
      return sent(event, context);
    case 'arrived':
      return arrived(event, context);
    case 'lost':
      return lost(event, context);
    case 'routed':
      return routed(event);
    case 'unroutable':
      return unroutable(event);
    case 'enqueued':
      return neutral(words.enqueued(event.queue, event.ahead));
    case 'refused':
      return bad(event.cycle ? words.cycled(event.queue) : words.turnedAway(event.queue));
    case 'delivered': {
      const how = event.consumer === undefined ? words.fetched(actor) : words.pushed(actor);
      return neutral(words.delivered(how, event.redelivered, event.noAck));
    }
    case 'acked':
      return good(context.isStream(event.queue) ? words.ackedInStream(event.queue) : words.acked(event.queue));
    case 'requeued':
      return neutral(words.requeued(event.queue, event.ahead, event.cause));
    case 'discarded':
      return discarded(event, context);
    case 'served': {
      const templates: Record<string, string> = { ...EFFECTS, ...context.effects };
      const { kind } = event.effect;
      return neutral(served(event.service, fromTemplate(templates[kind] ?? kind, event.effect)));
    }
    case 'process-started':
      return event.life > 1 ? neutral(words.restarted(actor)) : undefined;
    case 'process-ended':
      return ended(event, actor);
    case 'supervisor-gave-up':
      return bad(words.givenUp(event.actor));
    case 'intervened': {
      const { trigger } = event.intervention;
      return trigger?.on === 'ack' ? neutral(words.armed(trigger.actor)) : undefined;
    }
    case 'struck':
      return struck(event);
    case 'service-changed':
      return (event.mode === 'normal' ? good : bad)(
        words.serviceChanged(event.service, words.serviceModes[event.mode]),
      );
    case 'released':
      return neutral(words.released(actor, event.queue));
    default:
      return aboutBroker(event, actor) ?? aboutNodes(event, actor, context.clustered);
  }
}

/** Text keeps its quotes, since a headers exchange tells 1 from "1". Tables and lists would swamp the line. */
function withHeaders(message: MessageInfo | undefined): Sentence {
  const pairs = Object.entries(message?.headers ?? {})
    .filter(([, value]) => typeof value !== 'object')
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return pairs.length === 0 ? [] : words.withHeaders(pairs.length, shorten(pairs.join(', '), 80));
}

function sent({ cargo }: EventOf<'sent'>, { actor, message }: Context): Told | undefined {
  switch (cargo.kind) {
    case 'publish':
      return neutral(words.published(actor, cargo.exchange, message?.key ?? '', withHeaders(message)));
    case 'ack':
    case 'nack':
      return neutral(words.answered(actor, 'reject' in cargo ? 'reject' : cargo.kind));
    case 'call':
      return neutral(words.called(actor, `${cargo.service}.${cargo.operation}`));
    case 'empty':
      return neutral(words.foundEmpty(actor, cargo.queue));
    default:
      return undefined;
  }
}

function arrived({ cargo }: EventOf<'arrived'>, { actor, blocked, next }: Context): Told | undefined {
  switch (cargo.kind) {
    case 'publish':
      if (next?.type === 'published' || next?.type === 'channel-closed') return undefined;
      return blocked || next?.type === 'connection-blocked' ? neutral([words.unread]) : bad([words.ignored]);
    case 'answer':
      return cargo.error ? bad(words.callFailed(actor, cargo.error)) : undefined;
    case 'confirm':
      return good(words.confirmed(actor));
    case 'refusal':
      return bad(words.nacked(actor));
    case 'return':
      return neutral(words.returned(actor));
    default:
      return undefined;
  }
}

function lost({ cargo }: EventOf<'lost'>, { actor }: Context): Told | undefined {
  switch (cargo.kind) {
    case 'publish':
      return bad([words.publishLost]);
    case 'deliver':
      return bad(words.deliveryLost(actor));
    case 'ack':
    case 'nack':
      return bad(words.ackLost('reject' in cargo ? 'reject' : cargo.kind));
    case 'call':
      return bad(words.callLost(cargo.service));
    case 'answer':
      return bad(words.answerLost(cargo.service));
    case 'confirm':
      return bad(words.confirmLost(actor));
    default:
      return undefined;
  }
}

function routed({ exchange, matched, alternate }: EventOf<'routed'>): Told {
  if (exchange === '') return neutral([words.routedByName]);
  if (alternate !== undefined) return neutral(words.routedToAlternate(exchange, alternate));
  const ways = matched.slice(0, 5).map((binding) => words.way(binding.destination, labelOfBinding(binding)));
  return neutral(words.routed(exchange, ways, matched.length - ways.length));
}

function unroutable({ exchange, key, returned, nearest }: EventOf<'unroutable'>): Told {
  const unmatched = nearest?.mismatch.kind === 'header' ? [words.headersUnmatched] : words.keyUnmatched(key);
  const cause = exchange === '' ? words.noSuchQueue(key) : unmatched;
  return bad(words.unroutable(returned, cause, nearest && mismatch(nearest.binding.key, nearest.mismatch)));
}

function discarded({ queue, cause, deadLetterTo, missingExchange }: EventOf<'discarded'>, { message }: Context): Told {
  const fate = deadLetterTo === undefined ? words.dropped(queue) : words.deadLettered(queue, deadLetterTo);
  // The broker gives one cause for all that a restart loses, and a persistent message goes only with its queue.
  if (cause === 'not-persistent' && message?.persistent) return bad(words.discarded(fate, words.queueNotDurable));
  return bad(words.discarded(fate, DISCARDED[cause], missingExchange));
}

function ended({ cause }: EventOf<'process-ended'>, actor: Piece): Told {
  switch (cause.kind) {
    case 'killed':
      return bad(words.killed(actor, Boolean(cause.unsentAck)));
    case 'exited':
      return (cause.code === 0 ? neutral : bad)(words.exited(actor, cause.code));
    case 'crashed':
      return bad(words.crashed(actor, atPlace(cause.place), cause.error));
  }
}

/** The other effects tell of themselves, in the events that they cause. */
function struck({ effect, problem }: EventOf<'struck'>): Told | undefined {
  if (problem) return bad(words.changeRefused(problem));
  if (effect.type === 'set-key') return neutral(words.keySet(effect.actor, effect.key));
  if (/user|vhost|polic|permissions|plugins/.test(effect.type)) return neutral(effectName(effect));
  return effect.type === 'cut' ? bad(words.cut(effect.actor, effect.silent ?? false)) : undefined;
}

function aboutBroker(event: TraceEvent, actor: Piece): Told | undefined {
  switch (event.type) {
    case 'channel-closed':
    case 'connection-closed': {
      const reason = closed(event.cause);
      if (!reason) return undefined;
      if (event.type === 'connection-closed') return bad(words.connectionClosed(actor, reason));
      return event.cause.kind === 'error' ? bad(words.channelClosed(actor, reason)) : undefined;
    }
    case 'exchange-declared':
      return neutral(words.exchangeDeclared(event.kind, event.exchange));
    case 'queue-declared':
      return neutral(words.queueDeclared(event.queue));
    case 'exchange-deleted':
      return neutral(words.exchangeDeleted(event.exchange, event.cause));
    case 'queue-deleted':
      return neutral(words.queueDeleted(event.queue, event.cause));
    case 'bound':
    case 'unbound':
      return neutral(words[event.type](event.binding.destination, event.binding.source, labelOfBinding(event.binding)));
    case 'consumer-started':
      return neutral(words.subscribed(actor, event.queue));
    default:
      return undefined;
  }
}
