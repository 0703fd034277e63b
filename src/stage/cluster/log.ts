// What each node holds of each queue: its role and term, and the end of its log.
import { range } from 'd3-array';
import { easeBackOut, easeCubicIn } from 'd3-ease';
import type { Point } from '../curve.ts';
import { centred, join, type Layer, offer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { CHIP, shorten } from '../measures.ts';
import { after, type Motion, move, standing } from '../motion.ts';
import { set } from '../set.ts';
import { FALL } from '../timing.ts';
import { CELL_PITCH, type Line, type Plan } from './plan.ts';
import { FIRST_INDEX, type Member, type Replicas, type Written } from './replicas.ts';

const POP = 260;
const NOTE_SIZE = 12;

interface Cell extends Motion {
  id: string;
  message: number | undefined;
  style: string;
}

const memberOn = ({ node, queue }: Line, { scene }: Frame): Member | undefined =>
  scene.cluster.replicas.get(queue)?.members.get(node);

const isHome = ({ node, queue }: Line, { scene }: Frame): boolean => scene.cluster.homes.get(queue) === node;

/** Every member shows the same indexes, so that their logs can be compared by eye. */
const firstShown = ({ cells }: Line, { end }: Replicas): number => Math.max(FIRST_INDEX, end - cells);

/** What stands in for a log that is out of view: a large run keeps only where each one ends. */
function lagOf(line: Line, frame: Frame): string {
  const [replicas, member] = [frame.scene.cluster.replicas.get(line.queue), memberOn(line, frame)];
  if (!replicas || !member) return '';
  if (frame.trace.large) return frame.words.cluster.entries(member.log.length - 1);
  const first = firstShown(line, replicas);
  return first > FIRST_INDEX && member.log.length <= first
    ? frame.words.cluster.behind(replicas.end - member.log.length)
    : '';
}

export function drawLines(layer: Layer, { cards }: Plan, frame: Frame): void {
  const { words } = frame;
  const lines = cards.flatMap((card) => card.lines).filter((line) => memberOn(line, frame) || isHome(line, frame));
  const marks = join(
    layer,
    lines,
    ({ node, queue }) => `${node} ${queue}`,
    (entered) => {
      entered
        .append('text')
        .attr('class', 'start queue')
        .attr('y', -7)
        .text(({ queue }) => shorten(queue, 14));
      entered.append('text').attr('y', 7);
      entered
        .append('text')
        .attr('class', 'note start lag')
        .attr('x', ({ x, logX }) => logX - x);
    },
  ).attr('transform', ({ x, y }) => translate([x, y]));
  marks
    .select('.queue + text')
    .attr('class', (line) => `note start role ${memberOn(line, frame)?.role ?? ''}`)
    .text((line) => {
      const member = memberOn(line, frame);
      return member ? words.cluster.standing(member.role, member.term) : words.cluster.onlyCopy;
    });
  marks.select('.lag').text((line) => lagOf(line, frame));
}

function cellsOf(line: Line, frame: Frame): Cell[] {
  const { scene, still, choreography } = frame;
  const place = (nth: number, drop = 0): Point => [line.logX + CHIP / 2 + nth * CELL_PITCH, line.y + drop];
  const [replicas, member] = [scene.cluster.replicas.get(line.queue), memberOn(line, frame)];
  if (!replicas || !member) {
    const { ready, unacked } = scene.levelOf(line.queue).first;
    const held = isHome(line, frame) ? [...unacked, ...ready].slice(0, line.cells) : [];
    return held.map(({ entry, message }, nth) => ({
      id: `${entry}`,
      ...standing(place(nth)),
      message,
      style: 'committed',
    }));
  }

  if (frame.trace.large) return [];
  const first = firstShown(line, replicas);
  const cell = (index: number, entry: Written, state: string): Cell => {
    const message = entry.kind === 'enqueue' ? entry.message : undefined;
    const style = message === undefined ? `bookkeeping ${state}` : state;
    return { id: `${index} ${entry.term} ${message}`, ...standing(place(index - first)), message, style };
  };
  const cells = range(first, member.log.length).flatMap((index): Cell | [] => {
    const entry = member.log[index];
    if (!entry) return [];
    const pop = (progress: number) => ({ at: place(index - first), scale: easeBackOut(progress) });
    return {
      ...cell(index, entry, replicas.isCommitted(index, entry) ? 'committed' : 'written'),
      ...(!still && !choreography.steady && after(choreography.times[entry.event], POP, pop)),
    };
  });
  const { dropped } = member;
  if (!dropped) return cells;
  const falling = dropped.entries.flatMap((entry, nth): Cell | [] => {
    const index = dropped.first + nth;
    const fall = after(choreography.times[dropped.event], FALL, (progress) => ({
      at: place(index - first, still ? CHIP : progress * CHIP),
      opacity: 1 - easeCubicIn(progress),
    }));
    if (frame.time >= fall.until || index < first || index >= first + line.cells) return [];
    return { ...cell(index, entry, 'fallen'), ...fall };
  });
  return [...cells, ...falling];
}

export function drawLogs(layer: Layer, { cards }: Plan, frame: Frame): void {
  const { cluster } = frame.scene;
  const cells = cards
    .flatMap(({ lines }) => lines)
    .flatMap((line) =>
      cellsOf(line, frame).map((cell) => ({
        ...cell,
        id: `${line.node} ${line.queue} ${cell.id}`,
        style: cluster.isRunning(line.node) ? cell.style : `${cell.style} dormant`,
      })),
    );
  const marks = join(
    layer,
    cells,
    ({ id }) => id,
    (entered) => {
      set(entered.append('rect'), ({ message }) => {
        const side = message === undefined ? NOTE_SIZE : CHIP;
        return { ...centred({ width: side, height: side }), rx: side / 4 };
      });
      const numbered = entered.filter(({ message }) => message !== undefined);
      numbered
        .append('text')
        .attr('class', ({ message = 0 }) => (message > 99 ? 'label long' : 'label'))
        .text(({ message = 0 }) => (message > 9999 ? '' : message));
      offer(numbered, frame.words, ({ message }) => ({ kind: 'message', message: message as number }));
      // The keyboard reaches each message under Events, and should not have to pass every copy of it here.
      numbered.attr('tabindex', -1);
    },
  );
  set(marks, ({ style, message }) => ({
    class: `chip cell ${style}${message && message === frame.selected ? ' selected' : ''}`,
  }));
  move(marks, frame);
}
