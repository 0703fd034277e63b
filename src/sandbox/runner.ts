import type { Progress } from '../grading/explorer.ts';
import type { Settings } from '../grading/outcome.ts';
import { type Pair, type Verdict, withPairs } from '../grading/verdict.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Programs } from '../sim/scenario.ts';
import type { EngineApi } from './engine.ts';
import type { Playback } from './playback.ts';
import type { CompileProblem, CompilerApi, LabSource } from './protocol.ts';
import { Sandbox, type Spawn } from './sandbox.ts';

export type Files = Record<string, string>;

const MOST_ENGINES = 4;
const REHEARSAL_MS = 1_500;
/** Fewer pairs than this do not repay starting another worker. */
const PAIRS_PER_ENGINE = 600;
const LEAST_BATCH = 25;

export class CompileError extends Error {
  readonly problem: CompileProblem;

  constructor(problem: CompileProblem) {
    super(problem.kind === 'syntax' ? `${problem.place.file}:${problem.place.line}: ${problem.text}` : problem.kind);
    this.problem = problem;
  }
}

/** Compiles, runs and checks, the same way for the page and the CLI. */
export class Runner {
  readonly engine: Sandbox<EngineApi>;
  /** The first is `engine`. The others start only for a check with many pairs. */
  readonly #engines: Sandbox<EngineApi>[];
  #warming: Promise<void> | undefined;
  #wanted = false;
  readonly #compiler: Sandbox<CompilerApi>;

  constructor(spawn: { engine: Spawn; compiler: Spawn }) {
    const count = Math.min(navigator.hardwareConcurrency, MOST_ENGINES);
    this.#engines = Array.from({ length: count }, () => new Sandbox(spawn.engine));
    this.engine = this.#engines[0] as Sandbox<EngineApi>;
    this.#compiler = new Sandbox(spawn.compiler);
  }

  async compile(files: Files): Promise<Programs> {
    const compiled = await this.#compiler.call('compile', [files]);
    if ('problem' in compiled) throw new CompileError(compiled.problem);
    return compiled.programs;
  }

  run(
    lab: LabSource,
    programs: Programs,
    interventions: readonly Intervention[] = [],
    settings: Settings = {},
    follow?: number,
  ): Promise<Playback> {
    return this.engine.call('run', [lab, programs, interventions, settings, follow]);
  }

  async check(lab: LabSource, programs: Programs, onProgress?: (progress: Progress) => void): Promise<Verdict> {
    this.#wanted = true;
    await this.#warming;
    this.cancel();
    const { verdict, pairs } = await this.engine.call('survey', [lab, programs], onProgress);
    const progress: Progress = { done: verdict.runs, total: verdict.runs + pairs.length };
    const crew = this.#crewFor(pairs.length);
    let next = 0;
    const work = async (engine: Sandbox<EngineApi>): Promise<void> => {
      while (next < pairs.length) {
        // A worker stands idle between batches, so they begin large, and shrink for all to finish together.
        const size = Math.max(LEAST_BATCH, Math.ceil((pairs.length - next) / crew.length ** 2));
        const batch = pairs.slice(next, next + size);
        next += size;
        let counted = 0;
        const count = ({ done, found }: Progress): void => {
          progress.done += done - counted;
          progress.found ??= found;
          counted = done;
          if (Number.isFinite(next)) onProgress?.(progress);
        };
        const failures = await engine.call('attempt', [lab, programs, batch], count);
        for (const [i, failure] of failures.entries()) if (failure) Object.assign(batch[i] as Pair, { failure });
        progress.done += batch.length - counted;
      }
    };
    await Promise.all(crew.map(work)).catch((error) => {
      // The other workers stop at their next batch, and say no more.
      next = Number.POSITIVE_INFINITY;
      throw error;
    });
    return withPairs(verdict, pairs);
  }

  /** Starts the workers ahead of need, and has them rehearse until their code is compiled or a check comes. */
  warmUp(lab: LabSource, programs: Programs, settings: Settings): void {
    this.#compiler.start();
    const rehearse = async (): Promise<void> => {
      const until = performance.now() + REHEARSAL_MS;
      const { trials, likelyPairs } = await this.engine.call('rehearsal', [lab, programs, settings]);
      await Promise.all(
        this.#crewFor(likelyPairs).map(async (engine) => {
          while (!this.#wanted && performance.now() < until) await engine.call('attempt', [lab, programs, trials]);
        }),
      );
    };
    // Whatever stops a rehearsal will stop the check too, and be reported then.
    this.#warming ??= rehearse().catch(() => {});
  }

  #crewFor(pairs: number): Sandbox<EngineApi>[] {
    return this.#engines.slice(0, Math.ceil(pairs / PAIRS_PER_ENGINE) || 1);
  }

  /** Gives up the run or check under way, if there is one. */
  cancel(): void {
    for (const engine of this.#engines) engine.cancel();
  }

  close(): void {
    for (const sandbox of [...this.#engines, this.#compiler]) sandbox.close();
  }
}
