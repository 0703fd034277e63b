// What every mark is given to draw, and the little that they share.
import type { Selection } from 'd3-selection';
import type { AlarmResource, BindingRef, DiscardCause, RaftRole } from '../../broker/index.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { Trace } from '../sim/trace.ts';
import type { ActorState } from './actor-state.ts';
import type { Choreography } from './choreography.ts';
import type { NodeState } from './cluster/state.ts';
import type { Point } from './curve.ts';
import type { Flight } from './flights.ts';
import type { Diagram, PlacedNode } from './layout.ts';
import type { QueueState, Scene } from './scene.ts';
import type { StandIns } from './stand-ins.ts';
import type { NodeKind } from './ways.ts';

/** Something on the stage that can be clicked. */
export type Target =
  | { kind: 'message'; message: number }
  | { kind: 'actor'; name: string }
  | { kind: 'service'; name: string }
  | { kind: 'binding'; binding: BindingRef }
  | { kind: 'broker' }
  | { kind: 'node'; name: string }
  | { kind: 'link'; between: [string, string] };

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

export interface Frame {
  trace: Trace;
  diagram: Diagram;
  choreography: Choreography;
  scene: Scene;
  words: StageWords;
  /** Stage time. */
  time: number;
  /** Given while the run plays, when marks must go on moving until the next drawing. */
  standIns?: StandIns | undefined;
  selected?: number | undefined;
  /** Show each hop as a step, at its middle, in place of travel. */
  still?: boolean;
}

export type Layer = Selection<SVGGElement, unknown, null, undefined>;
export type Marks<Datum> = Selection<SVGGElement, Datum, SVGGElement, unknown>;

/** One group for each datum. `build` adds the parts that never change. */
export function join<Datum>(
  layer: Layer,
  data: Datum[],
  key: (datum: Datum) => string | number,
  build: (entered: Marks<Datum>) => void,
): Marks<Datum> {
  return layer
    .selectChildren<SVGGElement, Datum>('g')
    .data(data, key)
    .join((enter) => enter.append('g').call(build));
}

export const translate = ([x, y]: Point): string => `translate(${x.toFixed(1)},${y.toFixed(1)})`;

export const nodesOf = ({ diagram }: Frame, kind: NodeKind): PlacedNode[] =>
  [...diagram.nodes.values()].filter((node) => node.kind === kind);

/** A group for each node of one kind, with its origin at the node's middle. */
export function joinNodes(
  layer: Layer,
  frame: Frame,
  kind: NodeKind,
  build: (entered: Marks<PlacedNode>) => void,
): Marks<PlacedNode> {
  return join(
    layer,
    nodesOf(frame, kind),
    ({ id }) => id,
    (entered) => {
      entered.attr('data-node', ({ id }) => id).attr('transform', ({ x, y }) => translate([x, y]));
      build(entered);
    },
  );
}

export function appendBox<Datum extends { width: number; height: number }>(marks: Marks<Datum>, radius: number): void {
  marks
    .append('rect')
    .attr('class', 'shape')
    .attr('x', ({ width }) => -width / 2)
    .attr('y', ({ height }) => -height / 2)
    .attr('width', ({ width }) => width)
    .attr('height', ({ height }) => height)
    .attr('rx', radius);
}

/** Makes marks into buttons, each named by what is written on it. The stage reads `data-target` when one is pressed. */
export function offer<Datum>(marks: Marks<Datum>, words: StageWords, targetOf: (datum: Datum) => Target): void {
  marks
    .attr('role', 'button')
    .attr('tabindex', 0)
    .attr('aria-description', (datum) => words.target(targetOf(datum)))
    .attr('data-target', (datum) => JSON.stringify(targetOf(datum)));
}
