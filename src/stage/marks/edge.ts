import { type Curve, type Point, polyline } from '../curve.ts';
import { join, type Layer } from '../draw.ts';
import type { Frame } from '../frame.ts';
import type { PlacedEdge } from '../layout.ts';
import type { Direction } from '../measures.ts';

/** Each corner, back from the edge's end and aside from it. */
const ARROW: Point[] = [
  [1, 0],
  [9, -4.5],
  [9, 4.5],
];

/** An edge is faint while nothing can travel on it. */
function isLive({ id, from, to, rows }: PlacedEdge, { scene, diagram }: Frame): boolean {
  if (rows > 0) return (scene.bindings.get(id)?.length ?? 0) > 0;
  const ends = [diagram.nodes.get(from), diagram.nodes.get(to)];
  const actor = scene.actors.get(ends.find((node) => node?.kind === 'actor')?.name ?? '');
  if (!actor) return true;
  const needsBroker = ends.every((node) => node?.kind !== 'service');
  return (actor.status === 'running' || actor.status === 'waiting') && !(needsBroker && actor.disconnected);
}

/** In place, since each mark with a transform is a piece more for the browser to put together in every painting. */
function arrowOf(curve: Curve, direction: Direction): string {
  const [tip, behind] = [curve.at(1), curve.at(0.995)];
  const [x, y] = tip;
  const axis = direction === 'across' || behind[1] === y ? 0 : 1;
  const onward = tip[axis] >= behind[axis] ? 1 : -1;
  const corner = ([back, aside]: Point): Point =>
    axis === 0 ? [x - back * onward, y + aside] : [x + aside, y - back * onward];
  return polyline(ARROW.map(corner));
}

export function drawEdges(layer: Layer, frame: Frame): void {
  const { edges, direction } = frame.diagram;
  join(
    layer,
    [...edges.values()],
    ({ id }) => id,
    (entered) => {
      entered.classed('loop', ({ loop = false }) => loop);
      entered
        .append('path')
        .attr('class', 'wire')
        .attr('d', ({ curve }) => curve.path);
      entered
        .append('path')
        .attr('class', 'arrow')
        .attr('d', ({ curve }) => arrowOf(curve, direction));
    },
  ).classed('idle', (edge) => !isLive(edge, frame));
}
