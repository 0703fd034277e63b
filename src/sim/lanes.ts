// Traffic is what happens to messages one by one. A large run only counts it, by lane.
import type { BrokerEvent } from '../../broker/index.ts';
import type { SimEvent, TraceEvent } from './trace.ts';

/** An event that may not yet have been given its time, or the actor of its connection. */
export type Unstamped = SimEvent | BrokerEvent;

/** Events that differ in nothing but their message and their time. */
export interface Lane {
  type: TraceEvent['type'];
  /** The queue, exchange or service. */
  at: string;
  /** The kind of a hop's cargo or of a service's effect, a cause, where an exchange sent it, a replica's node, or 'redelivered'. */
  what: string;
  actor: string;
}

const lane = (type: Lane['type'], at: string, what = '', actor = ''): Lane => ({ type, at, what, actor });

/** Gives nothing for an event that is not traffic. `actor` is what it would be stamped with. */
export function laneOf(event: Unstamped & { actor?: string }, actor?: string): Lane | undefined {
  const { type } = event;
  switch (type) {
    case 'sent':
    case 'arrived':
    case 'lost': {
      const { cargo } = event;
      const at = 'exchange' in cargo ? cargo.exchange : 'queue' in cargo ? cargo.queue : cargo.service;
      return lane(type, at, 'error' in cargo ? 'error' : cargo.kind, event.actor);
    }
    case 'served':
      return lane(type, event.service, event.effect.kind, event.actor);
    case 'published':
      return lane(type, event.exchange, '', actor ?? event.actor);
    case 'routed': {
      const { matched, alternate } = event;
      const only = matched.length === 1 ? matched[0]?.destination : alternate;
      return lane(type, event.exchange, only ?? matched.map(({ destination }) => destination).join());
    }
    case 'unroutable':
      return lane(type, event.exchange, event.returned ? 'returned' : 'dropped');
    case 'enqueued':
      return lane(type, event.queue);
    case 'refused':
      return lane(type, event.queue, event.cycle ? 'cycle' : 'full');
    case 'delivered':
      return lane(type, event.queue, event.redelivered ? 'redelivered' : '', actor ?? event.actor);
    case 'acked':
    case 'released':
      return lane(type, event.queue, '', actor ?? event.actor);
    case 'requeued':
    case 'discarded':
      return lane(type, event.queue, event.cause);
    case 'raft-appended':
    case 'raft-committed':
      return lane(type, event.queue, event.node);
    default:
      return undefined;
  }
}

/** One hop may carry many messages, and counts once for each. */
export const weightOf = (event: Unstamped): number => (event as { messages?: number[] }).messages?.length || 1;

/** Each event is made for the occasion, so it is stamped and not copied. */
export function stamp(event: Unstamped, t: number, actor: string | undefined): TraceEvent {
  const stamped = event as TraceEvent & { actor?: string };
  if (actor) stamped.actor = actor;
  stamped.t = t;
  return stamped;
}
