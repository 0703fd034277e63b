// What background actors do, whether their broker is the model or a real one.
import type { ConsumerSpec, Outgoing, PublisherSpec } from '../scenario.ts';
import type { MessageInfo } from '../trace.ts';

export const RECONNECT_AFTER = 1_000;

/** What a publisher sends next. It keeps its keys and its count from one life to the next. */
export class Rota {
  readonly #spec: PublisherSpec;
  #keys: readonly string[];
  #published = 0;

  constructor(spec: PublisherSpec) {
    this.#spec = spec;
    this.#keys = [spec.key].flat();
  }

  get finished(): boolean {
    return this.#published >= (this.#spec.count ?? Number.POSITIVE_INFINITY);
  }

  get key(): string {
    return this.#keys[this.#published % this.#keys.length] ?? '';
  }

  setKey(key: string): void {
    this.#keys = [key];
  }

  next(): { key: string; persistent: boolean; message: Outgoing } {
    const { key } = this;
    const message = this.#spec.message(++this.#published);
    return { key, persistent: message.persistent ?? true, message };
  }

  /** The pause after the message just taken. */
  pause(now: number): number {
    const { every } = this.#spec;
    return typeof every === 'number' ? every : every(now, this.#published);
  }
}

/** When a consumer that takes a message up at `start` has done with it, and what it does then. */
export function workOn(spec: ConsumerSpec, message: () => MessageInfo, redelivered: boolean, start: number) {
  const end = start + (typeof spec.work === 'number' ? spec.work : spec.work(message(), start));
  return { end, fate: spec.settle?.(message(), redelivered) ?? 'ack' };
}
