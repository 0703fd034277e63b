import { pairs } from 'd3-array';
import type { Trace } from '../sim/trace.ts';
import type { Flight, Timing } from './timing.ts';
import { edgeId, wayOfCargo, waysInBroker } from './ways.ts';

/** One message keeps its edge flowing for at least and at most this long on the stage. */
const STREAM = { least: 200, most: 1_000 };

/** The usual virtual time from one tally to the next. */
function tallyGapOf(events: Trace['events']): number {
  const tallies = events.filter(({ type }) => type === 'tally');
  const gaps = pairs(tallies, (a, b) => b.t - a.t).sort((a, b) => a - b);
  return gaps[gaps.length >> 1] ?? 0;
}

/** Keeps an even pace, at which nothing is given time to travel: each flight is a stretch of an edge's flowing. */
export function steadyTiming({ events }: Trace, speed: number): Timing {
  const flights: Flight[] = [];
  const latest = new Map<string, Flight>();
  // Steady traffic would blink if its stream ran out before the next tally.
  const lasts = Math.max(STREAM.least, Math.min(STREAM.most, tallyGapOf(events) / speed));
  for (const event of events) {
    const [start, end] = [event.t / speed, event.t / speed + lasts];
    for (const each of event.type === 'tally' ? event.flows.map(({ last }) => last) : [event]) {
      const ways = each.type === 'sent' ? [wayOfCargo(each.actor, each.cargo)] : waysInBroker(each);
      for (const edge of ways.map(edgeId)) {
        const stream = latest.get(edge);
        if (stream && stream.end >= start) stream.end = end;
        else {
          const started: Flight = { edge, kind: 'route', messages: [], start, end, pace: 0, nth: 0 };
          flights.push(started);
          latest.set(edge, started);
        }
      }
    }
  }
  return { times: events.map(({ t }) => t / speed), flights, arrivals: new Map() };
}
