// The little of node:stream that amqplib uses. The whole of it would be a sixth of the engine, and slow every frame.
// tests/sim/streams.test.ts holds these to Node's own.
import { EventEmitter } from 'events';

type NextTick = (callback: () => void) => void;

/** A stream that is only ever read with `read`, after a 'readable' event. */
export class Readable extends EventEmitter {
  destroyed = false;
  protected readonly nextTick: NextTick;
  readonly #highWaterMark: number;
  #chunks: Uint8Array[] = [];
  #taken = 0;
  #wanted = true;
  #announced = false;
  #ended = false;
  #endDue = false;

  constructor(nextTick: NextTick, highWaterMark = Number.POSITIVE_INFINITY) {
    super();
    this.nextTick = nextTick;
    this.#highWaterMark = highWaterMark;
  }

  get readableLength(): number {
    return this.#chunks.length - this.#taken;
  }

  /** `null` ends the stream. */
  push(chunk: Uint8Array | null): void {
    if (this.#ended) return;
    if (chunk) {
      this.#chunks.push(chunk);
      if (this.#wanted) this.#announce();
    } else {
      this.#ended = true;
      this.#tell();
    }
  }

  read(): Uint8Array | null {
    this.#announced = false;
    const chunk = this.readableLength > 0 ? (this.#chunks[this.#taken++] as Uint8Array) : null;
    if (this.#taken >= this.readableLength) {
      this.#chunks = this.#chunks.slice(this.#taken);
      this.#taken = 0;
    }
    if (this.readableLength > 0) return chunk;
    this.#wanted = true;
    if (this.#ended && !this.#endDue) {
      this.#endDue = true;
      this.nextTick(() => this.destroyed || this.emit('end'));
    }
    return chunk;
  }

  #announce(): void {
    this.#wanted = false;
    if (this.#announced) return;
    this.#announced = true;
    this.nextTick(() => this.#tell());
  }

  #tell(): void {
    if (!this.destroyed && (this.readableLength > 0 || this.#ended)) {
      this.emit('readable');
      this.#announced = false;
    }
    this.#wanted = this.readableLength <= this.#highWaterMark;
  }
}

/** In object mode. Each of its two sides holds `highWaterMark` chunks before `write` asks for a pause. */
export class PassThrough extends Readable {
  readonly #highWaterMark: number;
  /** What has been written and has not yet passed to the readable side. */
  readonly #waiting = new Readable(() => {});
  /** The last chunk to pass filled the readable side, so its write is not yet done. */
  #stalled = false;
  #needsDrain = false;
  #ending = false;

  constructor(nextTick: NextTick, highWaterMark: number) {
    super(nextTick, highWaterMark);
    this.#highWaterMark = highWaterMark;
  }

  get writableLength(): number {
    return this.#waiting.readableLength + Number(this.#stalled);
  }

  write(chunk: Uint8Array): boolean {
    if (this.#stalled) this.#waiting.push(chunk);
    else this.#pass(chunk);
    const hasRoom = this.writableLength < this.#highWaterMark;
    this.#needsDrain ||= !hasRoom;
    return hasRoom;
  }

  end(): void {
    this.#ending = true;
    if (!this.#stalled) this.push(null);
  }

  override read(): Uint8Array | null {
    if (this.#stalled && this.readableLength <= this.#highWaterMark) {
      this.#stalled = false;
      const next = this.#waiting.read();
      if (next) this.#pass(next);
      else if (this.#ending) this.nextTick(() => this.push(null));
      else if (this.#needsDrain) {
        this.#needsDrain = false;
        this.emit('drain');
      }
    }
    return super.read();
  }

  #pass(chunk: Uint8Array): void {
    this.push(chunk);
    this.#stalled = this.readableLength >= this.#highWaterMark;
  }
}
