import type { Slot } from '../../sim/queue-contents.ts';
import { appendBox, joinNodes, type Layer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import type { PlacedNode } from '../layout.ts';
import { CHIP, CHIP_PITCH, SLIM_QUEUE, shorten } from '../measures.ts';
import type { QueueState } from '../scene.ts';
import { set } from '../set.ts';

const INSET = 7;
const PILE_LETTER = 6.7;

interface Bar {
  x: number;
  width: number;
  count: number;
}

/** Where things go inside a queue, from its middle. The head is on the right, and unacked messages beyond it. */
export interface Interior {
  y: number;
  divider: number;
  chips: { slot: Slot; x: number; unacked: boolean }[];
  readyBar: Bar | undefined;
  unackedBar: Bar | undefined;
}

export function interiorOf({ name, width }: PlacedNode, { scene, diagram }: Frame): Interior {
  const { ready, unacked, first } = scene.levelOf(name);
  const right = width / 2 - INSET;
  // One place holds a count of one digit, which leaves a slim queue room for its Ready count.
  const unackedPlaces = unacked > (width > SLIM_QUEUE ? 1 : 9) ? 2 : 1;
  const divider = right - unackedPlaces * CHIP_PITCH - 1;
  const readyRoom = divider - 5 - (INSET - width / 2);
  const readyFits = ready <= Math.floor((readyRoom + CHIP_PITCH - CHIP) / CHIP_PITCH);
  const unackedFits = unacked <= unackedPlaces;
  const row = (slots: Slot[], end: number, isUnacked: boolean): Interior['chips'] =>
    slots.map((slot, place) => ({ slot, x: end - CHIP / 2 - place * CHIP_PITCH, unacked: isUnacked }));
  const bar = (end: number, room: number, count: number): Bar => ({ x: end - room, width: room, count });
  return {
    y: diagram.direction === 'across' ? 0 : -6,
    divider,
    chips: [
      ...row(readyFits ? first.ready : [], divider - 5, false),
      ...row(unackedFits ? first.unacked : [], right, true),
    ],
    readyBar: readyFits ? undefined : bar(divider - 5, readyRoom, ready),
    unackedBar: unackedFits ? undefined : bar(right, (unackedPlaces - 1) * CHIP_PITCH + CHIP, unacked),
  };
}

export function drawQueues(layer: Layer, frame: Frame): void {
  const { scene, words } = frame;
  const across = frame.diagram.direction === 'across';
  const marks = joinNodes(layer, frame, 'queue', (entered) => {
    appendBox(entered, 9);
    const left = ({ width }: PlacedNode): number => (across ? 2 - width / 2 : 0);
    const align = across ? 'start' : '';
    entered
      .append('text')
      .attr('class', `name ${align}`)
      .attr('x', left)
      .attr('y', -32)
      .text(({ name }) => shorten(name));
    entered
      .append('text')
      .attr('class', 'note end durable')
      .attr('x', ({ width }) => width / 2 - 2)
      .attr('y', -31);
    const counts = entered
      .append('text')
      .attr('class', `note counts ${align}`)
      .attr('x', left)
      .attr('y', across ? 33 : 20);
    counts.append('tspan').attr('class', 'ready');
    const second = counts.append('tspan').attr('class', 'unacked');
    if (!across) second.attr('x', 0).attr('dy', 14);
    entered.append('path').attr('class', 'divider');
    for (const name of ['readyBar', 'unackedBar']) {
      const bar = entered.append('g').attr('class', `bar ${name}`);
      bar
        .append('rect')
        .attr('y', -CHIP / 2)
        .attr('height', CHIP)
        .attr('rx', 6);
      bar.append('text');
    }
  });

  const exists = (name: string): boolean => scene.queues.has(name);
  // On one node, the broker's own box says that it is down.
  const down = (name: string): boolean => frame.trace.nodes.length > 1 && scene.cluster.unavailable.has(name);
  const counted = (name: string): boolean => exists(name) && !down(name);
  marks.classed('absent', ({ name }) => !exists(name)).classed('broken', ({ name }) => down(name));
  set(marks.select('.durable'), ({ name }) => ({
    text: across && exists(name) ? words.queueKind(scene.queues.get(name) as QueueState) : '',
  }));
  set(marks.select('.ready'), ({ name }) => ({
    class: down(name) ? 'ready alarm' : 'ready',
    text: counted(name) ? words.ready(scene.levelOf(name).ready) : down(name) ? words.unavailable : words.noSuchQueue,
  }));
  set(marks.select('.unacked'), ({ name }) => ({
    text: counted(name) ? (across ? ' · ' : ' ') + words.unacked(scene.levelOf(name).unacked) : '',
  }));
  const interiors = new Map(marks.data().map((node) => [node, interiorOf(node, frame)]));
  const inside = (node: PlacedNode): Interior => interiors.get(node) as Interior;
  set(marks.select('.divider'), (node) => ({ d: `M${inside(node).divider},${inside(node).y - 14}v28` }));
  for (const name of ['readyBar', 'unackedBar'] as const) {
    const bars = marks.select(`.${name}`);
    const barOf = (node: PlacedNode): Bar => inside(node)[name] ?? { x: 0, width: 0, count: 0 };
    set(bars, (node) => ({
      display: barOf(node).count > 0 ? undefined : 'none',
      transform: translate([barOf(node).x, inside(node).y]),
    }));
    set(bars.select('rect'), (node) => ({ width: barOf(node).width }));
    set(bars.select('text'), (node) => {
      const { width, count } = barOf(node);
      const text = words.pile(count);
      return { x: width / 2, class: text.length * PILE_LETTER > width ? 'long' : undefined, text };
    });
  }
}
