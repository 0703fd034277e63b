import type { PartName } from '../sandbox/protocol.ts';
import { Runner } from '../sandbox/runner.ts';
import { SupersededError } from '../sandbox/sandbox.ts';
import { spawnInIframe } from '../sandbox/spawn-iframe.ts';
import type { Programs } from '../sim/scenario.ts';
import type { Trace } from '../sim/trace.ts';
import type { Scene } from '../stage/scene.ts';
import type { ChartsPanel } from './charts-panel.ts';
import { part, prefersStillness } from './dom.ts';
import { GoalList } from './goal-list.ts';
import { LabControls } from './lab-controls.ts';
import { DashboardPanel } from './management/dashboard-panel.ts';
import { type LabManifest, manifestOf } from './manifest.ts';
import { Playhouse } from './playhouse.ts';
import { prepareShow, type Script, type Show } from './show.ts';
import { Saved } from './storage.ts';
import { errorReport } from './telling/verdicts.ts';
import type { Terminal } from './terminal/terminal.ts';
import { controls } from './words/controls.ts';
import { plain } from './words/sentence.ts';
import { Workbench } from './workbench.ts';

/** A replayed crash starts this long, on the stage's clock, before the fault. */
const RUN_UP = 2_200;

/** Brings the markup of Lab.astro to life: it adds a lesson's goals, controls and editor to a playhouse. */
export class LabElement extends HTMLElement {
  readonly #manifest: LabManifest = manifestOf(this);
  readonly #saved = new Saved(this.#manifest.lesson, (trouble) => {
    this.#warn(controls.storageTrouble[trouble]);
  });
  readonly #runner = this.#createRunner();
  readonly #house: Playhouse = new Playhouse(this, this.#manifest, {
    ready: () => this.#ready(),
    prepare: (script) => prepareShow(this.#runner, this.#manifest, script),
    claims: ({ kind }) => {
      const owned = kind === 'broker' && this.#manifest.outline.machine;
      if (owned) part(this, 'line').focus();
      return owned;
    },
    drawn: (show, scene) => this.#drawn(show, scene),
    ended: () => this.#ended(),
    warn: (text) => this.#warn(text),
    complain: (error) => this.#complain(error),
  });
  readonly #player = this.#house.player;
  readonly #goals = new GoalList(this, this.#saved, this.#manifest.source.name);
  readonly #chartsOpen = this.#openCharts();
  #charts: ChartsPanel | undefined;
  readonly #dashboard = new DashboardPanel(this);
  readonly #controls = new LabControls(this, this.#manifest, {
    changed: () => void this.#restart(),
    act: (effect) => void this.#house.intervene({ effect }),
  });
  readonly #workbench = this.#manifest.outline.edit.length > 0 ? this.#createWorkbench() : undefined;
  readonly #terminalOpen = this.#openTerminal();
  #terminal: Terminal | undefined;
  #loading: Promise<void> | undefined;
  #performed = false;

  connectedCallback(): void {
    part(this, 'clear-faults').onclick = () => this.#restart();
    part(this, 'to-playground').onclick = () => this.#house.attempt(() => this.#toPlayground());
    // The first run is made a little before the lab scrolls in, so that Play is instant.
    new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && this.#ready(), {
      rootMargin: '400px',
    }).observe(this);
  }

  #createRunner(parts?: PartName[]): Runner {
    const { engine, compiler } = this.#manifest.workers;
    return new Runner({ engine: spawnInIframe(engine, parts), compiler: spawnInIframe(compiler) });
  }

  #createWorkbench(): Workbench {
    // A check makes programs print errors, and must not have to start again for that.
    return new Workbench(this, this.#manifest, this.#saved, this.#createRunner(['check', 'inspect']), {
      settings: () => this.#controls.settings,
      perform: (script, message) => this.#perform(script, message),
      passed: (programs) => this.#passed(programs),
    });
  }

  /** The stage must not go on showing older code fail, and the other goals are met by watching it. */
  async #passed(programs: Programs): Promise<void> {
    for (const [goal, kind] of Object.entries(this.#manifest.outline.goals))
      if (kind === 'check') this.#goals.meet(goal);
    if (this.#house.show?.programs === programs) return;
    this.#house.selected = undefined;
    await this.#house.load({ programs, settings: this.#controls.settings, history: [] }, 0);
    if (!prefersStillness()) this.#player.play();
  }

  async #openCharts(): Promise<void> {
    if (Object.keys(this.#manifest.outline.charts).length > 0)
      this.#charts = new (await import('./charts-panel.ts')).ChartsPanel(this);
  }

  async #openTerminal(): Promise<void> {
    const own = this.#manifest.terminal;
    if (!own) return;
    const { Terminal } = await import('./terminal/terminal.ts');
    this.#terminal = new Terminal(this, this.#manifest, own, {
      player: this.#player,
      show: () => this.#ready().then(() => this.#house.show),
      load: (script, time) => this.#house.load(script, time),
      meet: (goal) => this.#goals.meet(goal),
    });
  }

  /** Makes the first run, if there is none yet. */
  async #ready(): Promise<void> {
    if (this.#house.show) return;
    this.#loading ??= this.#house.attempt(async () => {
      await Promise.all([this.#terminalOpen, this.#chartsOpen]);
      const programs = (await this.#workbench?.programs()) ?? this.#manifest.programs;
      // Run may have been pressed while the saved code was compiling.
      if (this.#performed) return;
      await this.#house.load({ programs, settings: this.#controls.settings, history: [] }, 0);
      if (this.#manifest.showcase && !prefersStillness()) this.#player.play();
    });
    await this.#loading;
    this.#loading = undefined;
  }

  async #perform(script: Script, message?: number): Promise<Trace> {
    this.#performed = true;
    await this.#chartsOpen;
    this.#player.pause();
    const { trace, choreography, plots } = await this.#house.load({ ...script, follow: message }, 0);
    const fault =
      script.history.length > 0 ? trace.events.findIndex((event) => event.type === 'struck' && event.triggered) : -1;
    const logs = trace.events.some(({ type }) => type === 'logged');
    const usual = plots.length > 0 ? 'charts' : this.#manifest.outline.frames ? 'frames' : logs ? 'console' : 'events';
    this.#house.selected = message;
    this.#house.panels.open(message === undefined ? usual : 'message');
    this.#player.seek((choreography.times[fault] ?? 0) - RUN_UP);
    this.#player.play();
    part(this, 'stage').scrollIntoView({ block: 'nearest' });
    return trace;
  }

  /** Runs the stage's programs afresh, with no faults, under the controls as they now stand. */
  async #restart(): Promise<void> {
    const { settings } = this.#controls;
    await this.#ready();
    const show = this.#house.show;
    if (!show) return;
    await this.#house.attempt(async () => {
      this.#house.selected = undefined;
      const { time } = this.#player;
      const { trace } = await this.#house.load({ ...show, settings, history: [] }, 0);
      // A control that only asks a question leaves the run as it was, and so the playhead too.
      if (JSON.stringify(trace) === JSON.stringify(show.trace)) this.#player.seek(time);
      if (!this.#player.ended) this.#player.play();
    });
  }

  async #toPlayground(): Promise<void> {
    const { openInPlayground } = await import('./playground/hand-over.ts');
    const [{ lesson, source }, { show }] = [this.#manifest, this.#house];
    await openInPlayground(part(this, 'to-playground').dataset.page as string, {
      origin: { lesson, lab: source.name, settings: this.#controls.settings },
      files: this.#workbench?.files ?? {},
      history: show && !show.demonstration ? show.history : [],
    });
  }

  #ended(): void {
    if (this.#house.show?.history.length === 0) this.#workbench?.playedToEnd(this.#house.show.programs);
  }

  #drawn(show: Show, scene: Scene): void {
    const { time } = this.#player;
    this.#charts?.update(show, show.choreography.virtualTime(time));
    this.#dashboard.update(show, show.choreography.virtualTime(time));
    this.#controls.update(show, scene.played);
    this.#workbench?.showFault(show.programs, scene.struckAt);
    this.#terminal?.update(show, time);
    if (!show.demonstration) this.#goals.update(show.chances, scene.played, this.#house.selected);
  }

  #complain(error: unknown): void {
    if (this.#workbench) this.#workbench.complain(error);
    else if (!(error instanceof SupersededError)) {
      const { title, details } = errorReport(error);
      this.#warn(`${plain(title)}: ${plain(details[0] ?? [])}`);
    }
  }

  #warn(text: string): void {
    Object.assign(part(this, 'warning'), { hidden: false, textContent: text });
  }
}
