import { write } from './dom.ts';
import type { Line } from './narration.ts';
import { controls } from './words/controls.ts';
import { plain } from './words/sentence.ts';

/** While a run plays, a screen reader is told of at most one event in this long. */
const QUIET_FOR = 2_500;

/** Tells a screen reader where a step or a scrub has come to and, while a run plays, only what goes wrong. */
export class Announcer {
  readonly #region: Element;
  #lastAt = -QUIET_FOR;

  constructor(region: Element) {
    this.#region = region;
  }

  /** `lines` end at the playhead. While the run plays, they are those that it has just passed. */
  tell(lines: Line[], playing: boolean, now: number): void {
    const line = lines.findLast(({ tone }) => !playing || tone === 'bad');
    if (!line || (playing && now - this.#lastAt < QUIET_FOR)) return;
    this.#lastAt = now;
    const [message] = line.messages;
    write(this.#region, (message === undefined ? '' : `${controls.message(message)}: `) + plain(line.sentence));
  }
}
