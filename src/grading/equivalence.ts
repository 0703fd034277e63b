// Which runs need not be made. docs/grading.md gives the argument, and a test holds it against making them all.

import type { Run } from '../sim/simulation.ts';
import type { Step } from '../sim/steps.ts';
import { noticedAt } from '../sim/supervisor.ts';
import type { TraceEvent } from '../sim/trace.ts';
import type { FaultPoint } from './faults.ts';

/** Events that leave nothing behind in the broker, a service or a program that lives on. */
const PASSING = new Set<TraceEvent['type']>([
  'sent',
  'arrived',
  'lost',
  'intervened',
  'struck',
  'process-started',
  'connection-opened',
  'connection-closed',
  'channel-opened',
  'channel-closed',
]);

const lasts = (event: TraceEvent): boolean =>
  !PASSING.has(event.type) && !(event.type === 'process-ended' && event.cause.kind === 'killed');

/** Methods that set up what dies with the connection. */
const OPENING = /^(connection\.(start|tune|open)|channel\.open|basic\.qos|confirm\.select)/;

/** For each place in the trace, how many lasting events came before it. */
function lastingBefore({ trace }: Run): number[] {
  let count = 0;
  return [0, ...trace.events.map((event) => (count += Number(lasts(event))))];
}

/** A run's lasting events in order, and its steps with their times, less those of a process that its fault ended. */
export function fingerprintOf(run: Run, actors: readonly string[]): string {
  const before = lastingBefore(run);
  const faults = run.trace.events.flatMap((event) =>
    event.type === 'struck' && event.triggered ? [event.effect] : [],
  );
  const all = actors.flatMap((actor) => run.stepsOf(actor));
  // A process that is dead by the next step can meet no further fault, and what it had heard is gone.
  const nextStep = Math.min(...all.filter((step) => step.faults === faults.length).map(({ event }) => event));
  const dead = run.trace.events.slice(0, nextStep).filter((event) => event.type === 'process-ended');
  const steps = all.filter((step) => !dead.some(({ actor, life }) => actor === step.actor && life === step.life));
  return JSON.stringify(
    [
      faults,
      run.trace.events.filter(lasts),
      steps.map(({ t, kind, name, messages, event }) => [t, kind, name, messages, before[event]]),
    ],
    (key, value) => (['t', 'connection', 'consumer', 'loseCalls'].includes(key) ? undefined : value),
  );
}

/** The points, grouped by the state that their fault would leave behind. Each group's earliest is first. */
export function groupPoints(points: FaultPoint[], run: Run): FaultPoint[][] {
  const before = lastingBefore(run);
  const stateAfter = (point: FaultPoint): string => {
    const { step, fault } = point;
    if (fault.effect.type === 'cut' && step.links === 0) return 'nothing to cut';
    const progress = isQuiet(point, run) ? askedBy(step.t, run) : progressAt(point, run.stepsOf(step.actor));
    return JSON.stringify([fault.effect, before[step.event], progress]);
  };
  return [...Map.groupBy(points, stateAfter).values()].map((alike) =>
    alike.sort((a, b) => a.step.order - b.step.order),
  );
}

/** A deletion that the broker tells nobody of: a client finds it out only by asking. */
function isQuiet({ fault: { effect }, step }: FaultPoint, { trace }: Run): boolean {
  if (effect.type !== 'delete-queue') return effect.type === 'delete-exchange';
  const count = (type: TraceEvent['type']): number =>
    trace.events.filter(
      (event, at) => at < step.event && event.type === type && 'queue' in event && event.queue === effect.queue,
    ).length;
  // A consumer would be cancelled, and a message may still be owed its confirm.
  return count('consumer-started') === count('consumer-stopped') && count('enqueued') === 0;
}

/** How many commands reach the broker before `time`, and how many by the end of it. */
function askedBy(time: number, { trace, stepsOf, latency }: Run): unknown {
  const arrivals = Object.keys(trace.actors)
    .flatMap(stepsOf)
    .filter(({ kind, name }) => kind === 'write' && !OPENING.test(name))
    .map(({ t }) => t + latency);
  return [noticedAt(time), arrivals.filter((t) => t < time).length, arrivals.filter((t) => t <= time).length];
}

/** After the deletion of what was not there, a second fault is as good as alone. */
export function missed({ fault: { effect } }: FaultPoint, { trace }: Run): boolean {
  const deletes = effect.type === 'delete-queue' || effect.type === 'delete-exchange';
  return deletes && !trace.events.some(({ type }) => type === 'queue-deleted' || type === 'exchange-deleted');
}

/** As much of how far its actor has got as the fault can tell. */
function progressAt({ step, when, intervention: { effect } }: FaultPoint, steps: Step[]): unknown {
  const done = steps.slice(0, steps.indexOf(step) + Number(when === 'after'));
  const count = (kind: Step['kind']): number =>
    done.filter((each) => each.kind === kind && !(kind === 'write' && OPENING.test(each.name))).length;
  const own = 'actor' in effect && effect.actor === step.actor;
  // What it has heard dies with it. What it has sent does not, unless the call is lost.
  if (own && effect.type === 'kill')
    return [noticedAt(step.t), count('write'), count('call') - (effect.loseCalls ? step.callsInFlight : 0)];
  // What it has written this instant is lost with the link, but a publish has by then been given its number.
  if (own && effect.type === 'cut') {
    const published = done.filter(({ name }) => name === 'basic.publish').length;
    // After a goodbye, the one link that it has may be a new one.
    return [step.t, step.links, count('receive'), published, step.name.startsWith('connection.close')];
  }
  if ('actor' in effect || 'service' in effect) return [step.actor, done.length];
  // It strikes the broker, and what is on its way there or back arrives either way.
  return step.t;
}
