import { easeCubicIn, easeSinInOut } from 'd3-ease';
import { type Flight, HOP } from '../choreography.ts';
import type { Frame, Layer } from '../frame.ts';
import type { PlacedEdge } from '../layout.ts';
import { set } from '../set.ts';
import { type Chip, drawChips } from './chip.ts';

/** Faster than this, or more than this at once, and an edge is drawn as a stream. */
export const SLOWEST_STREAM = 0.2;
const MOST_CHIPS = 6;
/** With many edges busy, they share this many between them. No eye follows more. */
const MOST_IN_ALL = 36;
/** A stream stays drawn this long after its last flight, so that it does not flicker. */
const AFTERGLOW = 150;
/** What is lost on the way gets no further than this. */
const LOST_BY = 0.75;

/** `station` is where on the edge it stands, if it is not to travel. */
function chipOf(flight: Flight, edge: PlacedEdge, station: number, { time, words, still }: Frame): Chip {
  const { start, end, lostAt, messages, kind } = flight;
  const progress =
    lostAt === undefined
      ? (time - start) / (end - start)
      : Math.min(LOST_BY, (Math.min(time, lostAt) - start) / (HOP * flight.pace));
  const along = easeSinInOut(progress);
  const [x, y] = edge.track.at(still ? station : flight.backwards ? 1 - along : along);
  const fading = lostAt !== undefined && time >= lostAt ? (time - lostAt) / (end - lostAt) : undefined;
  const word = flight.failed ? words.failed : words.flight[kind];
  const message = messages.at(-1);
  const state = fading !== undefined ? 'fallen' : flight.redelivered ? 'again' : flight.failed ? 'nack' : kind;
  const operation = flight.operation ?? word;
  return {
    id: `flight ${flight.id} ${kind} ${message}`,
    at: [x, y + (still ? 0 : (fading ?? 0) * 22)],
    message,
    style: `moving ${state}`,
    ...(operation && { text: kind === 'ack' || kind === 'nack' ? `${operation} ${message}` : operation }),
    caption: fading !== undefined ? words.lost : flight.redelivered ? words.redelivered : undefined,
    ...(fading !== undefined && { opacity: 1 - easeCubicIn(fading) }),
  };
}

function sortOut(frame: Frame): { chips: Chip[]; streams: PlacedEdge[] } {
  const { choreography, diagram, time } = frame;
  const chips: Chip[] = [];
  const streams: PlacedEdge[] = [];
  const busy = Map.groupBy(choreography.flightsDuring(time - AFTERGLOW, time), ({ edge }) => edge);
  const most = Math.min(MOST_CHIPS, Math.floor(MOST_IN_ALL / busy.size) || 1);
  for (const [id, recent] of busy) {
    const edge = diagram.edges.get(id);
    if (!edge) continue;
    const followable = recent.filter(({ pace, end }) => pace >= SLOWEST_STREAM && time < end);
    if (followable.length > most || recent.some(({ pace }) => pace < SLOWEST_STREAM)) streams.push(edge);
    const shown = followable.slice(0, most);
    chips.push(...shown.map((flight, nth) => chipOf(flight, edge, 1 - (nth + 1) / (shown.length + 1), frame)));
  }
  return { chips, streams };
}

export function drawFlights(streamLayer: Layer, chipLayer: Layer, frame: Frame): void {
  const { chips, streams } = sortOut(frame);
  // One path is one element for the browser to style afresh in each frame.
  const flow = streamLayer.selectChildren('path').data(streams.length > 0 ? [streams] : []);
  set(flow.join('path'), (edges) => ({
    d: edges.map(({ curve }) => curve.path).join(''),
    'stroke-dashoffset': frame.still ? 0 : -Math.round(frame.time / 8) % 1200,
  }));
  drawChips(chipLayer, chips, frame);
}
