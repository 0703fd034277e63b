import type { Sketch } from '../../playground/sketch.ts';
import { fitsStage, stageVhost } from '../../playground/staging.ts';
import type { Thing } from '../../playground/things.ts';
import { SupersededError } from '../../sandbox/sandbox.ts';
import { button, element, part, prefersStillness, render } from '../dom.ts';
import type { LabText } from '../manifest.ts';
import { Playhouse } from '../playhouse.ts';
import type { Script, Show } from '../show.ts';
import { crashReport, errorReport, type Report, stoppedReport } from '../telling/verdicts.ts';
import { playground as words } from '../words/playground.ts';
import type { Sentence } from '../words/sentence.ts';
import type { PlaygroundManifest } from './manifest.ts';
import { QueueCharts } from './queue-charts.ts';
import { LendingError, type SketchRun, SketchRunner } from './sketch-runner.ts';
import { TerminalPane } from './terminal-pane.ts';

export interface Subject {
  readonly sketch: Sketch;
  readonly selected: Thing | undefined;
  /** A fault or a command has changed the run's history. */
  record(history: Sketch['history']): void;
  drawn(): void;
  /** What is wrong with the code, if anything. */
  reported(report: Report | undefined): void;
}

/** Keeps the run of the sketch on the stage, with its charts, its terminal and what there is to say of it. */
export class Auditorium {
  readonly house: Playhouse;
  readonly runner: SketchRunner;
  readonly #root: HTMLElement;
  readonly #subject: Subject;
  readonly #charts: QueueCharts;
  readonly #terminal: TerminalPane;
  readonly #units: LabText['units'] = {};
  #latest: SketchRun | undefined;
  #running: Promise<void> = Promise.resolve();
  #fromStart = true;
  #aspect = 0;

  constructor(root: HTMLElement, manifest: PlaygroundManifest, subject: Subject) {
    this.#root = root;
    this.#subject = subject;
    this.runner = new SketchRunner(manifest);
    this.#charts = new QueueCharts(root);
    const setting = { width: manifest.width, text: { units: this.#units } as LabText, showcase: true };
    this.house = new Playhouse(root, setting, {
      ready: () => this.#running,
      prepare: (script) => this.#prepare(script),
      claims: ({ kind }) => {
        const owned = kind === 'broker' && this.#latest?.lending?.machine === true;
        if (owned) this.house.panels.open('terminal');
        return owned || kind === 'actor' || kind === 'binding' || root.classList.contains('connecting');
      },
      drawn: (show) => this.#drawn(show),
      warn: () => {},
      complain: (error) => this.#complain(error),
    });
    this.#terminal = new TerminalPane(root, manifest, this.house, this.runner, async () => {
      await this.#running;
      return this.#latest;
    });
  }

  /** An edit leaves the playhead where it is, so that the change shows at once. */
  run(from: 'start' | 'playhead'): void {
    const { house } = this;
    const { player } = house;
    this.#fromStart ||= from === 'start';
    this.#running = house.attempt(async () => {
      const { history, unread } = this.#subject.sketch;
      const [again, playing] = [this.#fromStart || player.ended, player.playing];
      if (this.#fromStart) house.selected = undefined;
      const script = { programs: {}, settings: {}, history: history as Script['history'], follow: house.selected };
      const { trace } = await house.load(script, again ? 0 : player.time);
      // A command typed before the last would undo it, and with it the repairs made to a lesson's machine.
      if (this.#fromStart && this.#latest?.lending?.machine) player.seek(history.at(-1)?.pin ?? 0);
      this.#fromStart = false;
      const moves = !unread && trace.events.length > trace.setup;
      if (moves && (playing || (again && !prefersStillness()))) player.play();
    });
  }

  /** For another sketch. */
  clear(): void {
    this.#terminal.reset();
  }

  redraw(): void {
    if (this.house.show) this.#drawn(this.house.show);
  }

  async #prepare({ history, follow }: Script): Promise<Show> {
    const subject = this.#subject;
    if (history !== subject.sketch.history && history !== this.house.show?.history)
      subject.record(inVhost(history, subject.sketch));
    const latest = await this.runner.run(subject.sketch, follow);
    const { lending } = latest;
    if (lending !== this.#latest?.lending) {
      Object.assign(this.#units, lending?.text.units);
      const actions = Object.entries(lending?.actions ?? {}).map(([name, effect]) =>
        button(lending?.text.actions[name] ?? name, () => void this.house.intervene({ effect })),
      );
      part(this.#root, 'lesson-actions').replaceChildren(...actions);
    }
    this.#latest = latest;
    this.#terminal.follow(latest);
    this.#remark(latest);
    return latest.show;
  }

  #remark({ sketch, show: { trace }, refusals, flaw }: SketchRun): void {
    const crash = trace.events.flatMap((event) =>
      event.type === 'process-ended' && event.cause.kind === 'crashed' ? [event.cause] : [],
    )[0];
    const report = flaw
      ? errorReport(flaw)
      : trace.stopped
        ? stoppedReport(trace.stopped)
        : crash && crashReport(crash);
    this.#subject.reported(report);
    this.#root.classList.remove('stale');
    this.#say(
      [...(report ? [sentenceOf(report)] : []), ...(refusals[0] ? [words.refused(refusals.length, refusals[0])] : [])],
      fitsStage(sketch) ? undefined : words.partDrawn,
    );
  }

  #complain(error: unknown): void {
    if (error instanceof SupersededError) return;
    this.house.player.pause();
    this.#root.classList.add('stale');
    this.#say([error instanceof LendingError ? [words.noLending(error.message)] : sentenceOf(errorReport(error))]);
  }

  #say(problems: Sentence[], note?: string): void {
    part(this.#root, 'run-notes').replaceChildren(
      ...problems.map((problem) => element('p', { className: 'bad' }, ...render(problem))),
      ...(note ? [element('p', { className: 'quiet' }, note)] : []),
    );
  }

  #drawn(show: Show): void {
    const { time } = this.house.player;
    const { width, height } = part<SVGSVGElement>(this.#root, 'across').viewBox.baseVal;
    if (width / height !== this.#aspect && height > 0) {
      this.#aspect = width / height;
      part(this.#root, 'stage').style.setProperty('--aspect', String(this.#aspect));
    }
    this.#charts.update(show, time, this.#subject.selected);
    this.#terminal.update(show, time);
    this.#subject.drawn();
  }
}

const sentenceOf = ({ title, details }: Report): Sentence => words.report(title, details[0] ?? []);

/** The stage's bindings do not say which vhost they are in. */
function inVhost(history: Script['history'], sketch: Sketch): Script['history'] {
  const last = history.at(-1);
  const effect = last?.intervention.effect;
  if (!last || !effect || !('binding' in effect) || 'vhost' in effect) return history;
  const { source } = effect.binding;
  const vhost = (sketch.origin && sketch.exchanges.find(({ name }) => name === source)?.vhost) ?? stageVhost(sketch);
  return history.with(-1, { ...last, intervention: { ...last.intervention, effect: { ...effect, vhost } } });
}
