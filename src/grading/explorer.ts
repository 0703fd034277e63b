import type { Intervention } from '../sim/intervention.ts';
import { randomStream } from '../sim/random.ts';
import type { EarlyEnd, Run } from '../sim/simulation.ts';
import { fingerprintOf, groupPoints } from './equivalence.ts';
import { type Fault, type FaultPoint, faultPoints } from './faults.ts';
import type { Invariant } from './invariants.ts';
import type { Settings } from './outcome.ts';
import { judge, mostTelling, type Pair, type Trial, type Verdict } from './verdict.ts';

export interface Check {
  invariants: readonly Invariant[];
  /** Each is tried at every step of its actor, and then in pairs. */
  faults?: readonly Fault[];
  /** Settings of the lab's controls that make it smaller than it is shown. Pairs are then tried at that size. */
  small?: Settings;
  /** For a lab that is shown at full size: how many single faults to try there, beside all of them at `small`. */
  sample?: number;
  /** Further settings, such as unseen input or full size, each with a sample of single faults. */
  cases?: readonly { settings: Settings; sample?: number }[];
}

export type Play = (settings: Settings, interventions: Intervention[], earlyEnd: EarlyEnd) => Promise<Run>;

export interface Progress {
  done: number;
  total: number;
  /** The first failure, as soon as there is one. */
  found?: Trial | undefined;
}

const ALL = Number.POSITIVE_INFINITY;
/** How long a program that does nothing but poll is watched: at length once, and briefly after each fault. */
const IDLE_POLLS = { calm: 500, faulted: 4 };
const REHEARSED_FAULTS = 5;

/** The first half of grading. Pairs are tried only on a program that passes it, and are left for several workers to share. */
export interface Survey {
  verdict: Verdict;
  pairs: Pair[];
}

/** A few runs like those that a check makes most of, for its workers to get up to speed on. */
export interface Rehearsal {
  trials: Trial[];
  likelyPairs: number;
}

/** Points that are equivalent, so that the run of the first stands for them all. */
interface Group {
  settings: Settings;
  trials: Trial[];
  paired: boolean;
}

/** One setting of a lab, and how many single faults to try there. */
interface Size {
  settings: Settings;
  sample: number;
  paired: boolean;
}

const sizesOf = ({ small, sample = ALL, cases = [] }: Check): Size[] => [
  { settings: {}, sample, paired: !small },
  ...(small ? [{ settings: small, sample: ALL, paired: true }] : []),
  ...cases.map((each) => ({ sample: 0, ...each, paired: false })),
];

/** Makes the runs of one check, and counts them. */
export class Explorer {
  readonly #check: Check;
  readonly #play: Play;
  readonly #onProgress: (progress: Progress) => void;
  readonly #progress: Progress = { done: 0, total: 0 };

  constructor(check: Check, play: Play, onProgress: (progress: Progress) => void) {
    this.#check = check;
    this.#play = play;
    this.#onProgress = onProgress;
  }

  /** Runs each trial, and notes in it what went wrong. */
  async attemptAll(trials: Trial[]): Promise<void> {
    this.#progress.total = trials.length;
    for (const trial of trials) await this.#attempt(trial);
  }

  async rehearsal(initial: Settings): Promise<Rehearsal> {
    const { faults = [], small } = this.#check;
    const calm: Trial = { settings: { ...initial, ...small }, faults: [] };
    const run = await this.#attempt(calm);
    const points = faultPoints(faults, run, 0);
    return {
      trials: [calm, ...sample(points, REHEARSED_FAULTS).map((point) => ({ ...calm, faults: [point] }))],
      likelyPairs: groupPoints(points, run).length ** 2,
    };
  }

  /** Tries a program undisturbed, and then under each fault at each step. */
  async survey(initial: Settings): Promise<Survey> {
    const { faults = [] } = this.#check;
    const map: Trial[] = [];
    const groups: Group[] = [];
    let total = 0;
    for (const size of sizesOf(this.#check)) {
      const settings = { ...initial, ...size.settings };
      const calm: Trial = { settings, faults: [] };
      const run = await this.#attempt(calm);
      if (calm.failure) return { verdict: this.#conclude([], 0, calm), pairs: [] };
      const found = size.sample > 0 ? faultPoints(faults, run, 0) : [];
      total += found.length;
      const trials = new Map(sample(found, size.sample).map((point) => [point, { settings, faults: [point] }]));
      map.push(...trials.values());
      for (const points of groupPoints([...trials.keys()], run))
        groups.push({ settings, trials: points.map((point) => trials.get(point) as Trial), paired: size.paired });
    }
    this.#progress.total = this.#progress.done + groups.length;
    const pairs = await this.#trySingles(groups, map);
    const verdict = this.#conclude(map, total);
    return { verdict, pairs: verdict.passed ? pairs : [] };
  }

  /** Gives the pairs that begin with them. */
  async #trySingles(groups: Group[], map: Trial[]): Promise<Pair[]> {
    const { faults = [] } = this.#check;
    const actors = [...new Set(faults.map(({ actor }) => actor))];
    const fingerprints = new Set<string>();
    const pairs: Pair[] = [];
    for (const { settings, trials, paired } of groups) {
      const first = trials[0] as Trial;
      const run = await this.#attempt(first);
      if (first.failure) for (const trial of trials) trial.failure = first.failure;
      if (!paired || this.#progress.found) continue;
      const fingerprint = fingerprintOf(run, actors);
      if (fingerprints.has(fingerprint)) continue;
      fingerprints.add(fingerprint);
      for (const [second] of groupPoints(faultPoints(faults, run, 1), run))
        pairs.push({ place: map.indexOf(first), settings, faults: [...first.faults, second as FaultPoint] });
    }
    return pairs;
  }

  async #attempt(trial: Trial): Promise<Run> {
    const { invariants } = this.#check;
    const { settings, faults } = trial;
    const interventions = faults.map(({ intervention }) => intervention);
    const run = await this.#play(settings, interventions, {
      polls: faults.length === 0 ? IDLE_POLLS.calm : IDLE_POLLS.faulted,
      allIsWell: (trace) => !judge(invariants, trace, settings),
    });
    const failure = judge(invariants, run.trace, settings);
    if (failure) {
      trial.failure = failure;
      this.#progress.found ??= trial;
    }
    this.#progress.done++;
    this.#onProgress(this.#progress);
    return run;
  }

  #conclude(map: Trial[], total: number, telling = mostTelling(map)): Verdict {
    const points = { tried: map.length, total };
    const scope = { points, pairs: 0, runs: this.#progress.done };
    return { passed: !telling, map, ...(telling && { telling }), ...scope };
  }
}

/** At most `size` of the items, in their order, and the same ones each time. */
function sample<Item>(items: Item[], size: number): Item[] {
  const random = randomStream('sample');
  let wanted = size;
  return items.filter((_, seen) => {
    const take = random() * (items.length - seen) < wanted;
    if (take) wanted--;
    return take;
  });
}
