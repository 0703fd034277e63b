import { hostOf } from '../../sim/scenario.ts';
import type { Point } from '../curve.ts';
import { centred, join, type Layer, offer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { nameWidth, noteWidth, shorten } from '../measures.ts';
import { set } from '../set.ts';
import { type Card, CLIENT_ROOM, INSET, type Plan } from './plan.ts';
import type { NodeState } from './state.ts';

const TAG_HEIGHT = 18;

interface Tag {
  text: string;
  width: number;
  at: Point;
}

const stateOf = ({ node }: Card, { scene }: Frame): NodeState => scene.cluster.nodes.get(node) as NodeState;
const hostLabel = ({ node }: Card): string => shorten(hostOf(node), 12);

/** What is wrong with a node, if anything. */
function troubleOf(card: Card, frame: Frame): string {
  const { status, joined, alarms } = stateOf(card, frame);
  const { words } = frame;
  if (status !== 'running') return words.cluster.status[status];
  return joined ? words.alarms([...alarms]) : words.cluster.status.forgotten;
}

function statusOf(card: Card, frame: Frame): string {
  return troubleOf(card, frame) || (card.omitted > 0 ? frame.words.cluster.moreQueues(card.omitted) : '');
}

/** The clients on a node, from its right edge inwards, with a count of those that do not fit. */
function tagsOf(card: Card, frame: Frame): Tag[] {
  const { scene, words, diagram } = frame;
  const across = diagram.direction === 'across';
  const connected = new Set([...scene.cluster.clients.values()].flatMap((c) => (c.node === card.node ? c.actor : [])));
  const names = [...scene.actors.keys()].filter((actor) => connected.has(actor)).map((actor) => shorten(actor, 12));
  const heading = nameWidth(hostLabel(card)) + noteWidth(statusOf(card, frame)) + 2 * INSET + 10;
  const room = across ? CLIENT_ROOM : card.width - heading;
  const widthOf = (text: string): number => noteWidth(text) + 12;
  const total = (texts: string[]): number => texts.reduce((sum, text) => sum + widthOf(text) + 4, 0);
  let texts = names;
  for (let kept = names.length - 1; kept >= 0 && total(texts) > room; kept--)
    texts = [...names.slice(0, kept), words.more(names.length - kept)];
  const y = across ? 0 : 15 - card.height / 2;
  return texts.map((text, nth) => {
    const x = card.width / 2 - 3 - total(texts.slice(nth)) + widthOf(text) / 2;
    return { text, width: widthOf(text), at: [x, y] };
  });
}

export function drawCards(layer: Layer, { cards }: Plan, frame: Frame): void {
  const across = frame.diagram.direction === 'across';
  const { replicas } = frame.scene.cluster;
  const marks = join(
    layer,
    cards,
    ({ node }) => node,
    (entered) => {
      entered.attr('data-node', ({ node }) => `node:${node}`);
      entered.append('rect').attr('class', 'shape').attr('rx', 9);
      entered.append('text').attr('class', 'name start').text(hostLabel);
      entered.append('text').attr('class', 'note start status');
      entered.append('g').attr('class', 'clients');
      offer(entered, frame.words, ({ node }) => ({ kind: 'node', name: node }));
    },
  )
    .attr('transform', ({ x, y }) => translate([x, y]))
    .classed('broken', ({ node }) => !frame.scene.cluster.isRunning(node))
    .classed('leads', ({ node }) => [...replicas.values()].some(({ members }) => members.get(node)?.role === 'leader'));
  set(marks.select('.shape'), centred);
  marks
    .select('.name')
    .attr('x', ({ width }) => INSET - width / 2)
    .attr('y', (card) => (across ? (statusOf(card, frame) ? -7 : 0) : 15 - card.height / 2));
  marks
    .select('.status')
    .classed('alarm', (card) => troubleOf(card, frame) !== '')
    .attr('x', (card) => INSET - card.width / 2 + (across ? 0 : nameWidth(hostLabel(card)) + 12))
    .attr('y', ({ height }) => (across ? 8 : 15 - height / 2))
    .text((card) => statusOf(card, frame));
  marks
    .select('.clients')
    .selectChildren<SVGGElement, Tag>('g')
    .data(
      (card) => tagsOf(card, frame),
      ({ text }) => text,
    )
    .join((enter) => {
      const tags = enter.append('g');
      set(tags.append('rect'), ({ width }) => ({ ...centred({ width, height: TAG_HEIGHT }), rx: 6 }));
      tags.append('text').text(({ text }) => text);
      return tags;
    })
    .attr('transform', ({ at }) => translate(at));
}
