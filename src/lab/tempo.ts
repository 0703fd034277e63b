/** In real milliseconds. */
const BEAT = { quickest: 100, slowest: 300 };
/** A frame that takes longer than this has missed a refresh of the screen. */
const LATE_FRAME = 25;
/** What each late frame adds to the beat, and how much of that each millisecond on time takes back. */
const BACK_OFF = 100;
const RECOVERY = 0.05;

/** Counts the beats on which a playing stage is drawn. They lengthen while frames come late. */
export class Tempo {
  beats = 0;
  #beat = BEAT.quickest;
  #last: number | undefined;

  /** Is given each frame's time while the run plays, and nothing once it stops. */
  follow(now: number | undefined): void {
    const elapsed = now === undefined ? 0 : now - (this.#last ?? now);
    this.#last = now;
    const change = elapsed > LATE_FRAME ? BACK_OFF : -RECOVERY * elapsed;
    this.#beat = Math.max(BEAT.quickest, Math.min(this.#beat + change, BEAT.slowest));
    this.beats += elapsed / this.#beat;
  }
}
