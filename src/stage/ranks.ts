// Dagre is a third of the stage's code, so a page fetches this only for a graph that the build has not seen.
import { banksOf, rankBanked } from './banks.ts';
import { type Advice, dagreRanks, type Ranks } from './dagre.ts';
import type { Graph } from './graph.ts';
import { type Box, type Diagram, layOut, type PlacedNode } from './layout.ts';
import { type Direction, inBroker } from './measures.ts';
import type { Way } from './ways.ts';

/** A diagram of no more things keeps the order that its lab lists them in, if it can. */
const SMALL = 12;
/** The widest diagram that a phone shows whole, at the least zoom. */
export const PHONE = 435;
/** Between the broker's box and what stands outside it. */
const CLEARANCE = 6;

export function rank(graph: Graph, direction: Direction): Ranks {
  const plain = rankApart(graph, direction);
  const banks = direction === 'down' ? banksOf(graph) : [];
  const widthOf = (ranks: Ranks): number => layOut(graph, direction, 0, ranks).viewBox[2];
  if (banks.length === 0 || widthOf(plain) <= PHONE) return plain;
  const banked = rankBanked(graph, banks, (closed) => rankApart(closed, direction));
  return widthOf(banked) <= PHONE ? banked : plain;
}

/** Tries again while anything stands in the broker's box that does not belong there. */
function rankApart(
  graph: Graph,
  direction: Direction,
  advice: Advice = { pushes: [], untangle: graph.nodes.length > SMALL },
): Ranks {
  const ranks = dagreRanks(graph, direction, advice);
  const diagram = layOut(graph, direction, 0, ranks);
  const pushed = advice.pushes.flatMap(({ from, to }) => [from, to]);
  const intruders = intrudersOf(diagram).filter(({ id }) => !pushed.includes(id));
  if (intruders.length === 0) return ranks;
  const pushes = advice.untangle ? [...advice.pushes, ...pushedOut(intruders, diagram)] : [];
  return rankApart(graph, direction, { pushes, untangle: true });
}

function intrudersOf({ broker, nodes }: Diagram): PlacedNode[] {
  const near = (a: Box, b: Box): boolean =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 + CLEARANCE &&
    Math.abs(a.y - b.y) < (a.height + b.height) / 2 + CLEARANCE;
  return broker ? [...nodes.values()].filter((node) => !inBroker(node) && near(node, broker)) : [];
}

/** Puts each before all of the broker or, if anything there leads to it, after. */
function pushedOut(intruders: PlacedNode[], { nodes, edges }: Diagram): Way[] {
  const inside = [...nodes.values()].filter(inBroker).map(({ id }) => id);
  const downstream = new Set(inside);
  for (const id of downstream) for (const { from, to } of edges.values()) if (from === id) downstream.add(to);
  return intruders.flatMap(({ id }) =>
    inside.map((other) => (downstream.has(id) ? { from: other, to: id } : { from: id, to: other })),
  );
}
