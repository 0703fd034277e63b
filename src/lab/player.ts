/** A frame that comes later than this, as after a hidden tab, moves the playhead no further. */
const LONGEST_FRAME = 100;
/** A step is played, quickly, so that the eye can follow it. */
const STEP_SPEED = 3;

/** Moves the playhead along the stage's clock. It asks for frames only while it is moving and on screen. */
export class Player {
  time = 0;
  duration = 0;
  speed = 1;
  /** Starts again on reaching the end. */
  loops = false;
  readonly #onChange: () => void;
  readonly #onEnd: () => void;
  #playing = false;
  #stepTarget: number | undefined;
  #visible = false;
  #frame: number | undefined;
  #lastFrameAt: number | undefined;

  constructor(onChange: () => void, onEnd: () => void) {
    this.#onChange = onChange;
    this.#onEnd = onEnd;
  }

  get playing(): boolean {
    return this.#playing;
  }

  /** Its speed while it plays on screen, and otherwise 0. */
  get rate(): number {
    return this.#playing && this.#visible ? this.speed : 0;
  }

  get ended(): boolean {
    return this.duration > 0 && this.time >= this.duration;
  }

  /** Where the playhead will be once a step in progress is over. */
  get destination(): number {
    return this.#stepTarget ?? this.time;
  }

  setVisible(visible: boolean): void {
    this.#visible = visible;
    this.#schedule();
    if (this.#playing) this.#onChange();
  }

  play(): void {
    if (this.ended) this.time = 0;
    this.#set(true);
  }

  pause(): void {
    this.#set(false);
  }

  seek(time: number): void {
    this.time = Math.min(Math.max(time, 0), this.duration);
    this.#set(false);
    if (this.ended) this.#onEnd();
  }

  stepTo(time: number): void {
    this.time = this.destination;
    this.#set(false, time);
  }

  #set(playing: boolean, stepTarget?: number): void {
    this.#playing = playing;
    this.#stepTarget = stepTarget;
    this.#schedule();
    this.#onChange();
  }

  #schedule(): void {
    if (this.#visible && (this.#playing || this.#stepTarget !== undefined)) {
      this.#frame ??= requestAnimationFrame((now) => this.#advance(now));
      return;
    }
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.#lastFrameAt = undefined;
  }

  #advance(now: number): void {
    const elapsed = Math.min(now - (this.#lastFrameAt ?? now), LONGEST_FRAME);
    this.#lastFrameAt = now;
    this.#frame = undefined;
    const target = this.#stepTarget ?? this.duration;
    const stride = elapsed * (this.#playing ? this.speed : STEP_SPEED);
    if (Math.abs(target - this.time) <= stride) {
      const again = this.loops && this.#playing;
      this.seek(target);
      if (again) this.play();
      return;
    }
    this.time += Math.sign(target - this.time) * stride;
    this.#schedule();
    this.#onChange();
  }
}
