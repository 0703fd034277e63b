import { DEFAULT_CONFIG } from '../config.ts';
import { Assembler } from './assembler.ts';
import type { Content } from './content.ts';
import { AmqpError } from './errors.ts';
import {
  BODY_FRAME,
  badFrame,
  FRAME_END,
  FRAME_HEAD,
  FRAME_OVERHEAD,
  HEARTBEAT_FRAME,
  METHOD_FRAME,
  MIN_FRAME_MAX,
  PROTOCOL_HEADER,
  writeContentFrames,
  writeHeartbeat,
  writeMethodFrame,
} from './frames.ts';
import type { Endpoint, Peer } from './link.ts';
import type { Method } from './methods.ts';
import { DecodeError, Reader } from './reader.ts';
import { Writer } from './writer.ts';

const BATCH_SIZE = 64 * 1024;

interface Socket {
  write(bytes: Uint8Array): void;
  end(): void;
  setReading?(reading: boolean): void;
  /** Makes the bytes that `write` is given, for a socket that wants them in a buffer of its own kind. */
  copy?(bytes: Uint8Array): Uint8Array;
}

interface WireOptions {
  /** Bodies past this are not kept. It should be the broker's own limit. */
  maxMessageSize?: number;
  /** Turns batching on: output waits until the `flush` given here is called, or until 64 KiB have gathered. */
  scheduleFlush?(flush: () => void): void;
}

/** The server's side of the byte stream: bytes in, commands out, and the reverse as a Peer. */
export class Wire implements Peer {
  readonly #socket: Socket;
  readonly #open: (peer: Peer) => Endpoint;
  readonly #scheduleFlush: WireOptions['scheduleFlush'];
  readonly #assembler: Assembler;
  readonly #input = new Writer();
  readonly #output = new Writer();
  readonly #afterBatch: (() => void)[] = [];
  #endpoint: Endpoint | undefined;
  #frameMax = MIN_FRAME_MAX;
  /** After a bad frame only the closing handshake is read; once frame boundaries are lost, nothing is. */
  #state: 'open' | 'closing' | 'lost' | 'closed' = 'open';
  #parsing = false;
  #paused = false;

  constructor(socket: Socket, open: (peer: Peer) => Endpoint, options: WireOptions = {}) {
    this.#socket = socket;
    this.#open = open;
    this.#scheduleFlush = options.scheduleFlush;
    const { maxMessageSize = DEFAULT_CONFIG.maxMessageSize } = options;
    this.#assembler = new Assembler(maxMessageSize, (channel, method, content) => {
      if (method.name === 'connection.tune-ok') this.#tune(method.frameMax);
      this.#endpoint?.receive(channel, method, content);
    });
  }

  feed(bytes: Uint8Array): void {
    if (!this.#listening) return;
    this.#input.append(bytes);
    this.#parse();
  }

  /** While paused, input is kept but not decoded, even in the middle of a chunk. */
  setPaused(paused: boolean): void {
    this.#paused = paused;
    this.#parse();
  }

  send(channel: number, method: Method, content?: Content): void {
    if (this.#state === 'closed') return;
    const before = this.#output.length;
    writeMethodFrame(this.#output, channel, method);
    if (content) writeContentFrames(this.#output, channel, content, this.#frameMax);
    if (!this.#scheduleFlush || this.#output.length >= BATCH_SIZE) this.#flush();
    else if (before === 0) this.#scheduleFlush(this.#flush);
  }

  heartbeat(): void {
    if (this.#state === 'closed') return;
    writeHeartbeat(this.#output);
    this.#flush();
  }

  close(): void {
    if (this.#state === 'closed') return;
    this.#state = 'closed';
    this.#flush();
    this.#socket.end();
  }

  setReading(reading: boolean): void {
    this.#socket.setReading?.(reading);
  }

  afterBatch(task: () => void): void {
    if (this.#parsing && this.#scheduleFlush) this.#afterBatch.push(task);
    else task();
  }

  readonly #flush = (): void => {
    if (this.#output.length > 0) this.#socket.write(this.#output.take(this.#socket.copy));
  };

  get #listening(): boolean {
    return this.#state === 'open' || this.#state === 'closing';
  }

  /** A value out of range is the connection's to refuse; until it does, frames stay within what we offered. */
  #tune(frameMax: number): void {
    this.#frameMax = Math.max(MIN_FRAME_MAX, Math.min(frameMax, DEFAULT_CONFIG.frameMax));
  }

  #parse(): void {
    // A reply can make an in-process client answer at once. The loop that is running picks that up.
    if (this.#parsing) return;
    this.#parsing = true;
    let position = 0;
    try {
      while (this.#listening && !this.#paused) {
        const used = this.#endpoint ? this.#readFrame(position) : this.#readProtocolHeader();
        if (used === 0) break;
        position += used;
      }
    } finally {
      this.#input.discard(this.#listening ? position : this.#input.length);
      this.#parsing = false;
    }
    if (this.#afterBatch.length > 0) for (const task of this.#afterBatch.splice(0)) task();
  }

  #readProtocolHeader(): number {
    const { bytes, length } = this.#input;
    if (length < PROTOCOL_HEADER.length) return 0;
    if (PROTOCOL_HEADER.every((byte, i) => bytes[i] === byte)) {
      this.#endpoint = this.#open(this);
    } else {
      this.#output.append(Uint8Array.from(PROTOCOL_HEADER));
      this.close();
    }
    return PROTOCOL_HEADER.length;
  }

  /** Gives the number of bytes used, or 0 if the frame is not all here. */
  #readFrame(position: number): number {
    const { bytes, length } = this.#input;
    if (length - position < FRAME_HEAD) return 0;
    const head = new Reader(bytes, position, length);
    const type = head.unsigned(1);
    const channel = head.unsigned(2);
    const size = head.unsigned(4);
    const start = head.position;
    const end = start + size;
    // RabbitMQ forgives clients that do not count the frame's own eight bytes.
    if (size > this.#frameMax) {
      const fault = `{frame_too_large,${size},${this.#frameMax - FRAME_OVERHEAD}}`;
      this.#fail('lost', badFrame(type, bytes.subarray(0, 0), fault));
    } else if (end >= length) {
      return 0;
    } else if (bytes[end] !== FRAME_END) {
      this.#fail('lost', badFrame(type, bytes.subarray(start, end), `{invalid_frame_end_marker,${bytes[end]}}`));
    } else if (this.#state === 'open' || channel === 0) {
      this.#handleFrame(type, channel, new Reader(bytes, start, end));
    }
    return size + FRAME_OVERHEAD;
  }

  #handleFrame(type: number, channel: number, payload: Reader): void {
    const { bytes, position, end } = payload;
    const isHeartbeat = type === HEARTBEAT_FRAME && payload.done;
    const known = isHeartbeat || (type >= METHOD_FRAME && type <= BODY_FRAME);
    try {
      if (isHeartbeat && channel === 0) this.#endpoint?.heartbeat();
      else if (!known) throw badFrame(type, bytes.subarray(position, end), 'unknown_frame');
      else if (channel === 0 ? type !== METHOD_FRAME : isHeartbeat) throw badFrame(type, bytes.subarray(position, end));
      else this.#assembler.add(type, channel, payload);
    } catch (error) {
      if (error instanceof AmqpError) this.#fail('closing', error);
      else if (error instanceof DecodeError)
        this.#fail('closing', badFrame(type, bytes.subarray(position, end), error.message));
      else throw error;
    }
  }

  #fail(state: 'closing' | 'lost', error: AmqpError): void {
    const first = this.#state === 'open';
    this.#state = state;
    if (first) this.#endpoint?.malformed(error);
  }
}
