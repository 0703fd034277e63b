import { Buffer } from 'buffer';
import { Wire } from '../../../broker/index.ts';
import { type Client, Link } from '../link.ts';
import type { Place } from '../trace.ts';
import { copyToBuffer } from './buffer.ts';
import { systemError } from './errors.ts';
import { nextTick } from './process-object.ts';
import { type Runtime, runtime } from './runtime.ts';
import { Readable } from './streams.ts';
import { timers } from './timers.ts';

/** The learner's line that made each chunk, which amqplib writes out later. */
export const writtenAt = new WeakMap<Uint8Array, Place>();

interface Address {
  host?: string;
  port: number | string;
}

/** What amqplib takes for a TCP socket. Its bytes go through the broker's own codec, and on over a link. */
class Socket extends Readable {
  readonly #owner: Runtime = runtime();
  #wire: Wire | undefined;
  #link: Link | undefined;
  #idle: unknown;
  #keepAlive: number | undefined;
  #ending = false;

  constructor({ host = '', port }: Address, onConnect: () => void) {
    super(nextTick);
    this.once('end', () => nextTick(() => this.destroy()));
    const { process } = this.#owner;
    this.#owner.hold(this);
    process.after(2 * process.world.latency, () => {
      if (this.destroyed) return;
      const dialled = process.world.network.dial(process.actor, host, Number(port));
      if ('code' in dialled) this.destroy(systemError(dialled.syscall, dialled.code, dialled.detail));
      else {
        this.#wire = this.#wireTo(dialled.node);
        onConnect();
      }
    });
  }

  setNoDelay(): void {}

  setKeepAlive(on: boolean, idle = 0): void {
    if (on) this.#keepAlive = idle;
  }

  /** amqplib uses this only to limit the handshake. */
  setTimeout(delay: number, onTimeout?: () => void): void {
    timers.clearTimeout(this.#idle);
    if (delay > 0 && onTimeout) this.#idle = timers.setTimeout(onTimeout, delay).unref();
  }

  /** The link takes all that it is given, so there is never a pause to ask for. */
  write(written: Uint8Array | string): boolean {
    const chunk = typeof written === 'string' ? Buffer.from(written) : written;
    const { process } = this.#owner;
    if (this.#ending) this.destroy(new Error('write after end'));
    if (this.destroyed) return false;
    process.place = writtenAt.get(chunk);
    if (process.alive) this.#wire?.feed(chunk);
    return true;
  }

  end(): void {
    this.#ending = true;
    nextTick(() => this.#hangUp());
  }

  destroy(error?: Error): void {
    if (this.destroyed) return;
    this.destroyed = true;
    this.#hangUp();
    nextTick(() => {
      if (error) this.emit('error', error);
      this.emit('close');
    });
  }

  #wireTo(node: string): Wire {
    const socket = { copy: copyToBuffer, write: (bytes: Uint8Array) => this.push(bytes), end: () => this.push(null) };
    return new Wire(socket, (peer) => {
      const client: Client = {
        send: (channel, method, content) => peer.send(channel, method, content),
        heartbeat: () => peer.heartbeat(),
        close: () => peer.close(),
        reset: () => this.destroy(systemError('read', 'ECONNRESET')),
      };
      this.#link = new Link(this.#owner.process, client, node);
      if (this.#keepAlive !== undefined) this.#link.keepAlive(this.#keepAlive);
      return this.#link;
    });
  }

  #hangUp(): void {
    this.setTimeout(0);
    this.#link?.peerLost();
    this.#owner.handles.delete(this);
  }
}

export const net = {
  connect: (address: Address, onConnect: () => void): Socket => new Socket(address, onConnect),
  // amqplib asks only to choose a TLS server name, and no TLS port is open here.
  isIP: (): number => 0,
};
