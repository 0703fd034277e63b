// What every mark is drawn with.
import type { Selection } from 'd3-selection';
import type { Point } from './curve.ts';
import type { Frame, Target } from './frame.ts';
import type { PlacedNode } from './layout.ts';
import type { Size } from './measures.ts';
import { set } from './set.ts';
import type { NodeKind } from './ways.ts';
import type { StageWords } from './words.ts';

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

/** The attributes of a rectangle around its group's origin. */
export const centred = ({ width, height }: Size) => ({ x: -width / 2, y: -height / 2, width, height });

export function appendBox<Datum extends Size>(marks: Marks<Datum>, rx: number): void {
  set(marks.append('rect'), (size) => ({ class: 'shape', ...centred(size), rx }));
}

/** Makes marks into buttons, each named by what is written on it. The stage reads `data-target` when one is pressed. */
export function offer<Datum>(marks: Marks<Datum>, words: StageWords, targetOf: (datum: Datum) => Target): void {
  marks
    .attr('role', 'button')
    .attr('tabindex', 0)
    .attr('aria-description', (datum) => words.target(targetOf(datum)))
    .attr('data-target', (datum) => JSON.stringify(targetOf(datum)));
}
