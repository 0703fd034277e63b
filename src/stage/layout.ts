import { max, min } from 'd3-array';
import { Curve, type Point } from './curve.ts';
import type { Ranks } from './dagre.ts';
import { detoursOf, onwardOf } from './detours.ts';
import type { Graph, GraphEdge, GraphNode } from './graph.ts';
import { bypass, loopRouter } from './loops.ts';
import { type Direction, inBroker, roomFor, roomForKeys, type Size, shapeOf } from './measures.ts';

/** `x` and `y` are the middle. */
export interface Box extends Size {
  x: number;
  y: number;
}

export interface PlacedNode extends GraphNode, Box {}

export interface PlacedEdge extends GraphEdge {
  curve: Curve;
  /** What messages follow: from an exchange, it starts on the exchange's far side, where they came in. */
  track: Curve;
  /** Where its binding keys go. */
  label: Point;
  /** It runs back against the flow. */
  loop?: true;
}

export interface Diagram {
  direction: Direction;
  viewBox: [x: number, y: number, width: number, height: number];
  /** Absent when nothing in the lab uses it. */
  broker: Box | undefined;
  nodes: Map<string, PlacedNode>;
  edges: Map<string, PlacedEdge>;
  omitted: number;
}

const MARGIN = 12;
const BROKER_PADDING = { side: 14, top: 30, bottom: 10 };
const NO_PADDING = { side: 0, top: 0, bottom: 0 };
const LOOP_PADDING = { side: 7, top: 28, bottom: 7 };
/** A small diagram is spread no further than this to fill its stage. */
const MOST_STRETCH = 1.55;

/** Places a graph left to right, spread towards `width`, or top to bottom for a narrow screen. */
export function layOut(graph: Graph, direction: Direction, width: number, ranks: Ranks): Diagram {
  const across = direction === 'across';
  const detours = detoursOf(graph, direction);
  const { loops, lower, bypasses } = detours;
  const onward = onwardOf(graph, detours);
  const natural = ranks.width ?? width;
  const stretch = across ? Math.min(MOST_STRETCH, Math.max(1, (width - 2 * MARGIN - 80) / (natural - 80))) : 1;
  const place = ([x, y]: Point): Point => [Math.round(x * stretch), Math.round(y)];

  const nodes = new Map<string, PlacedNode>();
  for (const [i, node] of graph.nodes.entries()) {
    const [x, y] = place(ranks.nodes[i] as Point);
    nodes.set(node.id, { ...node, ...shapeOf(node, direction), x, y });
  }
  const edges = new Map<string, PlacedEdge>();
  for (const [i, edge] of onward.entries()) {
    if (edge.guide) continue;
    const { bends, label } = ranks.edges[i] as Ranks['edges'][number];
    const ends = [nodes.get(edge.from), nodes.get(edge.to)] as [PlacedNode, PlacedNode];
    edges.set(edge.id, route(edge, ends, bends.map(place), place(label), direction));
  }

  const rooms = [...nodes.values()].map((node) => ({ ...node, ...roomFor(node, direction) }));
  const keyRooms = [...edges.values()]
    .filter(({ rows }) => rows > 0)
    .map((edge) => ({ x: edge.label[0], y: edge.label[1], ...roomForKeys(edge) }));
  const placed = (id: string): PlacedNode => nodes.get(id) as PlacedNode;
  const along = (edge: GraphEdge, curve: Curve): PlacedEdge => ({ ...edge, curve, track: curve, label: curve.at(0.5) });
  for (const edge of bypasses.filter(({ guide }) => !guide)) {
    edges.set(edge.id, along(edge, bypass(placed(edge.from), placed(edge.to), lower.map(placed))));
  }
  for (const [id, points] of Object.entries(ranks.courses ?? {}))
    edges.set(id, along(edges.get(id) as PlacedEdge, new Curve(points)));
  // A guide stands where an edge may yet be, so loops keep clear of it too.
  const reserved = onward
    .filter(({ guide }) => guide)
    .map((edge) => route(edge, [placed(edge.from), placed(edge.to)], [], [0, 0], direction));
  const curves = [...edges.values(), ...reserved].map(({ curve }) => curve);
  const loopBack = loopRouter([...nodes.values()], keyRooms, curves, direction);
  for (const edge of loops)
    edges.set(edge.id, { ...along(edge, loopBack(placed(edge.from), placed(edge.to))), loop: true });

  const bends = loops.flatMap(({ id }) => (edges.get(id) as PlacedEdge).curve.samples);
  const dots = bends.map(([x, y]) => ({ x, y, width: 0, height: 0 }));
  const broker = rooms.some(inBroker)
    ? brokerAround([...rooms.filter(inBroker), ...keyRooms], dots, across)
    : undefined;
  const all = around([...(broker ? [broker] : []), ...rooms, ...dots], {
    side: across ? MARGIN : 4,
    top: MARGIN,
    bottom: MARGIN,
  });
  const viewBox: Diagram['viewBox'] = [all.x - all.width / 2, all.y - all.height / 2, all.width, all.height];
  return { direction, viewBox, broker, nodes, edges, omitted: graph.omitted };
}

/** It takes in the loops too, but for where they come from a consumer. */
function brokerAround(rooms: Box[], loops: Box[], across: boolean): Box {
  const box = around(rooms, BROKER_PADDING);
  const { x, y, width, height } = around([box], LOOP_PADDING);
  const inside = loops.filter((dot) => (across ? dot.x <= x + width / 2 : dot.y <= y + height / 2));
  return inside.length > 0 ? around([box, around(inside, LOOP_PADDING)], NO_PADDING) : box;
}

function around(boxes: Box[], { side, top, bottom }: typeof BROKER_PADDING): Box {
  const left = (min(boxes, ({ x, width }) => x - width / 2) ?? 100) - side;
  const right = (max(boxes, ({ x, width }) => x + width / 2) ?? 200) + side;
  const upper = (min(boxes, ({ y, height }) => y - height / 2) ?? -60) - top;
  const lower = (max(boxes, ({ y, height }) => y + height / 2) ?? -30) + bottom;
  return { x: (left + right) / 2, y: (upper + lower) / 2, width: right - left, height: lower - upper };
}

function route(
  edge: GraphEdge,
  [from, to]: [PlacedNode, PlacedNode],
  bends: Point[],
  label: Point,
  direction: Direction,
): PlacedEdge {
  const across = direction === 'across';
  const onward = (across ? to.x >= from.x : to.y >= from.y) ? 1 : -1;
  const side = ({ x, y, width, height }: Box, sign: number): Point =>
    across ? [x + (sign * onward * width) / 2, y] : [x, y + (sign * onward * height) / 2];

  const keys: Box = { x: label[0], y: label[1], ...roomForKeys(edge) };
  const middle = edge.rows > 0 && bends.length === 0 ? [side(keys, -1), side(keys, 1)] : bends;
  const points = [side(from, 1), ...middle, side(to, -1)];
  const lead = from.kind === 'exchange' ? [side(from, -1)] : [];
  return {
    ...edge,
    label,
    curve: Curve.stepping(points, direction),
    track: Curve.stepping([...lead, ...points], direction),
  };
}
