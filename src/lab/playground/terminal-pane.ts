import type { LabSource } from '../../sandbox/protocol.ts';
import { part } from '../dom.ts';
import type { Playhouse } from '../playhouse.ts';
import type { Show } from '../show.ts';
import type { Terminal } from '../terminal/terminal.ts';
import type { PlaygroundManifest } from './manifest.ts';
import type { SketchRun, SketchRunner } from './sketch-runner.ts';

/** Stands in for the lab's terminal until its tab is opened, and keeps it on the sketch that is running. */
export class TerminalPane {
  readonly #own: { worker: string; prompt: string; solution: undefined };
  readonly #usualPrompt: string;
  #terminal: Terminal | undefined;
  #latest: SketchRun | undefined;
  #source: LabSource | undefined;
  #fresh = false;

  constructor(
    root: Element,
    { shell }: PlaygroundManifest,
    house: Playhouse,
    runner: SketchRunner,
    settled: () => Promise<SketchRun | undefined>,
  ) {
    this.#own = { ...shell, solution: undefined };
    this.#usualPrompt = shell.prompt;
    const source = (): LabSource => {
      this.#source ??= runner.wholeSource(this.#latest as SketchRun);
      return this.#source;
    };
    const opened = new IntersectionObserver(async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      const [{ Terminal }, latest] = await Promise.all([import('../terminal/terminal.ts'), settled()]);
      if (!latest || this.#terminal) return;
      opened.disconnect();
      const lab = {
        get source() {
          return source();
        },
        outline: { edit: [], terminal: {} },
        text: { hints: [] },
      };
      this.#terminal = new Terminal(root, lab, this.#own, {
        player: house.player,
        show: async () => (await settled())?.show,
        load: (script, time) => house.load(script, time),
        meet: () => {},
      });
      part(root, 'line').removeAttribute('readonly');
    });
    part(root, 'line').setAttribute('readonly', '');
    opened.observe(part(root, 'terminal'));
  }

  follow(latest: SketchRun): void {
    this.#latest = latest;
    this.#source = undefined;
    this.#own.prompt = latest.lending?.prompt ?? this.#usualPrompt;
    if (this.#fresh) this.#terminal?.reset();
    this.#fresh = false;
  }

  /** The next run is of another sketch. */
  reset(): void {
    this.#fresh = true;
  }

  update(show: Show, time: number): void {
    this.#terminal?.update(show, time);
  }
}
