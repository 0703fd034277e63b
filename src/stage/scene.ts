import type { BindingRef, DiscardCause, QueueKind } from '../../broker/index.ts';
import { laneOf } from '../sim/lanes.ts';
import { EMPTY, type Level, QueueContents } from '../sim/queue-contents.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { EventOf, Place, Trace, TraceEvent } from '../sim/trace.ts';
import { type ActorState, actorOf, applyToActor, notStarted } from './actor-state.ts';
import { ClusterState } from './cluster/state.ts';
import { edgeId, wayOfBinding } from './ways.ts';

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
    for (const [name, member] of Object.entries(trace.actors)) this.actors.set(name, notStarted(member));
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
      const name = actorOf(event);
      const actor = name === undefined ? undefined : this.actors.get(name);
      if (actor) applyToActor(event, actor, this.trace);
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
        const isOther = (binding: BindingRef): boolean => JSON.stringify(binding) !== JSON.stringify(event.binding);
        this.bindings.set(edge, event.type === 'bound' ? [...bindings, event.binding] : bindings.filter(isOther));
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
      case 'process-ended':
        if (event.cause.kind === 'killed' && event.cause.place)
          this.struckAt = { place: event.cause.place, killed: true };
        break;
      case 'served':
        if (event.effect.kind !== this.trace.services[event.service]?.counts) break;
        this.served.set(event.service, (this.served.get(event.service) ?? 0) + count);
        break;
    }
  }
}
