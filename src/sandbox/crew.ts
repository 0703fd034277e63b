import type { Progress } from '../grading/explorer.ts';
import type { Settings } from '../grading/outcome.ts';
import { conclude, type Pair, type Survey, type Verdict, wentWrong } from '../grading/verdict.ts';
import type { Programs } from '../sim/scenario.ts';
import type { EngineApi } from './engine.ts';
import type { LabSource } from './protocol.ts';
import type { Sandbox } from './sandbox.ts';

type Engine = Sandbox<EngineApi>;
type Report = (progress: Progress) => void;

const REHEARSAL_MS = 1_500;
/** Fewer pairs than this do not repay starting another worker. */
const PAIRS_PER_ENGINE = 600;
const LEAST_BATCH = 25;
/** Each report is a painting of the page, on a core that a worker could use. */
const REPORT_EVERY = 250;

const handsFor = (pairs: number): number => Math.ceil(pairs / PAIRS_PER_ENGINE) || 1;

/** The workers that share a check. All but the first start only for one with many pairs. */
export class Crew {
  readonly #engines: Engine[];
  #rehearsal: Promise<void> | undefined;
  #wanted = false;
  /** How many have been started. */
  #ready = 1;

  constructor(engines: Engine[]) {
    this.#engines = engines;
  }

  /** Has the workers rehearse until their code is compiled, or a check comes. */
  rehearse(lab: LabSource, programs: Programs, settings: Settings): void {
    const rehearse = async (): Promise<void> => {
      const until = performance.now() + REHEARSAL_MS;
      const { trials, likelyPairs } = await (this.#engines[0] as Engine).call('rehearsal', [lab, programs, settings]);
      this.#ready = handsFor(likelyPairs);
      await Promise.all(
        this.#engines.slice(0, this.#ready).map(async (engine) => {
          while (!this.#wanted && performance.now() < until) await engine.call('attempt', [lab, programs, trials]);
        }),
      );
    };
    // Whatever stops a rehearsal will stop the check too, and be reported then.
    if (!this.#wanted) this.#rehearsal ??= rehearse().catch(() => {});
  }

  async check(lab: LabSource, programs: Programs, report: Report = () => {}): Promise<Verdict> {
    this.#wanted = true;
    await this.#rehearsal;
    for (const engine of this.#engines) engine.cancel();
    return new Shift(lab, programs, report).work(this.#engines, this.#ready);
  }
}

/** One check. Each worker surveys the lab's next size, and when there is none left, takes batches of pairs. */
class Shift {
  readonly #lab: LabSource;
  readonly #programs: Programs;
  readonly #report: Report;
  readonly #progress: Progress = { done: 0, total: 0 };
  readonly #surveys: Survey[] = [];
  readonly #pairs = Promise.withResolvers<Pair[]>();
  #nextSize = 0;
  #nextPair = 0;
  #surveyors = 0;
  /** The verdict no longer depends on pairs. */
  #decided = false;
  #abandoned = false;
  #nextReport = 0;

  constructor(lab: LabSource, programs: Programs, report: Report) {
    this.#lab = lab;
    this.#programs = programs;
    this.#report = report;
  }

  async work(engines: Engine[], ready: number): Promise<Verdict> {
    const turns = engines.map(async (engine, nth) => {
      if (nth < ready) await this.#surveyOn(engine);
      const pairs = await this.#pairs.promise;
      const hands = Math.min(handsFor(pairs.length), engines.length);
      if (nth < hands) await this.#pairOn(engine, pairs, hands);
    });
    await Promise.all(turns).catch((error) => {
      // The other workers stop at the end of their call, and say no more.
      this.#abandoned = true;
      throw error;
    });
    return conclude(this.#surveys);
  }

  async #surveyOn(engine: Engine): Promise<void> {
    this.#surveyors++;
    while (!this.#abandoned && !this.#surveys.some(({ calm }) => calm.failure)) {
      const size = this.#nextSize++;
      const count = this.#counter(0);
      const survey = await engine.call('survey', [this.#lab, this.#programs, size], count);
      if (!survey) break;
      this.#surveys[size] = survey;
      this.#decided ||= wentWrong(survey);
      this.#progress.total += survey.pairs?.length ?? 0;
      const found = [survey.calm, ...survey.map].find(({ failure }) => failure);
      count({ done: survey.runs, total: survey.runs, found });
      if (survey.pairs) this.#pairs.resolve(survey.pairs);
    }
    if (--this.#surveyors === 0) this.#pairs.resolve([]);
  }

  async #pairOn(engine: Engine, pairs: Pair[], hands: number): Promise<void> {
    while (this.#nextPair < pairs.length && !this.#decided && !this.#abandoned) {
      // A worker stands idle between batches, so they are large, and shrink for all to finish together. While a survey
      // may yet decide the verdict, they are too small to hold it up.
      const share = Math.ceil((pairs.length - this.#nextPair) / hands ** 2);
      const size = this.#surveyors > 0 ? 2 * LEAST_BATCH : Math.max(LEAST_BATCH, share);
      const batch = pairs.slice(this.#nextPair, this.#nextPair + size);
      this.#nextPair += size;
      const count = this.#counter(batch.length);
      const failures = await engine.call('attempt', [this.#lab, this.#programs, batch], count);
      for (const [i, failure] of failures.entries()) if (failure) Object.assign(batch[i] as Pair, { failure });
      count({ done: batch.length, total: batch.length, found: batch.find(({ failure }) => failure) });
    }
  }

  /** Adds one call's progress to the whole, in which `total` of its runs are counted already. */
  #counter(total: number): Report {
    let counted = { done: 0, total };
    return (latest) => {
      this.#progress.done += latest.done - counted.done;
      this.#progress.total += latest.total - counted.total;
      const urgent = (latest.found && !this.#progress.found) || this.#progress.done === this.#progress.total;
      this.#progress.found ??= latest.found;
      counted = latest;
      if (this.#abandoned || (!urgent && performance.now() < this.#nextReport)) return;
      this.#nextReport = performance.now() + REPORT_EVERY;
      this.#report(this.#progress);
    };
  }
}
