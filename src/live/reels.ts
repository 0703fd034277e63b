import { type News, type Part, REELS_KEPT } from './feed.ts';

/** A reel is full at this much text, which is about 300 messages from publish to ack. */
const REEL_LENGTH = 600_000;

/** The last stretch of the recording, as the text that pages are sent, and the pages that watch it. */
export class Reels {
  readonly #watchers = new Set<(text: string) => void>();
  #reels: string[][] = [];
  #length = 0;

  get watched(): boolean {
    return this.#watchers.size > 0;
  }

  get full(): boolean {
    return this.#length >= REEL_LENGTH;
  }

  /** Sends what there is, and then all that comes. Returns the way to stop. */
  watch(send: (text: string) => void): () => void {
    for (const text of this.#reels.flat()) send(text);
    this.#watchers.add(send);
    return () => void this.#watchers.delete(send);
  }

  add(part: Part): void {
    const text = this.announce(part);
    if (part.keyframe) this.#reels = [...(part.keyframe.seamless ? this.#reels.slice(1 - REELS_KEPT) : []), []];
    this.#length = part.keyframe ? 0 : this.#length + text.length;
    this.#reels.at(-1)?.push(text);
  }

  /** Tells those who are watching now. */
  announce(news: News): string {
    // A binding's arguments may hold a 64-bit integer.
    const text = JSON.stringify(news, (_, value) => (typeof value === 'bigint' ? String(value) : value));
    for (const send of this.#watchers) send(text);
    return text;
  }

  clear(): void {
    this.#reels = [];
  }
}
