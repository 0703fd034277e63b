// Messages that are not on an edge: in a queue, in a consumer's hands, or fallen out.
import { easeBounceOut, easeCubicIn, easeCubicOut } from 'd3-ease';
import { between, type Point } from '../curve.ts';
import { type Layer, nodesOf } from '../draw.ts';
import type { Frame } from '../frame.ts';
import type { PlacedNode } from '../layout.ts';
import { CHIP } from '../measures.ts';
import { after, standing } from '../motion.ts';
import { FALL } from '../timing.ts';
import { type Chip, drawChips, inView } from './chip.ts';
import { dropOffset } from './exchange.ts';
import { interiorOf } from './queue.ts';

const SLIDE = 220;
/** How far a discarded message falls, and what it needs between its middle and the foot of the diagram. */
const DROP = 13;
const CAPTION_ROOM = 25;
const MOST_HELD = 3;

function queued(node: PlacedNode, frame: Frame): Chip[] {
  const { chips, y } = interiorOf(node, frame);
  const door: Point =
    frame.diagram.direction === 'across' ? [node.x - node.width / 2, node.y] : [node.x, node.y - node.height / 2];
  return chips.map(({ slot, x, unacked }) => {
    const arrival = frame.still ? undefined : frame.choreography.arrivals.get(slot.entry);
    const place: Point = [node.x + x, node.y + y];
    const slide = (progress: number) => ({ at: between(door, place, easeCubicOut(progress)) });
    return {
      // At an even pace each place has another message many times a second, and a new chip costs far more than a number.
      id: frame.choreography.steady ? `${node.id} ${x}` : `entry ${slot.entry}`,
      ...(arrival === undefined ? standing(place) : after(arrival, SLIDE, slide)),
      message: slot.message,
      style: unacked ? 'ghost' : slot.redelivered ? 'again' : 'ready',
    };
  });
}

function discarded(node: PlacedNode, frame: Frame): Chip[] {
  const loss = frame.scene.discarded.get(node.name);
  if (!loss) return [];
  const caption = frame.words.discarded[loss.cause];
  // It drops off the queue's lower corner, where it and its caption keep clear of the messages and the counts.
  const [, top, , height] = frame.diagram.viewBox;
  const bottom = Math.min(node.y + node.height / 2 + DROP, top + height - CAPTION_ROOM);
  const fall = after(frame.choreography.times[loss.event], FALL, (progress) => {
    const depth = frame.still ? 1 : easeCubicOut(progress);
    return {
      at: inView([node.x + node.width / 2, bottom - (1 - depth) * DROP], caption, frame),
      opacity: 1 - easeCubicIn(progress),
    };
  });
  if (frame.time >= fall.until) return [];
  return [{ id: `discarded ${node.id}`, ...fall, message: loss.message, style: 'fallen', caption }];
}

function dropped(node: PlacedNode, frame: Frame): Chip[] {
  const loss = frame.scene.dropped.get(node.name);
  if (!loss) return [];
  const [dx, dy] = dropOffset(node, frame.diagram.direction);
  const fall = after(frame.choreography.times[loss.event], FALL * 0.7, (progress) => ({
    at: between([node.x, node.y], [node.x + dx, node.y + dy], frame.still ? 1 : easeBounceOut(progress)),
  }));
  return [{ id: `dropped ${node.id}`, ...fall, message: loss.message, style: 'fallen' }];
}

/** They sit on the consumer's upper edge, from the left. */
function held(node: PlacedNode, { scene }: Frame): Chip[] {
  const holding = scene.actors.get(node.name)?.holding ?? [];
  return [...holding].slice(0, MOST_HELD).map((message, place) => ({
    id: `held ${node.id} ${message}`,
    ...standing([node.x - node.width / 2 + 18 + place * (CHIP + 2), node.y - node.height / 2 - 3]),
    message,
    style: 'held',
  }));
}

export function drawResting(layer: Layer, frame: Frame): void {
  const chips = [
    ...nodesOf(frame, 'queue').flatMap((node) => [...queued(node, frame), ...discarded(node, frame)]),
    ...nodesOf(frame, 'exchange').flatMap((node) => dropped(node, frame)),
    ...nodesOf(frame, 'actor').flatMap((node) => held(node, frame)),
  ];
  drawChips(layer, chips, frame);
}
