// The one use of dagre.
import { Graph as DagreGraph, layout as runDagre } from '@dagrejs/dagre';
import type { Point } from './curve.ts';
import { detoursOf, onwardOf } from './detours.ts';
import type { Graph } from './graph.ts';
import { type Direction, inBroker, roomFor, roomForKeys } from './measures.ts';
import { isExchange, isQueue, type Way } from './ways.ts';

/** Where things go before the diagram is spread to its width. */
export interface Ranks {
  width: number | undefined;
  /** In the graph's order. */
  nodes: Point[];
  /** In the order of the edges that run with the flow. */
  edges: { label: Point; bends: Point[] }[];
  /** Edges that are given point by point, by id. */
  courses?: Record<string, Point[]>;
}

/** Deliveries and acks share the edge out of a queue, so it gets extra length. */
const DELIVERY_ROOM = { width: 22, height: 10 };
const BROKER = 'broker';

/** What an earlier try has shown to be needed. */
export interface Advice {
  /** Undrawn edges, each of which puts one thing after another. */
  pushes: Way[];
  /** Whether things may leave the order that the lab lists them in. */
  untangle: boolean;
}

export function dagreRanks(graph: Graph, direction: Direction, { pushes, untangle }: Advice): Ranks {
  const across = direction === 'across';
  const dagre = new DagreGraph({ compound: true });
  dagre.setGraph({ rankdir: across ? 'LR' : 'TB', ranksep: across ? 28 : 34, nodesep: across ? 14 : 10, edgesep: 6 });
  if (graph.nodes.some(inBroker)) dagre.setNode(BROKER, {});
  for (const node of graph.nodes) {
    dagre.setNode(node.id, roomFor(node, direction));
    if (inBroker(node)) dagre.setParent(node.id, BROKER);
  }
  const detours = detoursOf(graph, direction);
  const onward = onwardOf(graph, detours);
  for (const { from, to } of detours.guides) dagre.setEdge(from, to, {});
  for (const edge of onward) {
    const room = isQueue(edge.from) ? DELIVERY_ROOM : roomForKeys(edge);
    dagre.setEdge(edge.from, edge.to, { ...room, labelpos: 'c' });
  }
  if (!across) for (const [service, exchange] of aboveTheBroker(graph)) dagre.setEdge(service, exchange, { weight: 0 });
  for (const { from, to } of pushes) dagre.setEdge(from, to, { weight: 0 });
  runDagre(dagre, { disableOptimalOrderHeuristic: !untangle });
  const depthOf = (id: string): number => dagre.node(id)[across ? 'x' : 'y'] as number;
  const more = outOfTheBroker(graph, onward, depthOf).filter(({ from, to }) => !dagre.hasEdge(from, to));
  if (more.length > 0) return dagreRanks(graph, direction, { pushes: [...pushes, ...more], untangle });

  const pointOf = ({ x = 0, y = 0 }: { x?: number; y?: number }): Point => [x, y];
  return {
    width: dagre.graph().width,
    nodes: graph.nodes.map(({ id }) => pointOf(dagre.node(id))),
    edges: onward.map(({ from, to }) => {
      const routed = dagre.edge(from, to);
      // Only an edge that passes other things needs its bends: between neighbours, one smooth step looks better.
      const bends = (routed.points ?? []).slice(1, -1);
      return { label: pointOf(routed), bends: bends.length > 3 ? bends.map(pointOf) : [] };
    }),
  };
}

/** A narrow screen has no room beside an exchange, so a service that only producers call goes in a row above it. */
function aboveTheBroker({ nodes, edges }: Graph): [service: string, exchange: string][] {
  return nodes.flatMap(({ id, kind }): [string, string][] => {
    const callers = kind === 'service' ? edges.filter(({ to }) => to === id).map(({ from }) => from) : [];
    if (edges.some(({ to }) => callers.includes(to))) return [];
    const publishes = edges.filter(({ from, to }) => callers.includes(from) && isExchange(to));
    return publishes.map(({ to }) => [id, to]);
  });
}

/** An actor that is level with part of the broker would be inside its box. These ways put it before or after that part. */
function outOfTheBroker({ nodes, edges }: Graph, onward: Way[], depthOf: (id: string) => number): Way[] {
  const inside = nodes.filter(inBroker).map(({ id }) => id);
  return nodes.flatMap(({ id, kind }): Way[] => {
    if (kind !== 'actor') return [];
    const depth = depthOf(id);
    const publishes = onward.some(({ from, to }) => from === id && inside.includes(to));
    const consumes = edges.some(({ to }) => to === id);
    // One that does both is in a cycle, which dagre breaks as it sees fit.
    if (publishes === consumes) return [];
    return publishes
      ? inside.filter((to) => depthOf(to) <= depth).map((to) => ({ from: id, to }))
      : inside.filter((from) => depthOf(from) >= depth).map((from) => ({ from, to: id }));
  });
}
