import { encodeField } from './text.ts';

const FIRST_SIZE = 512;
const KEPT_SIZE = 256 * 1024;

/** A buffer that grows as big-endian values are added. */
export class Writer {
  bytes: Uint8Array;
  length = 0;

  constructor(room = FIRST_SIZE) {
    this.bytes = new Uint8Array(room);
  }

  /** Makes room for `length` more bytes and gives their position. It may replace `bytes`. */
  reserve(length: number): number {
    const start = this.length;
    this.length += length;
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(Math.max(this.length, this.bytes.length * 2));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return start;
  }

  unsigned(length: number, value: number): void {
    this.overwrite(this.reserve(length), length, value);
  }

  overwrite(position: number, length: number, value: number): void {
    let rest = value;
    for (let i = position + length - 1; i >= position; i--) {
      this.bytes[i] = rest;
      rest = Math.floor(rest / 256);
    }
  }

  view(length: number): DataView {
    const start = this.reserve(length);
    return new DataView(this.bytes.buffer, start, length);
  }

  append(source: Uint8Array, start = 0, end = source.length): void {
    const position = this.reserve(end - start);
    copyBytes(source, start, end, this.bytes, position);
  }

  /** Fills in the 32-bit length that was reserved at `position`. */
  endSection(position: number): void {
    this.overwrite(position, 4, this.length - position - 4);
  }

  text(lengthSize: 1 | 4, value: string): void {
    const bytes = encodeField(value);
    const size = bytes.length;
    if (lengthSize === 1 && size > 255) throw new RangeError(`A short string holds 255 bytes, not ${size}.`);
    this.unsigned(lengthSize, size);
    this.append(bytes);
  }

  /** Forgets the first `count` bytes. A buffer that grew for one large message is let go. */
  discard(count: number): void {
    if (this.bytes.length > KEPT_SIZE && count === this.length) this.bytes = new Uint8Array(FIRST_SIZE);
    else if (count > 0) this.bytes.copyWithin(0, count, this.length);
    this.length -= count;
  }

  take(copy?: (bytes: Uint8Array) => Uint8Array): Uint8Array {
    const written = copy?.(this.bytes.subarray(0, this.length)) ?? this.bytes.slice(0, this.length);
    this.discard(this.length);
    return written;
  }
}

export function copyBytes(source: Uint8Array, start: number, end: number, target: Uint8Array, position: number): void {
  // A subarray is an allocation, which costs more than a short loop.
  if (end - start > 48) target.set(source.subarray(start, end), position);
  else for (let i = start; i < end; i++) target[position + i - start] = source[i] as number;
}
