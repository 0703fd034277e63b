import type { Trace } from '../sim/trace.ts';
import type { Flight, Timing } from './timing.ts';
import { edgeId, wayOfCargo, waysInBroker } from './ways.ts';

/** One message keeps its edge flowing for this long on the stage. */
const STREAM = 200;

/** Keeps an even pace, at which nothing is given time to travel: each flight is a stretch of an edge's flowing. */
export function steadyTiming({ events }: Trace, speed: number): Timing {
  const flights: Flight[] = [];
  const latest = new Map<string, Flight>();
  for (const event of events) {
    const [start, end] = [event.t / speed, event.t / speed + STREAM];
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
