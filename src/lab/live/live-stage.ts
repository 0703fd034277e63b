import { DEFAULT_CONFIG } from '../../../broker/index.ts';
import type { News, Present } from '../../live/feed.ts';
import type { Target } from '../../stage/frame.ts';
import { part, write } from '../dom.ts';
import { FaultMenu } from '../fault-menu.ts';
import { Panels } from '../panels.ts';
import { offerAsText } from '../stage-text-toggle.ts';
import { StageView } from '../stage-view.ts';
import { Transport } from '../transport.ts';
import { live } from '../words/live.ts';
import { stageWords } from '../words/stage.ts';
import { Archive } from './archive.ts';
import { Heading } from './heading.ts';
import { faultOf, faultsFor } from './live-faults.ts';
import { LivePlayer } from './live-player.ts';
import { LiveScene } from './live-scene.ts';
import { carryOver, type LiveShow, showOf } from './live-show.ts';

const WIDTH = 1_280;
/** The show is made again for what has come at most this often, in milliseconds. */
const REFRESH_EVERY = 250;
/** The stage plays faster when it is further behind than this, on its own clock. */
const MOST_BEHIND = { followed: 4_000, counted: 600 };
/** Someone who opens the page after their client has run sees this much of it played. */
const RECAP = 12_000;

/** Shows what a broker on this machine is doing now, and lets the reader look back. */
export class LiveStage {
  readonly #root: Element;
  readonly #archive = new Archive();
  readonly #player = new LivePlayer(
    () => this.#draw(),
    () => {},
  );
  readonly #heading: Heading;
  readonly #panels: Panels;
  readonly #menu: FaultMenu;
  readonly #stage: StageView;
  readonly #describe: ReturnType<typeof offerAsText>;
  readonly #transport: Transport;
  #present: Present | undefined;
  #show: LiveShow | undefined;
  /** The panels keep their rows and their scrolling for as long as they are given the same object. */
  #told: LiveShow | undefined;
  #scene: LiveScene | undefined;
  #selected: number | undefined;
  #stale = false;

  constructor(root: Element) {
    this.#root = root;
    const usual = stageWords();
    const words = { ...usual, status: { ...usual.status, ...live.status } };
    this.#heading = new Heading(root, () => this.#refresh());
    this.#panels = new Panels(root, (message) => void this.#pick({ kind: 'message', message }));
    this.#menu = new FaultMenu(root, (target) => this.#present && faultsFor(target, this.#present));
    this.#stage = new StageView(
      root,
      { width: WIDTH, text: { units: {} }, words },
      (target) => void this.#pick(target),
      () => this.#draw(),
    );
    this.#describe = offerAsText(root, () => this.#draw());
    this.#transport = new Transport(root, this.#player, { ready: async () => {} });
    this.#player.setVisible(true);
    part(root, 'go-live').onclick = () => this.#refresh('now');
    part(root, 'clear').onclick = () => this.#post('/clear');

    const feed = new EventSource('/feed');
    feed.onopen = () => {
      this.#archive.clear();
      this.#heading.warn(undefined);
    };
    feed.onerror = () => this.#heading.warn(live.gone);
    feed.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    setInterval(() => this.#stale && this.#player.live && !document.hidden && this.#refresh(), REFRESH_EVERY);
  }

  #hear(news: News): void {
    if ('present' in news) {
      this.#present = news.present;
      this.#heading.showPresent(news.present);
    } else this.#archive.add(news);
    this.#stale = true;
  }

  #refresh(from?: 'now'): void {
    const vhost = this.#heading.vhostToShow(this.#archive.busiest);
    const old = this.#show;
    const show = showOf(this.#archive.traceOf(vhost, DEFAULT_CONFIG.nodes[0] as string));
    const { trace, choreography } = show;
    const kept = old && carryOver(this.#player.time, old, show);
    const end = choreography.duration;
    const sameStart = this.#told && kept !== undefined && old?.trace.events[0] === trace.events[0];
    this.#told = Object.assign(sameStart ? (this.#told as LiveShow) : {}, show);
    this.#show = show;
    this.#stale = false;
    this.#player.extend(end, from ? end : (kept ?? end - RECAP));
  }

  async #pick(target: Target): Promise<void> {
    if (target.kind === 'message') {
      this.#selected = target.message;
      this.#draw();
      this.#panels.open('message');
      return;
    }
    const deed = this.#scene && (await this.#menu.ask(target, this.#scene));
    if (deed && this.#present) await this.#post('/fault', faultOf(deed, this.#heading.vhost, this.#present));
  }

  async #post(path: string, body?: object): Promise<void> {
    if (!this.#player.live) this.#refresh('now');
    const response = await fetch(path, { method: 'POST', body: JSON.stringify(body) }).catch(() => undefined);
    this.#heading.warn(response?.ok ? undefined : response ? live.missed : live.gone);
  }

  #draw(): void {
    const [show, player, selected] = [this.#show, this.#player, this.#selected];
    if (!show || !this.#told) return;
    const { time } = player;
    const count = show.choreography.eventsBy(time);
    if (this.#scene?.trace !== show.trace || this.#scene.played > count) this.#scene = new LiveScene(show.trace);
    const scene = this.#scene;
    scene.playTo(count);
    const behind = player.live ? (player.duration - time) / MOST_BEHIND[show.trace.large ? 'counted' : 'followed'] : 0;
    player.speed = Number(part<HTMLSelectElement>(this.#root, 'speed').value) * Math.max(1, behind);

    const lit = show.spotlight.at(count);
    if (this.#heading.showScene(show.trace, count, lit)) {
      this.#stage.draw({ ...show, trace: lit.trace }, { time, scene, selected });
      this.#describe({ trace: lit.trace, bindings: scene.bindings });
    }
    this.#transport.update(show);
    this.#panels.update(this.#told, count, show.trace.large ? undefined : selected, player.playing);
    const goLive = part(this.#root, 'go-live');
    goLive.classList.toggle('on', player.live);
    write(goLive, player.live ? live.isLive : live.goLive);
  }
}
