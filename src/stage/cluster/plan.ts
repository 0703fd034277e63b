// Where the nodes go: a row each, below the diagram, with their logs in line and their links as arcs at the left.
import { range, sum } from 'd3-array';
import type { Trace } from '../../sim/trace.ts';
import { Curve, type Point } from '../curve.ts';
import type { Box, Diagram } from '../layout.ts';
import { edgeId, nodeId } from '../ways.ts';
import { wayOfLink } from './beats.ts';

export const CELL_PITCH = 25;
export const INSET = 11;
export const CLIENT_ROOM = 136;

const MOST_QUEUES = 3;
const MOST_CELLS = 16;
/** A board is spread towards this share of the stage's width. */
const SPREAD = 0.9;
const LINE = 32;
const GAP = 7;
const LEGEND = 28;
/**
 * The columns of a row: the node's name and its clients stand beside its queues, or on a phone above them.
 * The arcs take a share of the width, and at least `step` for each row that one spans.
 */
const COLUMNS = {
  across: { least: 640, name: 98, heading: 0, queue: 116, clients: CLIENT_ROOM, arcs: 0.11, step: 32, margin: 12 },
  down: { least: 340, name: 0, heading: 22, queue: 108, clients: 0, arcs: 0.165, step: 17, margin: 4 },
};

/** One queue on one node. `x` is where its name starts, and `y` is the line's middle. */
export interface Line {
  node: string;
  queue: string;
  x: number;
  y: number;
  logX: number;
  cells: number;
}

export interface Card extends Box {
  node: string;
  lines: Line[];
  /** How many of its queues there is no room for. */
  omitted: number;
}

export interface Link {
  between: [string, string];
  curve: Curve;
}

export interface Plan {
  viewBox: Diagram['viewBox'];
  box: Box;
  cards: Card[];
  links: Link[];
  /** By edge, in both directions. */
  tracks: Map<string, Link>;
  legend: Point;
}

/** Every queue that each node holds at some time, the replicated ones first. */
function queuesByNode({ nodes, events }: Trace, { nodes: drawn }: Diagram): Map<string, string[]> {
  const placings = events.flatMap((event) => {
    if (event.type === 'raft-members') return { queue: event.queue, on: event.members, alone: 0 };
    if (event.type !== 'queue-declared') return [];
    return { queue: event.queue, on: event.members ?? [event.node], alone: event.members ? 0 : 1 };
  });
  const shown = placings.filter(({ queue }) => drawn.has(nodeId('queue', queue))).sort((a, b) => a.alone - b.alone);
  const queuesOn = (node: string): string[] => shown.filter(({ on }) => on.includes(node)).map(({ queue }) => queue);
  return new Map(nodes.map((node) => [node, [...new Set(queuesOn(node))]]));
}

export function planBoard(trace: Trace, diagram: Diagram, stageWidth: number): Plan {
  const columns = COLUMNS[diagram.direction];
  const [viewX, viewY, viewWidth, viewHeight] = diagram.viewBox;
  const outer = Math.max(viewWidth, columns.least, diagram.direction === 'across' ? stageWidth * SPREAD : 0);
  const width = outer - 2 * columns.margin;
  const [left, top] = [viewX + (viewWidth - width) / 2, viewY + viewHeight];
  const spans = trace.nodes.length - 1;
  const step = Math.round(Math.max((columns.arcs * outer) / spans, columns.step));
  const cardLeft = left + 14 + step * spans;
  const cardWidth = left + width - GAP - cardLeft;
  const x = cardLeft + INSET + columns.name;
  const logX = x + columns.queue;
  const cells = Math.min(MOST_CELLS, Math.floor((cardLeft + cardWidth - columns.clients - 4 - logX) / CELL_PITCH));

  const queues = queuesByNode(trace, diagram);
  const cards: Card[] = [];
  for (const [node, held] of queues) {
    const shown = held.slice(0, MOST_QUEUES);
    const cardTop = top + GAP + sum(cards, (card) => card.height + GAP);
    const height = columns.heading + Math.max(columns.heading > 0 ? 0 : 1, shown.length) * LINE + 10;
    const lineAt = (nth: number): number => cardTop + columns.heading + 5 + (nth + 0.5) * LINE;
    const lines = shown.map((queue, nth) => ({ node, queue, x, y: lineAt(nth), logX, cells }));
    const middle = { x: cardLeft + cardWidth / 2, y: cardTop + height / 2 };
    cards.push({ node, ...middle, width: cardWidth, height, lines, omitted: held.length - shown.length });
  }

  const arc = (from: number, to: number): Link => {
    const [a, b] = [cards[from], cards[to]] as [Card, Card];
    return { between: [a.node, b.node], curve: Curve.arc([cardLeft, a.y], b.y, step * Math.abs(to - from)) };
  };
  const pairs = range(spans).flatMap((from) => range(from + 1, spans + 1).map((to): [number, number] => [from, to]));
  const tracks = pairs.flatMap(([a, b]) => [arc(a, b), arc(b, a)]);
  const height = GAP + sum(cards, (card) => card.height + GAP) + LEGEND - GAP;
  return {
    viewBox: [left - columns.margin, viewY, outer, viewHeight + height + 4],
    box: { x: left + width / 2, y: top + height / 2, width, height },
    cards,
    links: pairs.map(([a, b]) => arc(a, b)),
    tracks: new Map(tracks.map((track) => [edgeId(wayOfLink(...track.between)), track])),
    legend: [left + width - GAP - 6, top + height - LEGEND / 2],
  };
}
