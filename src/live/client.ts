import type { AmqpError, Connection, Content, Endpoint, Method, Peer } from '../../broker/index.ts';
import type { Actor } from './names.ts';

/** Hears what passes on every connection. */
export interface Listener {
  /** Commands in either direction. They are counted even while nothing is recorded. */
  commands: number;
  readonly recording: boolean;
  received(client: Client, channel: number, method: Method, content?: Content): void;
  sent(client: Client, channel: number, method: Method, content?: Content): void;
  /** An armed client's ack has come, and the broker will not get it. */
  tripped(client: Client, channel: number, ack: Method & { name: 'basic.ack' }): void;
  closed(client: Client): void;
}

/** Stands between a socket and the broker, to listen in and to be the network that fails. */
export class Client implements Endpoint {
  readonly connection: Connection;
  /** It has none until it does something worth drawing. */
  actor: Actor | undefined;
  /** Nothing passes either way, and neither end is told. */
  silenced = false;
  readonly #listener: Listener;

  constructor(listener: Listener, socket: Peer, connect: (peer: Peer) => Connection) {
    this.#listener = listener;
    this.connection = connect({
      send: (channel, method, content) => {
        listener.commands++;
        if (listener.recording && channel > 0) listener.sent(this, channel, method, content);
        if (!this.silenced) socket.send(channel, method, content);
      },
      heartbeat: () => this.silenced || socket.heartbeat(),
      close: () => {
        listener.closed(this);
        if (!this.silenced) socket.close();
      },
      setReading: (reading) => socket.setReading?.(reading),
      ...(socket.afterBatch && { afterBatch: socket.afterBatch.bind(socket) }),
    });
  }

  get mayAck(): boolean {
    return [...this.connection.channels.values()].some(
      ({ receiver }) => receiver.unacked.count > 0 || [...receiver.consumers.values()].some(({ noAck }) => !noAck),
    );
  }

  receive(channel: number, method: Method, content?: Content): void {
    const listener = this.#listener;
    listener.commands++;
    if (this.actor?.armed && method.name === 'basic.ack' && !this.silenced) {
      listener.tripped(this, channel, method);
      return;
    }
    if (listener.recording && channel > 0) listener.received(this, channel, method, content);
    if (!this.silenced) this.connection.receive(channel, method, content);
  }

  heartbeat(): void {
    if (!this.silenced) this.connection.heartbeat();
  }

  hear(): void {
    if (!this.silenced) this.connection.hear();
  }

  setWritable(writable: boolean): void {
    this.connection.setWritable(writable);
  }

  malformed(error: AmqpError): void {
    if (!this.silenced) this.connection.malformed(error);
  }

  peerLost(): void {
    if (!this.silenced) this.connection.peerLost();
  }

  /** Both ends see the socket close, with no goodbye. */
  cut(): void {
    this.silenced = false;
    this.connection.peerLost();
  }

  /** The deliveries that it has yet to settle: on one channel, or on all. */
  unsettled(channel?: number): { tag: number; message: number; queue: string }[] {
    const { channels } = this.connection;
    return (channel === undefined ? [...channels.values()] : [channels.get(channel)])
      .flatMap((each) => each?.receiver.unacked.all() ?? [])
      .map(({ tag, entry, queue }) => ({ tag, message: entry.message.content.id, queue: queue.name }));
  }
}
