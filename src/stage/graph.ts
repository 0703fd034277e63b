// Which things a run involves and how they connect: the union over the whole trace, so that nothing moves mid-run.
import { rollup } from 'd3-array';
import type { Trace } from '../sim/trace.ts';
import { type Direction, LONGEST_LABEL, type Size } from './measures.ts';
import {
  edgeId,
  isActor,
  isExchange,
  isQueue,
  labelOfBinding,
  type NodeKind,
  nodeId,
  type Way,
  wayOfBinding,
  wayOfCargo,
  waysInBroker,
} from './ways.ts';

export interface GraphNode {
  id: string;
  kind: NodeKind;
  name: string;
  /** The routing keys and titles that are written on it at one time or another. */
  keys: string[];
  /** How many things of its kind there are, itself included. */
  peers: number;
  /** The most queues that any of its feeders leads to, which then share a row. */
  abreast: number;
  /** Only exchanges feed it. A drop is drawn where the message came in, so never at such an exchange. */
  inner: boolean;
  /** Where an exchange has no room for a tray of dropped messages: above a cluster's nodes, or in a phone's shared row. */
  trayless: Record<Direction, boolean>;
  /** How many messages a stream that is the only queue is drawn with room for. Otherwise 0. */
  places: number;
  /** Only for one that stands in for several while they are placed. */
  shape?: Size;
}

export interface GraphEdge {
  id: string;
  from: string;
  to: string;
  /** Every binding key that it has at some time, and the most that it has at once. */
  keys: string[];
  rows: number;
  /** Not drawn: it only keeps an unconnected thing in its column. */
  guide?: true;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** How many things there was no room for. */
  omitted: number;
}

/** A program can declare thousands of queues, and laying them out would freeze the page. */
const MOST_NODES = 40;
const MOST_EDGES = 80;
const MOST_PLACES = 10;

const known = new WeakMap<Trace, Graph>();

export function graphOf(trace: Trace): Graph {
  const graph = known.get(trace) ?? survey(trace);
  known.set(trace, graph);
  return graph;
}

function survey(trace: Trace): Graph {
  const keysOfNode = new Map<string, Set<string>>();
  const edges = new Map<string, Way & { keys: Set<string>; bound: number; rows: number }>();
  const node = (id: string): Set<string> => {
    if (!keysOfNode.has(id)) keysOfNode.set(id, new Set());
    return keysOfNode.get(id) as Set<string>;
  };
  const edge = (way: Way) => {
    const found = edges.get(edgeId(way)) ?? { ...way, keys: new Set<string>(), bound: 0, rows: 0 };
    edges.set(edgeId(way), found);
    node(way.from);
    node(way.to);
    return found;
  };

  for (const [name, member] of Object.entries(trace.actors)) {
    const self = nodeId('actor', name);
    node(self);
    if (member.kind === 'publisher') {
      edge({ from: self, to: nodeId('exchange', member.exchange) });
      for (const key of member.keys) node(self).add(key);
    } else if (member.kind === 'consumer') edge({ from: nodeId('queue', member.queue), to: self });
    else for (const service of member.calls) edge({ from: self, to: nodeId('service', service) });
  }

  for (const [index, event] of trace.events.entries()) {
    for (const way of waysInBroker(event)) edge(way);
    if (event.type === 'exchange-declared') node(nodeId('exchange', event.exchange));
    else if (event.type === 'queue-declared') node(nodeId('queue', event.queue));
    else if (event.type === 'titled') node(nodeId('actor', event.actor)).add(asWideAs(event.title));
    else if (event.type === 'sent') edge(wayOfCargo(event.actor, event.cargo));
    else if (event.type === 'consumer-started' && event.actor) {
      edge({ from: nodeId('queue', event.queue), to: nodeId('actor', event.actor) });
    } else if (event.type === 'bound') {
      const found = edge(wayOfBinding(event.binding));
      found.keys.add(labelOfBinding(event.binding));
      // Editing a key binds the new one just before it unbinds the old.
      const replacing = trace.events[index + 1]?.type === 'unbound' ? 1 : 0;
      found.rows = Math.max(found.rows, 1, ++found.bound - replacing);
    } else if (event.type === 'unbound') edge(wayOfBinding(event.binding)).bound--;
    else if (event.type === 'intervened' && event.intervention.effect.type === 'set-key') {
      const { actor, key } = event.intervention.effect;
      node(nodeId('actor', actor)).add(key);
    }
  }

  for (const [queue, exchange] of Object.entries(trace.deadLetterExchanges)) {
    edge({ from: nodeId('queue', queue), to: nodeId('exchange', exchange) });
  }

  const entrances = new Set([...edges.values()].flatMap(({ from, to }) => (isActor(from) && isExchange(to) ? to : [])));
  const queuesFed = rollup(
    [...edges.values()].filter(({ to }) => isQueue(to)),
    ({ length }) => length,
    ({ from }) => from,
  );
  const nodes = [...keysOfNode].slice(0, MOST_NODES).map(([id, keys], _, all): GraphNode => {
    const kind = id.slice(0, id.indexOf(':')) as NodeKind;
    const peers = all.filter(([other]) => other.startsWith(kind)).length;
    const feeders = [...edges.values()].filter(({ to }) => to === id);
    const abreast = Math.max(0, ...feeders.map(({ from }) => queuesFed.get(from) ?? 0));
    const inner = feeders.length > 0 && feeders.every(({ from }) => isExchange(from));
    const trayless = { across: trace.nodes.length > 1, down: entrances.has(id) && entrances.size > 1 };
    const name = id.slice(kind.length + 1);
    const places = kind === 'queue' && peers === 1 ? placesOfStream(trace, name) : 0;
    return { id, kind, name, keys: [...keys], peers, abreast, inner, trayless, places };
  });
  const shown = new Set(nodes.map(({ id }) => id));
  const drawn = [...edges]
    .filter(([, { from, to }]) => shown.has(from) && shown.has(to))
    .map(([id, { from, to, keys, rows }]): GraphEdge => ({ id, from, to, keys: [...keys], rows }));
  const kept = drawn.slice(0, MOST_EDGES);
  const omitted = keysOfNode.size - nodes.length + drawn.length - kept.length;
  return { nodes, edges: [...kept, ...guides(trace, nodes, kept)], omitted };
}

/** A stream keeps what it is given, and to see it kept is the point. One too long for that is a bar like any other. */
function placesOfStream({ events }: Trace, queue: string): number {
  if (!events.some((event) => event.type === 'queue-declared' && event.queue === queue && event.kind === 'stream'))
    return 0;
  const length = events.filter((event) => event.type === 'enqueued' && event.queue === queue).length;
  return length <= MOST_PLACES ? length : 0;
}

/** A title may change thousands of times, and only the room for it matters. */
const asWideAs = (title: string): string => 'm'.repeat(Math.min(title.length, LONGEST_LABEL));

function guides(trace: Trace, nodes: GraphNode[], edges: GraphEdge[]): GraphEdge[] {
  const first = (kind: NodeKind): string | undefined => nodes.find((node) => node.kind === kind)?.id;
  const [exchange, queue] = [first('exchange'), first('queue')];
  const fed = (id: string): boolean => edges.some(({ to }) => to === id);
  const feeds = (id: string): boolean => edges.some(({ from }) => from === id);

  return nodes.flatMap(({ id, kind, name }): GraphEdge[] => {
    const member = kind === 'actor' ? trace.actors[name] : undefined;
    const side = member?.kind === 'program' ? member.side : undefined;
    const guide = (from?: string, to?: string): GraphEdge[] =>
      from && to ? [{ id: edgeId({ from, to }), from, to, keys: [], rows: 0, guide: true }] : [];
    if (fed(id)) return [];
    if (kind === 'queue') return guide(exchange, id);
    if (side === 'consumer') return guide(queue ?? exchange, id);
    return side === 'producer' && !feeds(id) ? guide(id, exchange ?? queue) : [];
  });
}
