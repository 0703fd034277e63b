// Routes the edges that take a detour.
import { least, max, min, pairs, sum, zip } from 'd3-array';
import { Curve, type Point } from './curve.ts';
import type { Box, PlacedNode } from './layout.ts';
import { type Direction, roomFor } from './measures.ts';

/** How far a loop runs on before it turns, how early it turns in again, and how wide of things it passes. */
const RUN_OUT = 11;
const RUN_IN = 16;
const CLEARANCE = 7;
/** Between lanes that lead to different places, and between a bypass and what it passes. */
const LANE_GAP = 22;
/** What a lane costs, as a length, for each edge that it crosses and each thing that it runs through. */
const CROSSING = 500;
const COLLISION = 10_000;

/** Runs down beside the lower rows: on the left if it may, since dropped messages fall to the right. */
export function bypass(from: Box, to: Box, lower: Box[]): Curve {
  const left = (min(lower, ({ x, width }) => x - width / 2) as number) - LANE_GAP;
  const right = (max(lower, ({ x, width }) => x + width / 2) as number) + LANE_GAP;
  const top = min(lower, ({ y, height }) => y - height / 2) as number;
  const bottom = max(lower, ({ y, height }) => y + height / 2) as number;
  const lane = from.x > (left + right) / 2 + LANE_GAP ? Math.max(from.x, right) : Math.min(from.x, left);
  const start: Point = [from.x, from.y + from.height / 2];
  const end: Point = [to.x, to.y - to.height / 2];
  return Curve.stepping([start, [lane, top + LANE_GAP], [lane, bottom], end], 'down');
}

/** Two opposite corners, each measured along the flow and then aside from it. */
type Span = [Point, Point];

const meet = (a: Span, b: Span): boolean =>
  ([0, 1] as const).every(
    (axis) =>
      Math.min(a[0][axis], a[1][axis]) < Math.max(b[0][axis], b[1][axis]) &&
      Math.min(b[0][axis], b[1][axis]) < Math.max(a[0][axis], a[1][axis]),
  );

/**
 * Returns a function that routes one loop among these things. It leaves downstream, runs back along the clearest lane,
 * and enters its exchange where publishes do.
 */
export function loopRouter(nodes: PlacedNode[], keyRooms: Box[], curves: Curve[], direction: Direction) {
  const turn = ([x, y]: Point): Point => (direction === 'across' ? [x, y] : [y, x]);
  const spanOf = ({ x, y, width, height }: Box): Span => [
    turn([x - width / 2, y - height / 2]),
    turn([x + width / 2, y + height / 2]),
  ];
  // An exchange's room is for dropped messages, and mostly stands empty.
  const rooms = nodes.map((node) => (node.kind === 'exchange' ? node : { ...node, ...roomFor(node, direction) }));
  const things = [...rooms, ...keyRooms].map(spanOf);
  // The stretches overlap, so that no lane slips between two.
  const wires = curves.map(({ samples }) => samples.map(turn)).map((points) => zip(points, points.slice(2)) as Span[]);
  const taken: { lane: number; to: PlacedNode }[] = [];

  return (from: PlacedNode, to: PlacedNode): Curve => {
    const start: Point = [spanOf(from)[1][0], turn([from.x, from.y])[1]];
    const end: Point = [spanOf(to)[0][0], turn([to.x, to.y])[1]];
    const [out, back] = [start[0] + RUN_OUT, end[0] - RUN_IN];
    const wayBy = (lane: number): Point[] => [start, [out, start[1]], [out, lane], [back, lane], [back, end[1]], end];
    const foreign = taken.filter((loop) => loop.to !== to).map(({ lane }) => lane);
    const cost = (lane: number): number => {
      const legs = pairs(wayBy(lane)).slice(1, -1);
      const hits = (span: Span): boolean => legs.some((leg) => meet(leg, span));
      const collisions =
        things.filter(hits).length + foreign.filter((other) => Math.abs(other - lane) < LANE_GAP).length;
      const crossings = sum(wires, (wire) => Number(wire.some(hits)));
      return Math.abs(lane - start[1]) + Math.abs(lane - end[1]) + collisions * COLLISION + crossings * CROSSING;
    };
    const lanes = [
      ...things.flatMap(([[, near], [, far]]) => [far + CLEARANCE, near - CLEARANCE]),
      ...foreign.flatMap((lane) => [lane + LANE_GAP, lane - LANE_GAP]),
    ];
    const lane = least(lanes, cost) as number;
    taken.push({ lane, to });
    return Curve.turning(wayBy(lane).map(turn));
  };
}
