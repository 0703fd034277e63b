import { bisectLeft, bisectRight } from 'd3-array';
import type { Effect } from '../sim/intervention.ts';
import { element, part, prefersStillness, write } from './dom.ts';
import type { Player } from './player.ts';
import type { Show } from './show.ts';
import { controls } from './words/controls.ts';
import { clockTime } from './words/numbers.ts';

interface Actions {
  /** Resolves once there is a run to move through. */
  ready(): Promise<void>;
  /** How a virtual time reads, if not as the time since the start. */
  clock?(t: number): string;
}

export type Playable = Pick<Show, 'trace' | 'choreography' | 'narration'>;

const NO_FAULTS: Effect['type'][] = ['waited', 'publish-message'];

/** Play, step, scrub and speed. */
export class Transport {
  readonly #player: Player;
  readonly #play: HTMLButtonElement;
  readonly #scrubber: HTMLInputElement;
  readonly #clock: HTMLElement;
  readonly #marks: HTMLElement;
  readonly #reading: (t: number) => string;
  #show: Playable | undefined;
  /** The stage times that Step stops at. */
  #beats: number[] = [];

  constructor(root: Element, player: Player, actions: Actions) {
    this.#player = player;
    this.#play = part(root, 'play');
    this.#scrubber = part(root, 'scrubber');
    this.#clock = part(root, 'clock');
    this.#marks = part(root, 'fault-marks');
    this.#reading = actions.clock ?? clockTime;

    const whenReady = (action: () => void) => (): void => void actions.ready().then(() => this.#show && action());
    this.#play.onclick = whenReady(() => (player.playing ? player.pause() : player.play()));
    part(root, 'back').onclick = whenReady(() => this.#step(-1));
    part(root, 'forward').onclick = whenReady(() => this.#step(1));
    this.#scrubber.oninput = () => player.seek(this.#scrubber.valueAsNumber);
    this.#scrubber.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      this.#step(direction);
    };
    const speed = part<HTMLSelectElement>(root, 'speed');
    speed.onchange = () => {
      player.speed = Number(speed.value);
    };
  }

  update(show: Playable): void {
    if (show !== this.#show) this.#load(show);
    const { time, duration, playing, ended } = this.#player;
    const label = playing ? controls.pause : ended ? controls.replay : controls.play;
    write(this.#play, label);
    const now = this.#reading(show.choreography.virtualTime(time));
    write(this.#clock, now);
    this.#scrubber.valueAsNumber = time;
    this.#scrubber.style.setProperty('--played', String(time / duration));
    if (!playing) this.#scrubber.ariaValueText = now;
  }

  #load(show: Playable): void {
    this.#show = show;
    const { choreography, narration, trace } = show;
    const { times, duration } = choreography;
    const told = [...narration.events, ...narration.console].map(({ event }) => times[event] as number);
    const arrivals = choreography.flights.map(({ end }) => end);
    this.#beats = [...new Set([0, ...told, ...arrivals, duration])].sort((a, b) => a - b);
    // An input keeps fewer digits than a number has, and its end must not fall short.
    this.#scrubber.max = String(Math.ceil(duration));
    const marks = trace.events.flatMap((event, index) => {
      if (event.type !== 'struck' || NO_FAULTS.includes(event.effect.type)) return [];
      const mark = element('span', {}, '×');
      mark.style.left = `${(100 * (times[index] as number)) / duration}%`;
      return [mark];
    });
    this.#marks.replaceChildren(...marks);
  }

  #step(direction: number): void {
    const from = this.#player.destination;
    const beat = this.#beats[direction > 0 ? bisectRight(this.#beats, from) : bisectLeft(this.#beats, from) - 1];
    if (beat === undefined) return;
    if (prefersStillness()) this.#player.seek(beat);
    else this.#player.stepTo(beat);
  }
}
