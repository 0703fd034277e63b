import { Content } from './content.ts';
import { AmqpError } from './errors.ts';
import { BASIC_CLASS, BODY_FRAME, HEADER_FRAME, METHOD_FRAME } from './frames.ts';
import { readMethod } from './method-codec.ts';
import { carriesContent, type Method } from './methods.ts';
import { type Properties, readProperties } from './properties.ts';
import type { Reader } from './reader.ts';
import { copyBytes } from './writer.ts';

/** Small messages share buffers that grow to this size, since a buffer of its own costs each some 200 bytes. */
const SLAB_SIZE = 8192;
/** How many messages of the largest size may be half-sent at once on one connection. */
const UNFINISHED_MESSAGES = 4;

interface Unfinished {
  method: Method;
  /** Set by the header frame, except for a message that is too large to keep. */
  content: Content | undefined;
  bytes: Uint8Array;
  position: number;
  /** Body bytes still to come; -1 before the header frame. */
  missing: number;
}

type Deliver = (channel: number, method: Method, content?: Content) => void;

/** Joins method, header and body frames into commands. Channels may interleave theirs. */
export class Assembler {
  readonly #deliver: Deliver;
  readonly #maxMessageSize: number;
  readonly #unfinished = new Map<number, Unfinished | undefined>();
  #reserved = 0;
  #slab = new Uint8Array(0);
  #slabUsed = 0;

  constructor(maxMessageSize: number, deliver: Deliver) {
    this.#maxMessageSize = maxMessageSize;
    this.#deliver = deliver;
  }

  add(type: number, channel: number, payload: Reader): void {
    const command = this.#unfinished.get(channel);
    if (!command) {
      if (type !== METHOD_FRAME) throw unexpected('expected method frame, got non method frame instead');
      this.#begin(channel, readMethod(payload));
    } else if (command.missing < 0) {
      const problem = `expected content header for class ${BASIC_CLASS}, got non content header frame instead`;
      if (type !== HEADER_FRAME) throw unexpected(problem, command);
      this.#addHeader(channel, command, payload);
    } else {
      if (type !== BODY_FRAME) throw unexpected('expected content body, got non content body frame instead', command);
      this.#addBody(channel, command, payload);
    }
  }

  #begin(channel: number, method: Method): void {
    if (channel === 0 || !carriesContent(method)) this.#deliver(channel, method);
    else this.#unfinished.set(channel, { method, content: undefined, bytes: this.#slab, position: 0, missing: -1 });
  }

  #addHeader(channel: number, command: Unfinished, payload: Reader): void {
    const classId = payload.unsigned(2);
    if (classId !== BASIC_CLASS) {
      throw unexpected(
        `expected content header for class ${BASIC_CLASS}, got one for class ${classId} instead`,
        command,
      );
    }
    payload.skip(2);
    command.missing = payload.unsigned(8);
    const { bytes, position, end } = payload;
    const properties = readProperties(payload);
    if (command.missing > this.#maxMessageSize) {
      // The size alone is enough for the channel to refuse it, so that happens now and the body is skipped.
      this.#deliver(channel, command.method, new Content(properties, new Uint8Array(0), 0, 0, command.missing));
      return;
    }
    copyBytes(bytes, position, end, ...this.#allocate(command, properties, end - position));
    if (command.missing === 0) this.#finish(channel, command);
  }

  /** Finds room for the whole message, and gives the place for its encoded properties. */
  #allocate(command: Unfinished, properties: Properties, propertiesSize: number): [Uint8Array, number] {
    const size = propertiesSize + command.missing;
    this.#reserved += size;
    if (this.#reserved > UNFINISHED_MESSAGES * this.#maxMessageSize + SLAB_SIZE) {
      throw new AmqpError('RESOURCE_ERROR', `unfinished messages add up to ${this.#reserved} bytes`);
    }
    const shared = size <= SLAB_SIZE / 8;
    if (shared && this.#slabUsed + size > this.#slab.length) {
      this.#slab = new Uint8Array(Math.min(SLAB_SIZE, 2 * this.#slab.length + size));
      this.#slabUsed = 0;
    }
    const start = shared ? this.#slabUsed : 0;
    if (shared) this.#slabUsed += size;
    command.bytes = shared ? this.#slab : new Uint8Array(size);
    command.position = start + propertiesSize;
    command.content = new Content(properties, command.bytes, start, command.position, command.missing);
    return [command.bytes, start];
  }

  #addBody(channel: number, command: Unfinished, { bytes, position, end }: Reader): void {
    const size = end - position;
    if (size > command.missing) throw new AmqpError('FRAME_ERROR', 'content body is longer than its header declared');
    if (command.content) copyBytes(bytes, position, end, command.bytes, command.position);
    command.position += size;
    command.missing -= size;
    if (command.missing === 0) this.#finish(channel, command);
  }

  #finish(channel: number, { method, content }: Unfinished): void {
    // Keeping the key spares the map a rehash every few messages.
    this.#unfinished.set(channel, undefined);
    if (!content) return;
    this.#reserved -= content.footprint;
    this.#deliver(channel, method, content);
  }
}

function unexpected(problem: string, command?: Unfinished): AmqpError {
  return new AmqpError('UNEXPECTED_FRAME', problem, command?.method.name);
}
