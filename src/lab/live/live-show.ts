import { messagesOf, type TraceEvent } from '../../sim/trace.ts';
import { Choreography } from '../../stage/choreography.ts';
import { type Line, type Narration, narrate } from '../narration.ts';
import { bad, neutral, type Told } from '../telling/told.ts';
import { live } from '../words/live.ts';
import type { LiveTrace } from './archive.ts';
import { Spotlight } from './spotlight.ts';

export interface LiveShow {
  trace: LiveTrace;
  choreography: Choreography;
  narration: Narration;
  spotlight: Spotlight;
}

export function showOf(trace: LiveTrace): LiveShow {
  const usual = new Map(narrate(trace).events.map((line) => [line.event, line]));
  const events = trace.events.flatMap((event, index): Line[] => {
    if (index < trace.setup) return [];
    const own = aboutClient(event);
    if (own) return [{ ...own, event: index, t: event.t, messages: messagesOf(event) }];
    // A cut is told once, with the messages that the client held.
    const repeats = event.type === 'struck' && event.effect.type === 'cut' && !event.effect.silent;
    const line = usual.get(index);
    return line && !repeats && !(trace.large && line.messages.length > 0) ? [line] : [];
  });
  const choreography = new Choreography(trace, [], trace.large && 1);
  // Streams are drawn between tallies, so the playhead must not run on past the last.
  if (trace.large) Object.assign(choreography, { duration: choreography.times.at(-1) || 1 });
  return { trace, choreography, spotlight: new Spotlight(trace), narration: { events, console: [], frames: [] } };
}

/** A lab tells of processes. Of a real client, the broker knows only its connection. */
function aboutClient(event: TraceEvent): Told | undefined {
  switch (event.type) {
    case 'connection-opened':
      return neutral(live.opened(event.actor ?? '', event.user));
    case 'process-ended':
      if (event.cause.kind !== 'killed') return neutral(live.closed(event.actor));
      return bad(live.cut(event.actor, event.cause.unsentAck !== undefined));
    case 'intervened':
      return neutral(live.armed(event.intervention.trigger?.actor ?? ''));
    default:
      return undefined;
  }
}

/** Where a moment of one show is in the next, if the next still has it. It is never past anything new. */
export function carryOver(time: number, from: LiveShow, to: LiveShow): number | undefined {
  const last = from.choreography.eventsBy(time) - 1;
  const index = to.trace.events.indexOf(from.trace.events[last] as TraceEvent);
  if (index < 0) return undefined;
  const { times } = to.choreography;
  const since = time - (from.choreography.times[last] as number);
  return Math.min((times[index] as number) + since, times[index + 1] ?? Number.POSITIVE_INFINITY);
}

/** How many events of a type the tallies of the last second before `played` count. */
export function rateOf({ events }: LiveTrace, played: number, type: 'published' | 'delivered'): number {
  const now = events[played - 1]?.t ?? 0;
  const start = events.findLastIndex(
    (event, index) => index < played && event.type === 'tally' && event.t <= now - 1000,
  );
  const flows = events.slice(start + 1, played).flatMap((event) => (event.type === 'tally' ? event.flows : []));
  const count = flows.reduce((sum, flow) => sum + (flow.last.type === type ? flow.count : 0), 0);
  return Math.round((1000 * count) / Math.max(1, now - (events[start]?.t ?? 0)));
}
