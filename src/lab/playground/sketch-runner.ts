import { runningPart, withProgramsWaiting, withStageActors } from '../../playground/reach.ts';
import { dress } from '../../playground/scenery.ts';
import { codeIn, type Lending, type Origin, type Sketch } from '../../playground/sketch.ts';
import { sourceOf } from '../../playground/source.ts';
import type { LabSource } from '../../sandbox/protocol.ts';
import { CompileError, Runner } from '../../sandbox/runner.ts';
import { SupersededError } from '../../sandbox/sandbox.ts';
import { spawnInIframe } from '../../sandbox/spawn-iframe.ts';
import type { Programs } from '../../sim/scenario.ts';
import type { LabText } from '../manifest.ts';
import { prepareShow, type Show } from '../show.ts';
import type { PlaygroundManifest } from './manifest.ts';

/** The lab that a sketch began as could not be fetched. */
export class LendingError extends Error {}

export interface SketchRun {
  show: Show;
  sketch: Sketch;
  lending: Lending | undefined;
  refusals: string[];
  /** Its programs did nothing in this run, because of this. */
  flaw: CompileError | undefined;
}

export class SketchRunner {
  readonly #manifest: PlaygroundManifest;
  readonly #runner: Runner;
  readonly #lendings = new Map<string, Lending>();
  readonly #compiled = new WeakMap<Sketch['files'], Programs | CompileError>();
  #turn = 0;

  constructor(manifest: PlaygroundManifest) {
    this.#manifest = manifest;
    const { engine, compiler } = manifest.workers;
    this.#runner = new Runner({ engine: spawnInIframe(engine), compiler: spawnInIframe(compiler) });
    this.#runner.engine.start();
  }

  async lendingOf({ lesson, lab }: Origin): Promise<Lending> {
    const path = `${lesson}/${lab}`;
    if (!this.#lendings.has(path)) {
      const response = await fetch(`${this.#manifest.lendings}${path}.json`).catch(() => undefined);
      if (!response?.ok) throw new LendingError(path);
      this.#lendings.set(path, await response.json());
    }
    return this.#lendings.get(path) as Lending;
  }

  /** With all its topology, as a terminal needs it. */
  wholeSource({ sketch, lending }: SketchRun): LabSource {
    return sourceOf(withStageActors(sketch), this.#manifest.maker, lending?.script);
  }

  async run(sketch: Sketch, follow: number | undefined): Promise<SketchRun> {
    const turn = ++this.#turn;
    const lending = sketch.origin && (await this.lendingOf(sketch.origin));
    const compiled = sketch.unread ? undefined : await this.#compile(sketch.files);
    if (turn !== this.#turn) throw new SupersededError();
    const flaw = compiled instanceof CompileError ? compiled : undefined;
    const idle = Object.fromEntries(Object.keys(sketch.files).map((file) => [file, '']));
    const programs = compiled instanceof CompileError || !compiled ? idle : compiled;
    const part = runningPart(programs === idle ? withProgramsWaiting(sketch) : sketch);
    let refusals: string[] = [];
    const run: Runner['run'] = async (...args) => {
      const playback = await this.#runner.run(...args);
      const dressed = dress(playback.trace, sketch);
      refusals = dressed.refusals;
      return { ...playback, trace: dressed.trace };
    };
    const source = sourceOf(part, this.#manifest.maker, lending?.script);
    const text = { effects: lending?.text.effects ?? {} } as LabText;
    const script = { programs, settings: {}, history: sketch.history as Show['history'], follow };
    return { show: await prepareShow({ run }, { source, text }, script), sketch, lending, refusals, flaw };
  }

  async #compile(files: Sketch['files']): Promise<Programs | CompileError> {
    const code = codeIn(files);
    if (Object.keys(code).length === 0) return {};
    if (!this.#compiled.has(files)) {
      const compiled = await this.#runner.compile(code).catch((error) => {
        if (error instanceof CompileError) return error;
        throw error;
      });
      this.#compiled.set(files, compiled);
    }
    return this.#compiled.get(files) as Programs | CompileError;
  }
}
