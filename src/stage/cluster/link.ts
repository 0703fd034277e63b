import { easeSinInOut } from 'd3-ease';
import { hostOf } from '../../sim/scenario.ts';
import { join, type Layer, offer, translate } from '../draw.ts';
import type { Frame } from '../frame.ts';
import { type Chip, drawChips } from '../marks/chip.ts';
import { SLOWEST_STREAM } from '../marks/flight.ts';
import type { Pose } from '../motion.ts';
import type { Flight } from '../timing.ts';
import type { Link, Plan } from './plan.ts';

/** Where on a link its knob is, which is also how far anything gets when it is cut. */
const KNOB = 0.5;

export function drawLinks(layer: Layer, { links }: Plan, { scene: { cluster }, words }: Frame): void {
  const marks = join(
    layer,
    links,
    ({ between }) => between.join(' '),
    (entered) => {
      entered.append('path').attr('class', 'wire');
      const knobs = entered.append('g').attr('class', 'knob');
      knobs.append('circle').attr('class', 'reach').attr('r', 13);
      knobs.append('circle').attr('class', 'dot');
      knobs.append('path').attr('class', 'cross').attr('d', 'M-3,-3l6,6m0,-6l-6,6');
    },
  )
    .classed('cut', ({ between }) => cluster.isCut(between))
    .classed('idle', ({ between }) => !between.every((node) => cluster.isRunning(node)));
  marks.select('.wire').attr('d', ({ curve }) => curve.path);
  marks.select('.dot').attr('r', ({ between }) => (cluster.isCut(between) ? 8 : 5));
  const knobs = marks.select<SVGGElement>('.knob').attr('transform', ({ curve }) => translate(curve.at(KNOB)));
  offer(knobs, words, ({ between }) => ({ kind: 'link', between }));
  knobs.attr('aria-label', ({ between }) => between.map(hostOf).join('–'));
}

function chipOf({ edge, nth, kind, start, end, messages }: Flight, { between, curve }: Link, frame: Frame): Chip {
  const cut = frame.scene.cluster.isCut(between);
  const poseAt = (time: number): Pose => {
    const along = frame.still ? KNOB : easeSinInOut((time - start) / (end - start));
    if (!cut) return { at: curve.at(along) };
    return { at: curve.at(Math.min(along, KNOB)), opacity: Math.min(1, (1 - along) / (1 - KNOB)) };
  };
  const { words, diagram } = frame;
  const text = kind === 'ask' && diagram.direction === 'down' ? words.cluster.briefAsk : words.flight[kind];
  return {
    id: `${edge} ${nth} ${kind} ${messages.at(-1)}`,
    poseAt,
    until: end,
    message: messages.at(-1),
    style: `moving ${kind}`,
    text,
  };
}

export function drawCrossings(layer: Layer, { tracks }: Plan, frame: Frame): void {
  // One at a time on each link is all that the eye can follow.
  const latest = new Map(frame.choreography.flightsDuring(frame.time, frame.time).map((each) => [each.edge, each]));
  const chips = [...latest].flatMap(([edge, flight]) => {
    const track = tracks.get(edge);
    return track && flight.pace >= SLOWEST_STREAM ? chipOf(flight, track, frame) : [];
  });
  drawChips(layer, chips, frame);
}
