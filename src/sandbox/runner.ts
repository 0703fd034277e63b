import type { Progress } from '../grading/explorer.ts';
import type { Settings } from '../grading/outcome.ts';
import type { Verdict } from '../grading/verdict.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Programs } from '../sim/scenario.ts';
import type { Crew } from './crew.ts';
import type { EngineApi } from './engine.ts';
import type { Playback } from './playback.ts';
import type { CompileProblem, CompilerApi, LabSource } from './protocol.ts';
import { Sandbox, type Spawn } from './sandbox.ts';

export type Files = Record<string, string>;

const MOST_ENGINES = 4;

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
  #crew: Crew | undefined;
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
    return (await this.#hire()).check(lab, programs, onProgress);
  }

  /** Starts the workers ahead of need. */
  warmUp(lab: LabSource, programs: Programs, settings: Settings): void {
    this.#compiler.start();
    // Whatever stops this will stop the check too, and be reported then.
    this.#hire().then(
      (crew) => crew.rehearse(lab, programs, settings),
      () => {},
    );
  }

  async #hire(): Promise<Crew> {
    const { Crew } = await import('./crew.ts');
    this.#crew ??= new Crew(this.#engines);
    return this.#crew;
  }

  /** Gives up the run or check under way, if there is one. */
  cancel(): void {
    for (const engine of this.#engines) engine.cancel();
  }

  close(): void {
    for (const sandbox of [...this.#engines, this.#compiler]) sandbox.close();
  }
}
