import { laneOf } from '../sim/lanes.ts';
import { type EventOf, type Flow, messagesOf, type Trace, type TraceEvent } from '../sim/trace.ts';

const MOST_TALLIES = 600;

type Tally = EventOf<'tally'>;

const laneKey = (event: TraceEvent): string => JSON.stringify(laneOf(event));

/** A trace with only what the stage shows, so that hours of incident cost no more to send and play than minutes. */
export function replayOf({ statistics, ...trace }: Trace): Trace {
  const tallies = trace.events.filter((event) => event.type === 'tally');
  const size = Math.ceil(tallies.length / MOST_TALLIES);
  const lanes = new Set<string>();
  let group: Tally[] = [];
  const events = trace.events.flatMap((event): TraceEvent[] => {
    if (event.type === 'logged') return [];
    if (event.type === 'served') {
      const first = lanes.size < lanes.add(laneKey(event)).size;
      return first || messagesOf(event).includes(trace.large?.follows ?? 0) ? [event] : [];
    }
    if (event.type !== 'tally') return [event];
    group.push(event);
    if (group.length < size && event !== tallies.at(-1)) return [];
    const whole = merged(group, event.t);
    group = [];
    return [whole];
  });
  return { ...trace, events, ...(trace.large && { large: { ...trace.large, effects: [] } }) };
}

function merged(tallies: Tally[], t: number): Tally {
  const flows = new Map<string, Flow>();
  for (const { last, count } of tallies.flatMap((tally) => tally.flows)) {
    const key = laneKey(last);
    flows.set(key, { last, count: count + (flows.get(key)?.count ?? 0) });
  }
  return {
    type: 'tally',
    flows: [...flows.values()],
    levels: [...new Map(tallies.flatMap(({ levels }) => levels))],
    t,
  };
}
