// Loaded when the stage is uncovered.
import type { Debrief } from '../../drills/protocol.ts';
import type { DrillText } from '../../drills/text.ts';
import { Choreography } from '../../stage/choreography.ts';
import type { Scene } from '../../stage/scene.ts';
import { sceneAt } from '../../stage/stage.ts';
import { part, render, write } from '../dom.ts';
import { type Line, linesBefore, narrate } from '../narration.ts';
import { Player } from '../player.ts';
import { offerAsText } from '../stage-text-toggle.ts';
import { StageView } from '../stage-view.ts';
import { type Playable, Transport } from '../transport.ts';
import { timeOfDay } from '../words/dashboard.ts';
import { showStories } from './stories.ts';

const WIDTH = 1000;
/** In the replay's milliseconds. Left for longer, a caption reads as what is happening now. */
const CAPTION_LASTS = 4_000;

/** The incident on the lessons' stage, to be watched and not changed. */
export class Replay {
  readonly #root: Element;
  readonly #text: DrillText;
  readonly #follow: (message: number) => void;
  readonly #player = new Player(
    () => this.#draw(),
    () => {},
  );
  readonly #stage: StageView;
  readonly #transport: Transport;
  readonly #describe: (scene: Scene) => void;
  #run: Playable | undefined;
  #scene: Scene | undefined;
  #speed = 1;

  constructor(root: Element, text: DrillText, follow: (message: number) => void) {
    this.#follow = follow;
    this.#root = root;
    this.#text = text;
    this.#stage = new StageView(
      root,
      { width: WIDTH, text },
      () => {},
      () => this.#draw(),
    );
    this.#describe = offerAsText(root, () => this.#draw());
    this.#transport = new Transport(root, this.#player, { ready: async () => {}, clock: timeOfDay });
    new IntersectionObserver((entries) => this.#player.setVisible(entries.at(-1)?.isIntersecting ?? false)).observe(
      part(root, 'stage'),
    );
  }

  /** Stands at `at` or, if a message is followed, at the start of its story. */
  load(debrief: Debrief, at: number): void {
    const { trace, speed } = debrief;
    const choreography = new Choreography(trace, [], speed);
    const narration = narrate(trace, this.#text.effects);
    const followed = ({ messages }: Line): boolean => messages.includes(trace.large?.follows ?? 0);
    // Of other messages, the trace has only the first in each lane, which would stay in the caption for minutes.
    const events = narration.events.filter((line) => line.messages.length === 0 || followed(line));
    const story = events.filter(followed);
    this.#run = { trace, choreography, narration: { ...narration, events } };
    this.#scene = undefined;
    this.#speed = speed;
    this.#player.duration = choreography.duration;
    this.#player.seek((story[0]?.t ?? at) / speed);
    showStories(this.#root, debrief, story, this.#follow);
  }

  play(): void {
    this.#player.play();
  }

  #draw(): void {
    const run = this.#run;
    if (!run) return;
    const { time, rate } = this.#player;
    const scene = sceneAt(run, time, this.#scene);
    this.#scene = scene;
    this.#stage.draw(run, { time, scene, selected: run.trace.large?.follows }, rate);
    if (!this.#stage.takeTurn(rate)) return;
    this.#describe(scene);
    this.#transport.update(run);
    const { events } = run.narration;
    const line = events[linesBefore(events, scene.played) - 1];
    const latest = line && time - line.t / this.#speed < CAPTION_LASTS ? line : undefined;
    write(part(this.#root, 'caption-time'), latest ? timeOfDay(latest.t) : '');
    part(this.#root, 'caption').replaceChildren(...render(latest?.sentence ?? []));
  }
}
