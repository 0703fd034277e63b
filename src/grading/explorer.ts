import type { Intervention } from '../sim/intervention.ts';
import { randomStream } from '../sim/random.ts';
import type { EarlyEnd, Run } from '../sim/simulation.ts';
import { fingerprintOf, groupPoints, missed } from './equivalence.ts';
import { type Fault, type FaultPoint, faultPoints } from './faults.ts';
import type { Invariant } from './invariants.ts';
import type { Settings } from './outcome.ts';
import { type Failure, judge, type Pair, type Survey, type Trial } from './verdict.ts';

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

/** Makes several runs more quickly than one by one. Gives what `work` gave, or false if that cannot be trusted. */
export type Together = (work: () => Promise<boolean>) => Promise<boolean>;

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
const RUNS_TOGETHER = 20;

/** A few runs like those that a check makes most of, for its workers to get up to speed on. */
export interface Rehearsal {
  trials: Trial[];
  likelyPairs: number;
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

  /** Runs each trial, and notes in it what went wrong. They are made several at a time for as long as all goes well. */
  async attemptAll(trials: Trial[], together: Together): Promise<void> {
    const progress = Object.assign(this.#progress, { done: 0, total: trials.length });
    while (progress.done < trials.length) {
      const some = trials.slice(progress.done, progress.done + RUNS_TOGETHER);
      if (!(await together(() => this.#allPass(some)))) break;
      progress.done += some.length;
      this.#onProgress(progress);
    }
    for (const trial of trials.slice(progress.done)) await this.#attempt(trial);
  }

  async #allPass(trials: Trial[]): Promise<boolean> {
    for (const trial of trials) if ((await this.#run(trial)).failure) return false;
    return true;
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

  /** Tries a program at one of the check's sizes: undisturbed, and then under each fault at each step. Past the last size, gives nothing. */
  async survey(initial: Settings, nth: number): Promise<Survey | undefined> {
    const size = sizesOf(this.#check)[nth];
    if (!size) return undefined;
    const settings = { ...initial, ...size.settings };
    const calm: Trial = { settings, faults: [] };
    const run = await this.#attempt(calm);
    const points = size.sample > 0 && !calm.failure ? faultPoints(this.#check.faults ?? [], run, 0) : [];
    const trials = new Map(sample(points, size.sample).map((point) => [point, { settings, faults: [point] }]));
    const groups = groupPoints([...trials.keys()], run).map((alike) =>
      alike.map((point) => trials.get(point) as Trial),
    );
    const map = [...trials.values()];
    this.#progress.total = this.#progress.done + groups.length;
    const pairs = await this.#trySingles(groups, map, size.paired);
    return { calm, map, points: points.length, runs: this.#progress.done, ...(size.paired && { pairs }) };
  }

  /** The run of a group's first trial stands for them all. Gives the pairs that begin with them, if all went well. */
  async #trySingles(groups: Trial[][], map: Trial[], paired: boolean): Promise<Pair[]> {
    const { faults = [] } = this.#check;
    const actors = [...new Set(faults.map(({ actor }) => actor))];
    const fingerprints = new Set<string>();
    const pairs: Pair[] = [];
    for (const trials of groups) {
      const first = trials[0] as Trial;
      const run = await this.#attempt(first);
      if (first.failure) for (const trial of trials) trial.failure = first.failure;
      if (!paired || this.#progress.found || missed(first.faults[0] as FaultPoint, run)) continue;
      const fingerprint = fingerprintOf(run, actors);
      if (fingerprints.has(fingerprint)) continue;
      fingerprints.add(fingerprint);
      const place = map.indexOf(first);
      for (const [second] of groupPoints(faultPoints(faults, run, 1), run))
        pairs.push({ place, settings: first.settings, faults: [...first.faults, second as FaultPoint] });
    }
    return this.#progress.found ? [] : pairs;
  }

  async #run({ settings, faults }: Trial): Promise<{ run: Run; failure: Failure | undefined }> {
    const { invariants } = this.#check;
    const interventions = faults.map(({ intervention }) => intervention);
    const run = await this.#play(settings, interventions, {
      polls: faults.length === 0 ? IDLE_POLLS.calm : IDLE_POLLS.faulted,
      allIsWell: (trace) => !judge(invariants, trace, settings),
    });
    return { run, failure: judge(invariants, run.trace, settings) };
  }

  async #attempt(trial: Trial): Promise<Run> {
    const { run, failure } = await this.#run(trial);
    if (failure) {
      trial.failure = failure;
      this.#progress.found ??= trial;
    }
    this.#progress.done++;
    this.#onProgress(this.#progress);
    return run;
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
