import type { BindingRef, CloseCause, DiscardCause, QueueKind } from '../../broker/index.ts';
import { laneOf } from '../sim/lanes.ts';
import { EMPTY, type Level, QueueContents } from '../sim/queue-contents.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { EndCause, EventOf, Place, Trace, TraceEvent } from '../sim/trace.ts';
import { ClusterState } from './cluster/state.ts';
import { edgeId, wayOfBinding } from './graph.ts';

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

export interface QueueState {
  kind: QueueKind;
  durable: boolean;
  exclusive: boolean;
}

export interface Subscription {
  actor: string | undefined;
  queue: string;
  prefetch: number;
  noAck: boolean;
}

/** A message that has left the system unhandled. `event` is its place in the trace. */
export interface Loss {
  message: number;
  event: number;
}

/** In a large run, a lost message is given this many tallies to fall before the next takes its place. */
const TALLIES_TO_FALL = 30;

/** How things stand after some number of a trace's events. */
export class Scene {
  played = 0;
  /** How many of those events changed it. */
  changes = 0;
  /** The line at which a fault last struck a program. */
  struckAt: { place: Place; killed: boolean } | undefined;
  readonly modes = new Map<string, ServiceMode>();
  readonly actors = new Map<string, ActorState>();
  readonly exchanges = new Map<string, { kind: string }>();
  readonly queues = new Map<string, QueueState>();
  /** By edge. */
  readonly bindings = new Map<string, BindingRef[]>();
  readonly consumers = new Map<number, Subscription>();
  readonly served = new Map<string, number>();
  /** The last message that each exchange dropped, and how many it has. */
  readonly dropped = new Map<string, Loss & { count: number }>();
  /** The last message that each queue let go. */
  readonly discarded = new Map<string, Loss & { cause: DiscardCause | 'refused' }>();
  readonly cluster: ClusterState;
  readonly trace: Trace;
  private readonly contents = new QueueContents();
  /** What stands in for `contents` in a large run. */
  private readonly levels = new Map<string, Level>();
  private readonly fallsUntil = new Map<string, number>();
  private tallies = 0;

  constructor(trace: Trace) {
    this.trace = trace;
    this.cluster = new ClusterState(trace.nodes);
    for (const [name, member] of Object.entries(trace.actors)) {
      const key = member.kind === 'publisher' ? member.keys[0] : undefined;
      const idle = { connections: new Set<number>(), disconnected: false, armed: false, holding: new Set<number>() };
      this.actors.set(name, { life: 1, status: 'waiting', key, ...idle });
    }
  }

  levelOf(queue: string): Level {
    return this.trace.large ? (this.levels.get(queue) ?? EMPTY) : this.contents.levelOf(queue);
  }

  /** Forwards only. */
  playTo(count: number): void {
    for (; this.played < count; this.played++) {
      const event = this.trace.events[this.played] as TraceEvent;
      if (event.type === 'tally') this.applyTally(event);
      // What a large run keeps of its traffic is in its tallies too.
      if (this.trace.large && laneOf(event)) continue;
      this.changes++;
      this.contents.apply(event);
      this.cluster.apply(event, this.played);
      this.applyToBroker(event);
      const name = event.type === 'intervened' ? subjectOf(event) : 'actor' in event ? event.actor : undefined;
      const actor = name === undefined ? undefined : this.actors.get(name);
      if (actor) this.applyToActor(event, actor);
    }
  }

  private applyTally({ flows, levels }: EventOf<'tally'>): void {
    this.tallies++;
    for (const [queue, level] of levels) this.levels.set(queue, level);
    for (const { last, count } of flows) {
      if (last.type === 'refused' || last.type === 'discarded') {
        if (this.tallies < (this.fallsUntil.get(last.queue) ?? 0)) continue;
        this.fallsUntil.set(last.queue, this.tallies + TALLIES_TO_FALL);
      }
      this.cluster.apply(last, this.played);
      this.applyToBroker(last, count);
    }
  }

  /** The event stands for `count` like it. */
  private applyToBroker(event: TraceEvent, count = 1): void {
    switch (event.type) {
      case 'exchange-declared':
        this.exchanges.set(event.exchange, event);
        break;
      case 'exchange-deleted':
        this.exchanges.delete(event.exchange);
        break;
      case 'queue-declared':
        this.queues.set(event.queue, event);
        break;
      case 'queue-deleted':
        this.queues.delete(event.queue);
        break;
      case 'bound':
      case 'unbound': {
        const edge = edgeId(wayOfBinding(event.binding));
        const bindings = this.bindings.get(edge) ?? [];
        this.bindings.set(edge, bindings);
        if (event.type === 'bound') bindings.push(event.binding);
        else
          bindings.splice(
            bindings.findIndex((binding) => JSON.stringify(binding) === JSON.stringify(event.binding)),
            1,
          );
        break;
      }
      case 'consumer-started':
        this.consumers.set(event.consumer, { ...event, actor: event.actor });
        break;
      case 'consumer-stopped':
        this.consumers.delete(event.consumer);
        break;
      case 'unroutable': {
        if (event.returned) break;
        const before = this.dropped.get(event.exchange)?.count ?? 0;
        this.dropped.set(event.exchange, { message: event.message, event: this.played, count: before + count });
        break;
      }
      case 'refused':
      case 'discarded':
        if (event.deadLetterTo !== undefined) break;
        this.discarded.set(event.queue, {
          message: event.message,
          event: this.played,
          cause: event.type === 'refused' ? 'refused' : event.cause,
        });
        break;
      case 'service-changed':
        this.modes.set(event.service, event.mode);
        break;
      case 'struck':
        this.struckAt = event.place && { place: event.place, killed: event.effect.type === 'kill' };
        break;
      case 'served':
        if (event.effect.kind !== this.trace.services[event.service]?.counts) break;
        this.served.set(event.service, (this.served.get(event.service) ?? 0) + count);
        break;
    }
  }

  private applyToActor(event: TraceEvent, actor: ActorState): void {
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
        if (event.cause.kind !== 'killed') break;
        if (event.cause.unsentAck) actor.armed = false;
        if (event.cause.place) this.struckAt = { place: event.cause.place, killed: true };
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
          actor.key = this.trace.messages[(event.messages[0] as number) - 1]?.key;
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
}

/** ACCESS_REFUSED, or NOT_ALLOWED for a vhost. */
const deniesAccess = (cause: CloseCause): boolean =>
  cause.kind === 'error' && (cause.code === 403 || cause.code === 530);

function subjectOf({ intervention: { effect } }: TraceEvent & { type: 'intervened' }): string | undefined {
  return 'actor' in effect ? effect.actor : undefined;
}
