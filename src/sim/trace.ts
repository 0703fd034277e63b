// The record of a run: plain JSON, and the only thing that the page and the grader read.
import type { BrokerEvent, PlainTable } from '../../broker/index.ts';
import type { Effect, Intervention } from './intervention.ts';
import type { Limit } from './limits.ts';
import type { Level } from './queue-contents.ts';
import type { ServiceMode } from './services/service.ts';
import type { Snapshot } from './statistics.ts';

export interface Place {
  file: string;
  line: number;
}

/** What is on its way between an actor and the broker or a service. */
export type Cargo =
  | { kind: 'publish' | 'confirm' | 'refusal' | 'return'; exchange: string }
  | { kind: 'deliver'; queue: string; redelivered: boolean; noAck: boolean }
  | { kind: 'ack' | 'nack' | 'get' | 'empty'; queue: string }
  /** A `basic.reject` does what a nack does, under its own name. */
  | { kind: 'nack'; queue: string; reject: true }
  | { kind: 'call'; service: string; operation: string }
  /** `since` is when the call was made. */
  | { kind: 'answer'; service: string; operation: string; since: number; error?: string }
  /** Any other method, to the broker or from it, in a lab that shows frames. */
  | { kind: 'method' | 'method-back'; exchange: string; method: string; channel: number };

export interface Hop {
  /** Names the hop in its `sent` event and in the `arrived` or `lost` event that ends it. */
  hop: number;
  actor: string;
  cargo: Cargo;
  messages: number[];
}

export type EndCause =
  /** `place` is the ack that it had not sent, or the call that it was waiting for. */
  | { kind: 'killed'; unsentAck?: number[]; place?: Place }
  | { kind: 'exited'; code: number }
  | { kind: 'crashed'; error: string; place?: Place };

/** What a service did about a call. Its lesson has a sentence for each kind, whose blanks the details fill. */
export interface ServiceEffect {
  kind: string;
  subject?: string;
  [detail: string]: string | number | undefined;
}

/** How many events of one lane there were in a stretch of a large run, and the last of them. */
export interface Flow {
  last: TraceEvent;
  count: number;
}

export type SimEvent =
  /** In a large run: the traffic since the last tally, and how it left each queue that it touched. */
  | { type: 'tally'; flows: Flow[]; levels: [queue: string, Level][] }
  | { type: 'process-started'; actor: string; life: number }
  | { type: 'process-ended'; actor: string; life: number; cause: EndCause; holding: number[] }
  | { type: 'supervisor-gave-up'; actor: string }
  | (({ type: 'sent' } | { type: 'arrived' } | { type: 'lost' }) & Hop)
  | { type: 'served'; actor: string; service: string; effect: ServiceEffect; message?: number }
  | { type: 'logged'; actor: string; level: 'log' | 'error'; text: string }
  /** A program set `process.title`, which the stage writes on it. */
  | { type: 'titled'; actor: string; title: string }
  | { type: 'service-changed'; service: string; mode: ServiceMode }
  /** `nth` is its place in the run's input; the lab's own schedule has none. */
  | { type: 'intervened'; nth?: number; intervention: Intervention }
  /** An intervention took effect, at that line. `problem` is the broker's reason for refusing it. */
  | { type: 'struck'; effect: Effect; triggered: boolean; place?: Place; problem?: string };

/** A broker event about a connection also names the actor that holds it. */
export type TraceEvent = (SimEvent | (BrokerEvent & { actor?: string })) & { t: number };

export type EventOf<Type extends TraceEvent['type']> = TraceEvent & { type: Type };

export interface MessageInfo {
  exchange: string;
  key: string;
  body: string;
  persistent: boolean;
  /** What it is about, such as an order. A service call that names this joins the message's story. */
  subject?: string;
  messageId?: string;
  correlationId?: string;
  replyTo?: string;
  priority?: number;
  expiration?: string;
  headers?: PlainTable;
}

export type CastMember =
  | { kind: 'publisher'; exchange: string; keys: readonly string[] }
  | { kind: 'consumer'; queue: string }
  | { kind: 'program'; file: string; side: 'producer' | 'consumer'; calls: readonly string[] };

export interface Trace {
  nodes: readonly string[];
  actors: Record<string, CastMember>;
  /** Each service that is drawn, with the kind of effect that is counted on the stage. */
  services: Record<string, { counts: string; breakable: boolean }>;
  /** The dead-letter exchange of each of the lab's own queues that names one, so that it is drawn before it is used. */
  deadLetterExchanges: Record<string, string>;
  /** How many of the first events set the scene before any actor runs. */
  setup: number;
  events: TraceEvent[];
  /** Message n is at n - 1. A large run has only the one that it follows. */
  messages: MessageInfo[];
  /** The lab's files that are not programs. */
  documents?: Record<string, string>;
  /** In a scenario that asks for them. */
  statistics?: readonly Snapshot[];
  /**
   * A large run's traffic is in its tallies. `events` keeps only the first in each lane, the `effects` of these kinds,
   * and the story of the message that it `follows`.
   */
  large?: { published: number; effects: readonly string[]; follows?: number };
  /** `most` is the limit's value, in a large run. */
  stopped?: { limit: Limit; most?: number; place?: Place };
}

/** The messages that an event is about. */
export function messagesOf(event: TraceEvent): number[] {
  if ('messages' in event) return event.messages;
  if (event.type === 'raft-appended')
    return event.entries.flatMap(({ kind, message }) => (kind === 'enqueue' && message) || []);
  if (event.type === 'process-ended') {
    const unsent = event.cause.kind === 'killed' ? (event.cause.unsentAck ?? []) : [];
    return [...new Set([...event.holding, ...unsent])];
  }
  return 'message' in event && event.message !== undefined ? [event.message] : [];
}
