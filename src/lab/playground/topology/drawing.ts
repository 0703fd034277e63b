// Where things go on the map: a few with their links, or thousands in blocks.
import { Graph, layout } from '@dagrejs/dagre';
import { least, sum } from 'd3-array';
import type { Link, Place } from '../../../playground/atlas.ts';
import type { Excerpt } from '../../../playground/excerpts.ts';
import { labelOfBinding } from '../../../stage/ways.ts';
import { map as words } from '../../words/topology.ts';

export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are the top left corner. */
export interface Rectangle extends Point {
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  marks: (Rectangle & { place: Place })[];
  /** With a `place`, the exchange that feeds the queues inside it. */
  blocks: (Rectangle & { place: Place | undefined })[];
  arrows: { points: Point[]; label: string; at: Point; dashed: boolean }[];
}

const CELL = { width: 190, height: 40, gap: 8 };
export const BLOCK_TITLE = 44;
const LETTER = 7.6;
const MOST_LETTERS = 28;
/** Laying out more would freeze the page. */
const MOST_ARROWS = 120;

export const nameOf = ({ name }: Place): string => name || words.defaultExchange;
export const labelOf = (link: Link): string =>
  link.kind === 'binding' ? labelOfBinding(link.binding) : words.links[link.kind];

const shortened = (text: string): string => (text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS - 1)}…` : text);

/** Left to right or, in a tall window where that is the better fit, top to bottom. */
export function linked(excerpt: Excerpt, aspect: number): Drawing {
  const drawings = (aspect < 1 ? ['LR', 'TB'] : ['LR']).map((direction) => ranked(excerpt, direction));
  return least(drawings, ({ width, height }) => Math.max(width / aspect, height)) as Drawing;
}

function ranked({ places, links }: Excerpt, rankdir: string): Drawing {
  const graph = new Graph().setGraph({ rankdir, ranksep: rankdir === 'LR' ? 70 : 44, nodesep: 14, edgesep: 8 });
  const id = (place: Place): string => String(places.indexOf(place));
  for (const place of places) {
    const width = Math.max(9, shortened(nameOf(place)).length) * LETTER + 44;
    graph.setNode(id(place), { width, height: CELL.height + 6 });
  }
  const bundles = [...Map.groupBy(links, ({ from, to }) => `${id(from)} ${id(to)}`).values()].slice(0, MOST_ARROWS);
  const arrows = bundles.map((bundle) => {
    const first = bundle[0] as Link;
    const label = shortened(labelOf(first)) + (bundle.length > 1 ? ` +${bundle.length - 1}` : '');
    graph.setEdge(id(first.from), id(first.to), { width: label.length * LETTER + 8, height: 20, labelpos: 'c' });
    return { first, label };
  });
  layout(graph);
  const { width, height } = graph.graph();
  return {
    width: places.length > 0 ? width : 0,
    height: places.length > 0 ? height : 0,
    blocks: [],
    marks: places.map((place) => {
      const { x, y, width, height } = graph.node(id(place));
      return { place, x: x - width / 2, y: y - height / 2, width, height };
    }),
    arrows: arrows.map(({ first, label }) => {
      const { points, x, y } = graph.edge(id(first.from), id(first.to));
      const [from, to] = [first.from, first.to].map((place) => graph.node(id(place)));
      // An arrow with the flow runs from tip to tip, and is level where its label is.
      const level = points
        .slice(1, -1)
        .flatMap((point: Point) => [-24, 24].map((dx) => ({ x: point.x + dx, y: point.y })));
      const onward = [{ x: from.x + from.width / 2, y: from.y }, ...level, { x: to.x - to.width / 2, y: to.y }];
      return {
        points: rankdir === 'LR' && to.x > from.x ? onward : points,
        label,
        at: { x, y },
        dashed: first.kind !== 'binding',
      };
    }),
  };
}

/** A block for each exchange, set in rows like text, to about the shape of the window. */
export function inBlocks(places: Place[], aspect: number): Drawing {
  const queuesOf = Map.groupBy(
    places.filter(({ kind }) => kind === 'queue'),
    ({ incoming }) => incoming[0]?.from,
  );
  const [across, down] = [CELL.width + CELL.gap, CELL.height + CELL.gap];
  const owners = [...places.filter(({ kind }) => kind === 'exchange'), ...(queuesOf.has(undefined) ? [undefined] : [])];
  const sized = owners.map((place) => {
    const queues = queuesOf.get(place) ?? [];
    const columns = Math.max(1, Math.round(Math.sqrt((queues.length * aspect * down) / across)));
    const height = BLOCK_TITLE + Math.ceil(queues.length / columns) * down;
    return { place, queues, columns, width: columns * across + CELL.gap, height };
  });
  const room = Math.sqrt(sum(sized, ({ width, height }) => (width + down) * (height + down)) * aspect);
  const drawing: Drawing = { width: 0, height: 0, marks: [], blocks: [], arrows: [] };
  let [x, y] = [0, 0];
  for (const { place, queues, columns, width, height } of sized.sort((a, b) => b.height - a.height)) {
    if (x > 0 && x + width / 2 > room) [x, y] = [0, drawing.height + down];
    drawing.blocks.push({ place, x, y, width, height });
    for (const [i, queue] of queues.entries()) {
      const corner = { x: x + CELL.gap + (i % columns) * across, y: y + BLOCK_TITLE + Math.floor(i / columns) * down };
      drawing.marks.push({ place: queue, ...corner, width: CELL.width, height: CELL.height });
    }
    drawing.width = Math.max(drawing.width, x + width);
    drawing.height = Math.max(drawing.height, y + height);
    x += width + down;
  }
  return drawing;
}
