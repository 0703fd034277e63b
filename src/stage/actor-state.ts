// How a program, publisher or consumer stands in a scene.
import type { CloseCause } from '../../broker/index.ts';
import type { EndCause, Trace, TraceEvent } from '../sim/trace.ts';

export interface ActorState {
  life: number;
  status: 'waiting' | 'running' | EndCause['kind'];
  connections: Set<number>;
  /** Whether a connection of this life has been lost. */
  disconnected: boolean;
  /** Whether the broker has denied it access since it last logged in. */
  refused?: boolean;
  /** The routing key that a background publisher is using. */
  key: string | undefined;
  title?: string | undefined;
  /** Whether a fault is waiting for its next ack. */
  armed: boolean;
  holding: Set<number>;
}

export const notStarted = (member: Trace['actors'][string]): ActorState => ({
  life: 1,
  status: 'waiting',
  connections: new Set(),
  disconnected: false,
  key: member.kind === 'publisher' ? member.keys[0] : undefined,
  armed: false,
  holding: new Set(),
});

/** The name of the actor that an event is about. */
export function actorOf(event: TraceEvent): string | undefined {
  const subject = event.type === 'intervened' ? event.intervention.effect : event;
  return 'actor' in subject ? subject.actor : undefined;
}

export function applyToActor(event: TraceEvent, actor: ActorState, trace: Trace): void {
  switch (event.type) {
    case 'process-started':
      Object.assign(actor, {
        life: event.life,
        status: 'running',
        disconnected: false,
        refused: false,
        title: undefined,
      });
      break;
    case 'titled':
      actor.title = event.title;
      break;
    case 'process-ended':
      actor.status = event.cause.kind;
      actor.holding.clear();
      if (event.cause.kind === 'killed' && event.cause.unsentAck) actor.armed = false;
      break;
    case 'connection-opened':
      actor.connections.add(event.connection);
      actor.disconnected = false;
      actor.refused = false;
      break;
    case 'connection-closed':
      actor.connections.delete(event.connection);
      actor.disconnected = event.cause.kind !== 'by-client';
      actor.refused ||= deniesAccess(event.cause);
      actor.holding.clear();
      break;
    case 'channel-closed':
      actor.refused ||= deniesAccess(event.cause);
      actor.holding.clear();
      break;
    case 'arrived':
      if (event.cargo.kind !== 'deliver' || event.cargo.noAck) break;
      for (const message of event.messages) actor.holding.add(message);
      break;
    case 'sent':
      if (event.cargo.kind === 'ack' || event.cargo.kind === 'nack') {
        for (const message of event.messages) actor.holding.delete(message);
      } else if (event.cargo.kind === 'publish' && actor.key !== undefined) {
        actor.key = trace.messages[(event.messages[0] as number) - 1]?.key;
      }
      break;
    case 'intervened': {
      const { effect, trigger } = event.intervention;
      if (effect.type === 'set-key') actor.key = effect.key;
      if (trigger?.on === 'ack') actor.armed = true;
      break;
    }
  }
}

/** ACCESS_REFUSED, or NOT_ALLOWED for a vhost. */
const deniesAccess = (cause: CloseCause): boolean =>
  cause.kind === 'error' && (cause.code === 403 || cause.code === 530);
