// What the stage needs to be told in the page's language.
import type { AlarmResource, DiscardCause, RaftRole } from '../../broker/index.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { ActorState } from './actor-state.ts';
import type { NodeState } from './cluster/state.ts';
import type { Target } from './frame.ts';
import type { QueueState } from './scene.ts';
import type { Flight } from './timing.ts';

export interface StageWords {
  status: Record<ActorState['status'] | 'disconnected' | 'refused' | 'blocked' | 'armed' | 'autoAck', string>;
  processTitle(title: string): string;
  prefetch(count: number): string;
  defaultExchange: string;
  byQueueName: string;
  builtIn: string;
  /** On a fanout exchange's binding, which needs no key. */
  everything: string;
  noSuchQueue: string;
  noSuchExchange: string;
  queueKind(queue: QueueState): string;
  several(count: number, how: string): string;
  mode: Record<Exclude<ServiceMode, 'normal'>, string>;
  failed: string;
  ready(count: number): string;
  unacked(count: number): string;
  /** On a bar, where a bare number would pass for a message's. */
  pile(count: number): string;
  served(kind: string, count: number): string;
  dropped(count: number): string;
  noMatch: string;
  discarded: Record<DiscardCause | 'refused', string>;
  flight: Partial<Record<Flight['kind'], string>>;
  redelivered: string;
  lost: string;
  stopped: string;
  unavailable: string;
  /** Empty when there are none. */
  alarms(resources: AlarmResource[]): string;
  cluster: {
    title(nodes: number): string;
    caption: string;
    /** A request for a vote, where there is little room. */
    briefAsk: string;
    status: Record<Exclude<NodeState['status'], 'running'> | 'forgotten', string>;
    standing(role: RaftRole | undefined, term: number): string;
    onlyCopy: string;
    entries(count: number): string;
    behind(entries: number): string;
    moreQueues(count: number): string;
    legend: Record<'written' | 'committed' | 'bookkeeping', string>;
  };
  more(count: number): string;
  omitted(count: number): string;
  /** What a screen reader says of a target, after its text. */
  target(target: Target): string;
}
