import type { Target } from '../stage/frame.ts';
import type { Scene } from '../stage/scene.ts';
import { sceneAt } from '../stage/stage.ts';
import { part, prefersStillness } from './dom.ts';
import type { Deed, FaultMenu } from './fault-menu.ts';
import type { LabManifest } from './manifest.ts';
import { MessageFinder } from './message-finder.ts';
import { Panels } from './panels.ts';
import { Player } from './player.ts';
import { rewriteHistory, type Script, type Show } from './show.ts';
import { offerAsText } from './stage-text-toggle.ts';
import { StageView } from './stage-view.ts';
import { stoppedReport } from './telling/verdicts.ts';
import { Transport } from './transport.ts';
import { plain } from './words/sentence.ts';

/** What a lab and the playground each do in their own way. */
export interface Management {
  /** Makes the first run, if there is none yet. */
  ready(): Promise<void>;
  prepare(script: Script): Promise<Show>;
  /** Whether a click on the stage has been dealt with, so that no fault is offered. */
  claims(target: Target): boolean;
  drawn(show: Show, scene: Scene): void;
  ended?(): void;
  warn(text: string): void;
  complain(error: unknown): void;
}

/** Holds the current run, and connects the stage, the timeline, the stories and the faults. */
export class Playhouse {
  readonly player = new Player(
    () => this.#draw(),
    () => this.#management.ended?.(),
  );
  readonly panels: Panels;
  show: Show | undefined;
  /** The message whose story is open. */
  selected: number | undefined;
  readonly #root: HTMLElement;
  readonly #showcase: boolean;
  readonly #management: Management;
  readonly #finder: MessageFinder;
  readonly #stage: StageView;
  readonly #transport: Transport;
  readonly #describe: (scene: Scene) => void;
  #menu: FaultMenu | undefined;
  #scene: Scene | undefined;
  #pending: Promise<Show> | undefined;

  constructor(root: HTMLElement, manifest: Pick<LabManifest, 'width' | 'text' | 'showcase'>, management: Management) {
    this.#root = root;
    this.#showcase = manifest.showcase;
    this.#management = management;
    this.panels = new Panels(root, (message) => void this.#follow(message));
    this.#finder = new MessageFinder(root, (message) => void this.#find(message));
    this.#stage = new StageView(
      root,
      manifest,
      (target) => management.claims(target) || void this.pick(target),
      () => this.#draw(),
    );
    this.#describe = offerAsText(root, () => void management.ready().then(() => this.#draw()));
    this.#transport = new Transport(root, this.player, management);
    new IntersectionObserver((entries) => this.player.setVisible(entries.at(-1)?.isIntersecting ?? false)).observe(
      root,
    );
  }

  async load(script: Script, time: number): Promise<Show> {
    const { classList, dataset } = this.#root;
    const pending = this.#prepare(script);
    this.#pending = pending;
    classList.toggle('computing', this.show !== undefined);
    const show = await pending.finally(() => this.#pending === pending && classList.remove('computing'));
    this.show = show;
    this.#finder.update(show.trace);
    part(this.#root, 'clear-faults').hidden = script.history.length === 0;
    this.player.duration = show.choreography.duration;
    this.player.loops = this.#showcase && script.history.length === 0;
    this.player.seek(time);
    dataset.ready = '';
    return show;
  }

  /** Opens a message's story, or offers the faults that fit anything else. */
  async pick(target: Target): Promise<void> {
    if (target.kind === 'message') return this.#follow(target.message);
    const [{ FaultMenu }] = await Promise.all([import('./fault-menu.ts'), this.#management.ready()]);
    this.#menu ??= new FaultMenu(this.#root);
    const [show, scene, player] = [this.show, this.#scene, this.player];
    if (!show || !scene) return;
    const wasPlaying = player.playing;
    player.pause();
    const deed = await this.#menu.ask(target, scene);
    if (deed) await this.intervene(deed);
    else if (wasPlaying && show === this.show) player.play();
  }

  async intervene(deed: Deed): Promise<void> {
    await this.#management.ready();
    const [show, { time }] = [this.show, this.player];
    if (!show) return;
    await this.attempt(async () => {
      const { trace } = await this.load({ ...show, history: rewriteHistory(show, time, deed) }, time);
      if (trace.stopped) this.#management.warn(plain(stoppedReport(trace.stopped).details.flat()));
      this.player.play();
    });
  }

  async attempt(action: () => Promise<unknown>): Promise<void> {
    await action().catch((error) => this.#management.complain(error));
  }

  async #prepare(script: Script): Promise<Show> {
    const show = await this.#management.prepare(script);
    await this.#stage.prepare(show.trace);
    return show;
  }

  async #follow(message: number): Promise<void> {
    this.selected = message;
    this.#draw();
    this.panels.open('message');
    part(this.#root, 'panel').scrollIntoView({ block: 'nearest', behavior: prefersStillness() ? 'instant' : 'smooth' });
    const { show } = this;
    // A large run has only the story that it was asked to keep.
    if (show?.trace.large && show.follow !== message) {
      this.player.pause();
      await this.attempt(() => this.load({ ...show, follow: message }, this.player.time));
    }
  }

  /** Opens a message's story, and moves on to its end if that is still to come. */
  async #find(message: number): Promise<void> {
    await this.#follow(message);
    if (this.show?.follow !== message) return;
    const last = this.show.narration.events.findLast(({ messages }) => messages.includes(message));
    this.player.seek(Math.max(this.player.time, this.show.choreography.times[last?.event ?? 0] ?? 0));
  }

  #draw(): void {
    const { show, selected } = this;
    if (!show) return;
    const { time, playing, rate } = this.player;
    const scene = sceneAt(show, time, this.#scene);
    this.#scene = scene;
    this.#stage.draw(show, { time, scene, selected }, rate);
    if (!this.#stage.takeTurn(rate)) return;
    this.#describe(scene);
    this.#transport.update(show);
    this.panels.update(show, scene.played, selected, playing);
    this.#management.drawn(show, scene);
  }
}
