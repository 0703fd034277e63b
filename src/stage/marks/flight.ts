import { range } from 'd3-array';
import { easeCubicIn, easeSinInOut } from 'd3-ease';
import type { Layer } from '../draw.ts';
import type { Frame } from '../frame.ts';
import type { PlacedEdge } from '../layout.ts';
import type { Pose } from '../motion.ts';
import { set } from '../set.ts';
import { type Flight, HOP } from '../timing.ts';
import { type Chip, drawChips, inView } from './chip.ts';

/** Faster than this, or more than this at once, and an edge is drawn as a stream. */
export const SLOWEST_STREAM = 0.2;
const MOST_CHIPS = 6;
/** With many edges busy, they share this many between them. No eye follows more. */
const MOST_IN_ALL = 36;
/** A stream stays drawn this long after its last flight, so that it does not flicker. */
const AFTERGLOW = 150;
/** What is lost on the way gets no further than this. */
const LOST_BY = 0.75;
/** A stream's dots are this far apart, and move on by a phase in each frame. marks.css keeps to both. */
const DOT_PITCH = 12;
const PHASES = 6;

const BACKWARDS: Flight['kind'][] = ['ack', 'nack', 'confirm', 'refusal', 'return', 'get', 'answer', 'method-back'];

/** `station` is where on the edge it stands, if it is not to travel. */
function chipOf(flight: Flight, edge: PlacedEdge, station: number, frame: Frame): Chip {
  const { time, words, still } = frame;
  const { start, end, lostAt, messages, kind } = flight;
  const lost = lostAt !== undefined && time >= lostAt;
  const word = flight.failed ? words.failed : words.flight[kind];
  const message = messages.at(-1);
  const state = lost ? 'fallen' : flight.redelivered ? 'again' : flight.failed ? 'nack' : kind;
  const operation = flight.operation ?? word;
  const text = kind === 'ack' || kind === 'nack' ? `${operation} ${message}` : operation;
  const caption = lost ? words.lost : flight.redelivered ? words.redelivered : undefined;
  const poseAt = (now: number): Pose => {
    const progress =
      lostAt === undefined
        ? (now - start) / (end - start)
        : Math.min(LOST_BY, (Math.min(now, lostAt) - start) / (HOP * flight.pace));
    const along = easeSinInOut(progress);
    const point = edge.track.at(still ? station : BACKWARDS.includes(kind) ? 1 - along : along);
    const [x, y] = inView(point, caption ?? text ?? '', frame);
    if (lostAt === undefined || now < lostAt) return { at: [x, y] };
    const fading = (now - lostAt) / (end - lostAt);
    return { at: [x, y + (still ? 0 : fading * 22)], opacity: 1 - easeCubicIn(fading) };
  };
  return {
    id: `${flight.edge} ${flight.nth} ${kind} ${message}`,
    poseAt,
    until: end,
    message,
    style: `moving ${state}`,
    text,
    caption,
  };
}

/** The way to a service is too short for a row of words, so the first call or answer stands for those like it. */
const leadsItsLike = ({ kind, operation, failed }: Flight, nth: number, all: Flight[]): boolean =>
  (kind !== 'call' && kind !== 'answer') ||
  nth === all.findIndex((other) => other.kind === kind && other.operation === operation && other.failed === failed);

function sortOut(frame: Frame): { chips: Chip[]; streams: PlacedEdge[] } {
  const { choreography, diagram, time } = frame;
  const chips: Chip[] = [];
  const streams: PlacedEdge[] = [];
  const busy = Map.groupBy(choreography.flightsDuring(time - AFTERGLOW, time), ({ edge }) => edge);
  const most = Math.min(MOST_CHIPS, Math.floor(MOST_IN_ALL / busy.size) || 1);
  // In the diagram's order, since marks that changed places would be painted again.
  for (const edge of diagram.edges.values()) {
    const recent = busy.get(edge.id);
    if (!recent) continue;
    const followable = recent.filter(({ pace, end }) => pace >= SLOWEST_STREAM && time < end);
    if (followable.length > most || recent.some(({ pace }) => pace < SLOWEST_STREAM)) streams.push(edge);
    // Of a crowd, every so many are shown, so that each can be followed all the way.
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(followable.length / most)));
    const shown = followable
      .filter(({ nth }) => nth % stride === 0)
      .filter(leadsItsLike)
      .slice(0, most);
    chips.push(...shown.map((flight, nth) => chipOf(flight, edge, 1 - (nth + 1) / (shown.length + 1), frame)));
  }
  return { chips, streams };
}

/** Returns whether any edge is a stream. */
export function drawFlights(streamLayer: Layer, chipLayer: Layer, frame: Frame): boolean {
  const { chips, streams } = sortOut(frame);
  const d = streams.map(({ curve }) => curve.path).join('');
  // Dots are slow to paint. While the run plays, each phase is painted once, and CSS shows them in turn.
  const flowing = frame.standIns !== undefined;
  const offsets = flowing ? range(0, DOT_PITCH, DOT_PITCH / PHASES) : [frame.still ? 0 : Math.round(frame.time / 8)];
  const phases = streamLayer.selectChildren('path').data(d ? offsets : []);
  set(phases.join('path'), (offset) => ({
    d,
    'stroke-dashoffset': -offset % DOT_PITCH,
    style: flowing ? `animation:phase 0.1s ${offset / DOT_PITCH / 10 - 0.1}s step-end infinite` : undefined,
  }));
  drawChips(chipLayer, chips, frame);
  return d !== '';
}
