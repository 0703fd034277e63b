import { isAck } from '../sim/steps.ts';
import type { EndCause, EventOf, Trace } from '../sim/trace.ts';
import type { FaultPoint } from './faults.ts';
import type { Invariant, Violation } from './invariants.ts';
import { Outcome, type Settings } from './outcome.ts';

export type Failure =
  | { kind: 'stopped'; stopped: NonNullable<Trace['stopped']> }
  /** `crash` is the last way in which a program died by itself in that run: often the cause. Rank 0 is the gravest. */
  | { kind: 'violation'; violation: Violation; rank: number; crash?: EndCause & { kind: 'crashed' } };

/** One run that the check made: with no fault, one, or two. */
export interface Trial {
  settings: Settings;
  faults: FaultPoint[];
  failure?: Failure;
}

/** A trial of two faults. `place` is where its first stands on its survey's map. */
export interface Pair extends Trial {
  place: number;
}

/** The runs with no fault and with one, at one size of a lab. */
export interface Survey {
  calm: Trial;
  map: Trial[];
  /** How many points there are, of which the map may be a sample. */
  points: number;
  runs: number;
  /** Only at the size where they are tried. They are left for several workers to share. */
  pairs?: Pair[];
}

/** How many were tried, of how many there are. Fewer means a sample, chosen by seed. */
export interface Coverage {
  tried: number;
  total: number;
}

export interface Verdict {
  passed: boolean;
  /** One for each point at which a first fault was tried. If a second fault after it went wrong, it is that pair. */
  map: Trial[];
  /** The failure to show first. */
  telling?: Trial;
  points: Coverage;
  /** How many runs had two faults. Each other pair is equivalent to one of them. */
  pairs: number;
  runs: number;
}

/** After a fault, a program may well die of it and be restarted. That explains nothing, unless it stayed dead. */
function relevantCrash(run: Outcome): (EndCause & { kind: 'crashed' }) | undefined {
  const faulted = run.first('struck') !== undefined;
  const restarted = ({ actor, life }: EventOf<'process-ended'>): boolean =>
    run.first('process-started', (later) => later.actor === actor && later.life > life) !== undefined;
  const ends = run.all('process-ended', (event) => !faulted || !restarted(event));
  return ends.map(({ cause }) => cause).findLast((cause) => cause.kind === 'crashed');
}

export function judge(invariants: readonly Invariant[], trace: Trace, settings: Settings): Failure | undefined {
  if (trace.stopped) return { kind: 'stopped', stopped: trace.stopped };
  const run = new Outcome(trace, settings);
  for (const { check } of invariants) {
    const violation = check(run);
    if (!violation) continue;
    const crash = relevantCrash(run);
    const rank = invariants.flatMap(({ codes }) => codes).indexOf(violation.code);
    return { kind: 'violation', violation, rank, ...(crash && { crash }) };
  }
  return undefined;
}

/** The fewest faults; then the gravest failure; then one before that message's ack, which is the easiest to follow; then the first. */
function mostTelling(trials: Trial[]): Trial | undefined {
  const gravity = ({ failure }: Trial): number => (failure?.kind === 'violation' ? failure.rank : -1);
  const beforeAck = ({ faults: [first], failure }: Trial): number => {
    const message = failure?.kind === 'violation' ? failure.violation.message : undefined;
    return Number(first?.when === 'before' && isAck(first.step) && first.step.messages.includes(message ?? 0));
  };
  return trials
    .filter(({ failure }) => failure)
    .sort((a, b) => a.faults.length - b.faults.length || gravity(a) - gravity(b) || beforeAck(b) - beforeAck(a))[0];
}

export const wentWrong = ({ calm, map }: Survey): boolean => [calm, ...map].some(({ failure }) => failure);

/** Pairs count only if all else passed, and later sizes only if the earlier ran well with no fault: workers may have got ahead. */
export function conclude(surveys: Survey[]): Verdict {
  const broken = surveys.findIndex(({ calm }) => calm.failure);
  const calm = surveys[broken]?.calm;
  if (calm)
    return { passed: false, map: [], telling: calm, points: { tried: 0, total: 0 }, pairs: 0, runs: broken + 1 };
  const pairsOf = surveys.some(wentWrong) ? () => [] : ({ pairs = [] }: Survey) => pairs;
  const map = surveys.flatMap((survey) => {
    const squares = [...survey.map];
    for (const pair of pairsOf(survey)) if (pair.failure && !squares[pair.place]?.failure) squares[pair.place] = pair;
    return squares;
  });
  const sum = (count: (survey: Survey) => number): number => surveys.reduce((all, each) => all + count(each), 0);
  const telling = mostTelling(map);
  const pairs = sum((survey) => pairsOf(survey).length);
  const points = { tried: map.length, total: sum((survey) => survey.points) };
  return { passed: !telling, map, ...(telling && { telling }), points, pairs, runs: pairs + sum(({ runs }) => runs) };
}
