import type { Sight } from '../../drills/evidence.ts';
import { Incident } from '../../drills/incident.ts';
import type { DrillApi, Refusal } from '../../drills/protocol.ts';
import { Sandbox, SupersededError } from '../../sandbox/sandbox.ts';
import { spawnInIframe } from '../../sandbox/spawn-iframe.ts';
import type { Operation } from '../../sim/effects/drill.ts';
import { element, part, prefersStillness, render } from '../dom.ts';
import { onOffer } from '../terminal/offers.ts';
import { timeOfDay } from '../words/dashboard.ts';
import { refusalText } from '../words/drill.ts';
import { Clock } from './clock.ts';
import { Curtain } from './curtain.ts';
import type { Desk } from './desk.ts';
import { Diagnosis } from './diagnosis.ts';
import { filesOf } from './env-file.ts';
import { Evidence } from './evidence.ts';
import { Guide } from './guide.ts';
import type { Case, DrillManifest } from './manifest.ts';
import { actionName } from './notes.ts';
import { Pager } from './pager.ts';
import { Services } from './services.ts';
import { Trouble } from './trouble.ts';
import type { Work } from './work.ts';

interface Keeper {
  /** Reproduces the incident. */
  link: string;
  keep(): void;
  solved(): void;
}

/** One incident on the page. It opens it, and connects the parts that show and change it. */
export class Shift {
  readonly #root: HTMLElement;
  readonly #work: Work;
  readonly #keeper: Keeper;
  readonly #url: string;
  readonly #worker: Sandbox<DrillApi>;
  readonly #trouble: Trouble;
  #incident: Incident | undefined;
  #clock: Clock | undefined;
  #views: { update(): void }[] = [];
  #attempts = 0;
  #hasParsers: boolean;

  constructor(root: HTMLElement, { worker, cases }: DrillManifest, work: Work, keeper: Keeper) {
    this.#root = root;
    this.#work = work;
    this.#keeper = keeper;
    this.#url = cases[work.drill] as string;
    this.#hasParsers = work.file.interventions.some(
      ({ effect }) => effect.type === 'patch' || effect.type === 'deploy',
    );
    this.#worker = new Sandbox(spawnInIframe(worker, this.#hasParsers ? ['parsers'] : []));
    this.#worker.start();
    this.#trouble = new Trouble(root, work, () => void this.#attempt(() => this.#takeBack()));
    void this.#attempt(() => this.#open());
  }

  close(): void {
    this.#clock?.pause();
    this.#incident?.close();
    this.#worker.close();
  }

  async #open(): Promise<void> {
    if (this.#clock) return;
    const work = this.#work;
    const fresh = work.file.now === undefined;
    const response = await fetch(this.#url);
    if (!response.ok) throw new Error(`${this.#url} answered ${response.status}`);
    const { source, ...about }: Case = await response.json();
    if (!this.#root.isConnected) return;
    const incident = new Incident(this.#worker, source, work.file);
    this.#incident = incident;
    await incident.open();

    const root = this.#root;
    const desk: Desk = {
      ...about,
      incident,
      work,
      attempt: (action) => this.#attempt(action),
      operate: (operation) => this.#operate(desk, operation),
      expectDeploy: () => this.#loadParsers(incident),
      changed: () => this.#changed(),
      goTo: (sight: Sight) => evidence.goTo(sight),
    };
    const clock = new Clock(root, desk);
    const evidence = new Evidence(root, desk);
    const curtain = new Curtain(root, desk, { ...this.#keeper, pause: () => clock.pause() });
    const parts = [Pager, Services, Guide, Diagnosis].map((View) => new View(root, desk));
    this.#clock = clock;
    this.#views = [clock, evidence, curtain, ...parts];
    onOffer(root, '', (line) => evidence.goTo({ at: 'terminal', line }));
    for (const waiting of root.querySelectorAll<HTMLElement>('[inert]:not([data-still])')) waiting.inert = false;
    root.dataset.ready = '';
    // Someone who comes back finds it as they left it.
    if (fresh && !prefersStillness()) clock.run();
  }

  #loadParsers(incident: Incident): void {
    if (this.#hasParsers) return;
    this.#hasParsers = true;
    void this.#attempt(() => incident.loadParsers());
  }

  async #takeBack(): Promise<void> {
    const [work, incident] = [this.#work, this.#incident];
    const undone = work.file.interventions.at(-1)?.effect;
    await incident?.takeBack();
    work.staged = work.staged.filter((place) => place < work.file.interventions.length);
    if (undone?.type === 'deploy') {
      // The edit goes back to the editor, to be mended.
      const { service, files, env = {} } = undone;
      const base = incident?.status.services.find(({ name }) => name === service)?.releases.at(-1)?.version ?? 0;
      work.drafts[service] ??= { base, files: filesOf({ files, env }) };
    }
    part(this.#root, 'outcome').replaceChildren();
    await this.#open();
  }

  async #attempt<Value>(action: () => Promise<Value>): Promise<Value | undefined> {
    this.#root.dataset.attempts = String(++this.#attempts);
    try {
      return await action();
    } catch (error) {
      if (error instanceof SupersededError) return undefined;
      this.#clock?.pause();
      this.#trouble.failed(error, () => void this.#attempt(action));
      return undefined;
    } finally {
      this.#changed();
      this.#root.dataset.attempts = String(--this.#attempts);
    }
  }

  #operate(desk: Desk, operation: Operation): Promise<Refusal | 'done' | undefined> {
    return this.#attempt(async () => {
      const refusal = await desk.incident.operate(operation);
      const outcome = part(this.#root, 'outcome');
      outcome.className = refusal ? 'bad' : 'good';
      const said = refusal ? refusalText(refusal) : actionName(desk, operation);
      outcome.replaceChildren(element('time', {}, timeOfDay(desk.incident.status.now)), ' ', ...render(said));
      outcome.scrollIntoView({ block: 'nearest' });
      return refusal ?? 'done';
    });
  }

  #changed(): void {
    // An answer that comes after starting over must not be saved over the new work.
    if (!this.#root.isConnected) return;
    this.#keeper.keep();
    this.#trouble.update(this.#incident?.status?.stopped);
    for (const view of this.#views) view.update();
  }
}
