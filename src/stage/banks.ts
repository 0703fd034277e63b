// Replicas that are too many for one row of a phone stand in two columns. Deliveries come down between the columns,
// and calls leave down the outsides.
import { groups, max } from 'd3-array';
import { Curve, type Point } from './curve.ts';
import type { Ranks } from './dagre.ts';
import { detoursOf, onwardOf } from './detours.ts';
import type { Graph, GraphEdge, GraphNode } from './graph.ts';
import { layOut, type PlacedEdge, type PlacedNode } from './layout.ts';
import { type Size, shapeOf } from './measures.ts';
import { edgeId, isExchange, isQueue } from './ways.ts';

const FEWEST = 3;
/** From a replica to the lane between the columns, to the lane outside them, and to the next row. */
const GAP = { inner: 18, outer: 10, row: 22 };

/** Consumers that have all the same edges, none of which runs back to the broker. */
type Bank = GraphNode[];

export function banksOf({ nodes, edges }: Graph): Bank[] {
  const consumes = ({ id }: GraphNode): boolean => edges.some(({ from, to }) => to === id && isQueue(from));
  const publishes = ({ id }: GraphNode): boolean => edges.some(({ from, to }) => from === id && isExchange(to));
  const consumers = nodes.filter((node) => node.kind === 'actor' && consumes(node) && !publishes(node));
  const neighboursOf = ({ id }: GraphNode): string =>
    edges
      .flatMap(({ from, to }) => (from === id ? to : to === id ? from : []))
      .sort()
      .join('\n');
  return groups(consumers, neighboursOf)
    .map(([, bank]) => bank)
    .filter(({ length }) => length >= FEWEST);
}

function cellOf(bank: Bank): Size {
  const shapes = bank.map((node) => shapeOf(node, 'down'));
  return { width: max(shapes, ({ width }) => width) as number, height: max(shapes, ({ height }) => height) as number };
}

function sizeOf(bank: Bank): Size {
  const { width, height } = cellOf(bank);
  return { width: 2 * (GAP.inner + width + GAP.outer), height: Math.ceil(bank.length / 2) * (height + GAP.row) };
}

/** Has `rank` place each bank as one large thing, which its first replica stands for, and then opens it out. */
export function rankBanked(graph: Graph, banks: Bank[], rank: (graph: Graph) => Ranks): Ranks {
  const bankOf = new Map(banks.flatMap((bank) => bank.map(({ id }) => [id, bank] as const)));
  const leaderOf = (id: string): string => bankOf.get(id)?.[0]?.id ?? id;
  const leads = (id: string): boolean => leaderOf(id) === id;
  const enlarged = (node: GraphNode, bank = bankOf.get(node.id)): GraphNode =>
    bank ? { ...node, shape: sizeOf(bank) } : node;
  const closed: Graph = {
    ...graph,
    nodes: graph.nodes.filter(({ id }) => leads(id)).map((node) => enlarged(node)),
    edges: graph.edges.filter(({ from, to }) => leads(from) && leads(to)),
  };
  const ranks = rank(closed);
  const { nodes, edges } = layOut(closed, 'down', 0, ranks);

  const seatOf = (id: string): Seat | undefined => {
    const bank = bankOf.get(id);
    return bank && seatIn(bank, id, nodes.get(leaderOf(id)) as PlacedNode);
  };
  const sharedId = ({ from, to }: GraphEdge): string => edgeId({ from: leaderOf(from), to: leaderOf(to) });
  const courses = graph.edges.flatMap((edge): [string, Point[]][] => {
    const [shared, start, end] = [edges.get(sharedId(edge)) as PlacedEdge, seatOf(edge.from), seatOf(edge.to)];
    if (!(start ?? end)) return [];
    return [[edge.id, [...(start?.wayOut ?? []), ...shared.curve.samples, ...(end?.wayIn ?? [])]]];
  });
  const onward = (of: Graph): string[] => onwardOf(of, detoursOf(of, 'down')).map(sharedId);
  const order = onward(closed);
  return {
    width: ranks.width,
    nodes: graph.nodes.map(({ id }) => seatOf(id)?.at ?? (ranks.nodes[[...nodes.keys()].indexOf(id)] as Point)),
    edges: onward(graph).map((id) => ranks.edges[order.indexOf(id)] as Ranks['edges'][number]),
    courses: Object.fromEntries(courses),
  };
}

interface Seat {
  at: Point;
  /** From the middle of the bank's top, and to the middle of its bottom. */
  wayIn: Point[];
  wayOut: Point[];
}

function seatIn(bank: Bank, id: string, box: PlacedNode): Seat {
  const nth = bank.findIndex((node) => node.id === id);
  const { width } = shapeOf(bank[nth] as GraphNode, 'down');
  const { height } = cellOf(bank);
  const [top, bottom] = [box.y - box.height / 2, box.y + box.height / 2];
  const y = top + Math.floor(nth / 2) * (height + GAP.row) + height / 2;
  const aside = (distance: number, level: number): Point => [box.x + (nth % 2 ? distance : -distance), level];
  const [lane, floor] = [box.width / 2, bottom - GAP.row / 2];
  const wayOut = [aside(GAP.inner + width, y), aside(lane, y), aside(lane, floor), aside(0, floor), aside(0, bottom)];
  return {
    at: aside(GAP.inner + width / 2, y),
    wayIn: Curve.turning([aside(0, top), aside(0, y), aside(GAP.inner, y)]).samples,
    wayOut: Curve.turning(wayOut).samples,
  };
}
