import { Buffer } from 'buffer';
import { running } from './runtime.ts';

/** The polyfill makes each Buffer by changing an array's prototype, which costs more than the frame that it holds. */
class QuickBuffer extends Uint8Array {}
Object.setPrototypeOf(QuickBuffer.prototype, Buffer.prototype);
QuickBuffer.prototype.constructor = Buffer;

/** As in Node, a process cuts its small buffers from a larger one: an array for each would burden the collector. */
const SLAB = 16_384;
const createPool = () => ({ slab: new ArrayBuffer(SLAB), used: 0 });

function allocate(size: number): Buffer {
  const pool = size <= SLAB / 4 ? running()?.own(createPool) : undefined;
  if (!pool) return new QuickBuffer(size) as unknown as Buffer;
  if (pool.used + size > SLAB) Object.assign(pool, createPool());
  const buffer = new QuickBuffer(pool.slab, pool.used, size);
  // Wider typed arrays need their start aligned.
  pool.used += (size + 7) & ~7;
  return buffer as unknown as Buffer;
}

export function copyToBuffer(bytes: Uint8Array): Buffer {
  const buffer = allocate(bytes.length);
  buffer.set(bytes);
  return buffer;
}

/** Makes the polyfill print as Node's Buffer does, and quick at what amqplib does for every frame. */
export function tuneBuffer(): void {
  const { alloc } = Buffer;
  const isSize = (size: unknown): size is number => Number.isInteger(size) && (size as number) >= 0;
  const quickly = (size: number, ...fill: never[]): Buffer =>
    isSize(size) && fill.length === 0 ? allocate(size) : alloc(size, ...fill);
  Object.assign(Buffer, { alloc: quickly, allocUnsafe: quickly });
  Object.defineProperty(Buffer, Symbol.species, { value: QuickBuffer });
  Buffer.prototype.slice = Buffer.prototype.subarray;
  Object.defineProperty(Buffer, 'name', { value: 'Buffer' });
  Reflect.set(Buffer.prototype, Symbol.for('nodejs.util.inspect.custom'), Reflect.get(Buffer.prototype, 'inspect'));
}
