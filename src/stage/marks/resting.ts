// Messages that are not on an edge: in a queue, in a consumer's hands, or fallen out.
import { easeBounceOut, easeCubicIn, easeCubicOut } from 'd3-ease';
import { FALL } from '../choreography.ts';
import { between, type Point } from '../curve.ts';
import { type Frame, type Layer, nodesOf, progressSince } from '../frame.ts';
import type { PlacedNode } from '../layout.ts';
import { CHIP } from '../measures.ts';
import { type Chip, drawChips } from './chip.ts';
import { dropOffset } from './exchange.ts';
import { interiorOf } from './queue.ts';

const SLIDE = 220;
const MOST_HELD = 3;

function queued(node: PlacedNode, frame: Frame): Chip[] {
  const { chips, y } = interiorOf(node, frame);
  const door: Point =
    frame.diagram.direction === 'across' ? [node.x - node.width / 2, node.y] : [node.x, node.y - node.height / 2];
  return chips.map(({ slot, x, unacked }) => {
    const arrival = frame.scene.arrivals.get(slot.entry) ?? 0;
    const settled = frame.still || frame.choreography.steady || arrival < frame.trace.setup;
    const slid = settled ? 1 : easeCubicOut(progressSince(frame, arrival, SLIDE));
    return {
      // At an even pace each place has another message many times a second, and a new chip costs far more than a number.
      id: frame.choreography.steady ? `${node.id} ${x}` : `entry ${slot.entry}`,
      at: between(door, [node.x + x, node.y + y], slid),
      message: slot.message,
      style: unacked ? 'ghost' : slot.redelivered ? 'again' : 'ready',
    };
  });
}

function discarded(node: PlacedNode, frame: Frame): Chip[] {
  const loss = frame.scene.discarded.get(node.name);
  const fallen = loss ? progressSince(frame, loss.event, FALL) : 1;
  if (!loss || fallen === 1) return [];
  const depth = frame.still ? 1 : easeCubicOut(fallen);
  const caption = frame.words.discarded[loss.cause];
  const { x, y, width, height } = node;
  // Its caption keeps clear of the counts. In a large run one is always falling, so it does not even pass them.
  const across: Point = frame.trace.large
    ? [x - width / 2 - 1.6 * CHIP, y + (1.8 + 0.4 * depth) * CHIP]
    : [x, y + depth * (height / 2 + 2.6 * CHIP)];
  const at =
    frame.diagram.direction === 'across' ? across : between([x, y], [x + width / 2, y + height / 2 + 8], depth);
  return [
    {
      id: `discarded ${node.id}`,
      at,
      message: loss.message,
      style: 'fallen',
      caption,
      opacity: 1 - easeCubicIn(fallen),
    },
  ];
}

function dropped(node: PlacedNode, frame: Frame): Chip[] {
  const loss = frame.scene.dropped.get(node.name);
  if (!loss) return [];
  const [dx, dy] = dropOffset(node, frame.diagram.direction);
  const fallen = frame.still ? 1 : easeBounceOut(progressSince(frame, loss.event, FALL * 0.7));
  const at = between([node.x, node.y], [node.x + dx, node.y + dy], fallen);
  return [{ id: `dropped ${node.id}`, at, message: loss.message, style: 'fallen' }];
}

/** They sit on the consumer's upper edge, from the left. */
function held(node: PlacedNode, { scene }: Frame): Chip[] {
  const holding = scene.actors.get(node.name)?.holding ?? [];
  return [...holding].slice(0, MOST_HELD).map((message, place) => ({
    id: `held ${node.id} ${message}`,
    at: [node.x - node.width / 2 + 18 + place * (CHIP + 2), node.y - node.height / 2 - 3],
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
