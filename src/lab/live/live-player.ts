import { Player } from '../player.ts';

/** A player whose run is still growing. At the end it waits for more, and from then on it keeps up. */
export class LivePlayer extends Player {
  /** Whether it is keeping up with the broker, rather than paused or playing the past. */
  live = true;

  override get playing(): boolean {
    return this.live || super.playing;
  }

  override get ended(): boolean {
    return false;
  }

  override pause(): void {
    this.live = false;
    super.pause();
  }

  override seek(time: number): void {
    this.live = this.playing && time >= this.duration;
    super.seek(time);
  }

  override stepTo(time: number): void {
    this.live = false;
    super.stepTo(time);
  }

  /** Goes on, live, from a moment of a longer run. */
  extend(duration: number, time: number): void {
    this.duration = duration;
    this.time = Math.min(Math.max(0, time), duration);
    this.live = true;
    this.play();
  }
}
