// Dead letters, and what a consumer publishes, run against the flow. Dagre draws such edges badly, so it is not given them.
import { cross } from 'd3-array';
import type { Graph, GraphEdge } from './graph.ts';
import type { Direction } from './measures.ts';
import { isActor, isExchange, isQueue, type Way } from './ways.ts';

/** How many queues fit across a phone. */
const MOST_ABREAST = 4;

/** What dagre is not given, and what it is given instead. */
export interface Detours {
  /** Edges that run back to an exchange. */
  loops: GraphEdge[];
  /** Two exchanges do not fit side by side on a narrow screen. These things stand in rows below the other queues. */
  lower: string[];
  /** Edges from those other queues to their consumers. */
  bypasses: GraphEdge[];
  /** Undrawn edges that keep each thing in its row or column. */
  guides: Way[];
}

export function detoursOf(graph: Graph, direction: Direction): Detours {
  // The flow has to start somewhere, even if every actor also consumes.
  const origin = graph.edges.find(({ from, to, guide }) => !guide && isActor(from) && isExchange(to))?.from;
  const loops = loopsOf(graph, origin, direction);
  const exchanges = direction === 'down' ? lowerExchanges(graph, loops) : [];
  const toQueues = graph.edges.filter(({ to }) => isQueue(to));
  const below = toQueues.filter(({ from }) => exchanges.includes(from)).map(({ to }) => to);
  const above = toQueues.map(({ to }) => to).filter((queue) => !below.includes(queue));
  const deliveries = graph.edges.filter(({ from, to }) => isQueue(from) && isActor(to));
  const consumers = deliveries.map(({ to }) => to);
  const ways = (starts: string[], ends: string[]): Way[] => cross(starts, ends, (from, to) => ({ from, to }));
  return {
    loops,
    lower: [...exchanges, ...below],
    bypasses: exchanges.length > 0 ? deliveries.filter(({ from, to }) => above.includes(from) && to !== origin) : [],
    guides: [
      ...loops.filter(({ from }) => isQueue(from)).map(({ from, to }) => ({ from: to, to: from })),
      // Dagre breaks cycles starting from whatever nothing leads to, which must not be one of these exchanges.
      ...ways(
        consumers.filter((id) => id === origin),
        [...exchanges, ...loops.map(({ to }) => to)],
      ),
      ...ways(above, exchanges),
      ...ways(
        below.length > 0 ? below : exchanges,
        consumers.filter((id) => id !== origin),
      ),
    ],
  };
}

/** Across, every dead-letter edge loops back, to save width. Down there is height to spare, so one goes on if it can. */
function loopsOf({ edges }: Graph, origin: string | undefined, direction: Direction): GraphEdge[] {
  const drawn = edges.filter(({ guide }) => !guide);
  const intoExchanges = drawn.filter(({ from, to }) => isExchange(to) && !isExchange(from));
  return intoExchanges.filter(({ from, to }) => {
    if (!isQueue(from)) return from !== origin && drawn.some((edge) => edge.to === from && isQueue(edge.from));
    return direction === 'across' || drawn.some((edge) => edge.to === to && !isQueue(edge.from));
  });
}

/** Those that lead only to queues, and take only dead letters or nothing yet; or, with no room left, only loops. */
function lowerExchanges({ nodes, edges }: Graph, loops: GraphEdge[]): string[] {
  const exchanges = nodes.map(({ id }) => id).filter(isExchange);
  const full = nodes.filter(({ kind }) => kind === 'queue').length > MOST_ABREAST;
  const comesLater = (edge: GraphEdge): boolean =>
    isQueue(edge.from) ? !loops.includes(edge) : full && loops.includes(edge);
  const lower = exchanges.filter((id) =>
    edges.every((edge) => (edge.to === id ? comesLater(edge) : edge.from !== id || isQueue(edge.to))),
  );
  return lower.length < exchanges.length ? lower : [];
}

/** The edges that take no detour. */
export const onwardOf = ({ edges }: Graph, { loops, bypasses }: Detours): GraphEdge[] =>
  edges.filter((edge) => !loops.includes(edge) && !bypasses.includes(edge));
