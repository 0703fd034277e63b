// Writes for real clients what a simulation writes for its actors: who they are, and each hop to and from the broker.
import type { BrokerEvent, Connection, Content, Method, Peer } from '../../broker/index.ts';
import type { Cargo } from '../sim/trace.ts';
import { Client, type Listener } from './client.ts';
import type { Side, Unstamped } from './feed.ts';
import { Ledger } from './ledger.ts';
import { type Actor, Names } from './names.ts';

export interface Sink {
  readonly recording: boolean;
  record(event: Unstamped): void;
  describe(exchange: string, key: string, content: Content): void;
}

/** So many of the messages that a client held are told of when it is cut. */
const MOST_HELD = 100;

export class Tracer implements Listener {
  commands = 0;
  readonly clients = new Map<number, Client>();
  readonly #sink: Sink;
  readonly #names = new Names();
  #ledgers = new WeakMap<Client, Ledger>();
  #hops = 0;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  get recording(): boolean {
    return this.#sink.recording;
  }

  admit(socket: Peer, connect: (peer: Peer) => Connection): Client {
    const client = new Client(this, socket, connect);
    if (client.connection.state !== 'closed') this.clients.set(client.connection.id, client);
    return client;
  }

  /** What was learnt before a gap in the recording no longer holds. */
  forget(): void {
    this.#ledgers = new WeakMap();
  }

  /** Names the client if it has no name yet, and then tells that it is there. */
  actorOf(client: Client, side: Side, place: string): Actor {
    if (client.actor) return client.actor;
    client.actor = this.#names.take(client.connection, side, place);
    for (const event of entranceOf(client)) this.#sink.record(event);
    return client.actor;
  }

  received(client: Client, channel: number, method: Method, content?: Content): void {
    const load = this.#ledgerOf(client).received(channel, method, content);
    if (load) this.#hop(client, load.cargo, load.messages);
  }

  sent(client: Client, channel: number, method: Method, content?: Content): void {
    if (content && 'exchange' in method && 'routingKey' in method)
      this.#sink.describe(method.exchange, method.routingKey, content);
    const load = this.#ledgerOf(client).sent(channel, method, content);
    if (load) this.#hop(client, load.cargo, load.messages);
  }

  tripped(client: Client, channel: number, ack: Method & { name: 'basic.ack' }): void {
    const actor = client.actor as Actor;
    actor.armed = false;
    const load = this.#ledgerOf(client).received(channel, ack);
    if (load) this.#hop(client, load.cargo, load.messages, 'lost');
    this.#sink.record({ type: 'struck', effect: { type: 'cut', actor: actor.name }, triggered: true });
    this.cut(client, load?.messages ?? []);
  }

  cut(client: Client, unsentAck?: number[]): void {
    const holding = client.unsettled().map(({ message }) => message);
    const cause = { kind: 'killed', ...(unsentAck && { unsentAck }) } as const;
    this.#tell(client, { type: 'process-ended', life: 1, cause, holding: holding.slice(0, MOST_HELD) });
    client.cut();
  }

  closed(client: Client): void {
    // A node that is down closes the socket before there is a connection to speak of.
    if (client.connection && this.clients.delete(client.connection.id) && client.actor)
      this.#names.release(client.actor);
  }

  observe(event: BrokerEvent): void {
    const client = 'connection' in event ? this.clients.get(event.connection) : undefined;
    if (!client) {
      this.#sink.record(event);
      return;
    }
    if (event.type === 'published') {
      const content = this.#ledgerOf(client).published(event.message, event.exchange);
      if (content) this.#sink.describe(event.exchange, event.key, content);
      this.#hop(client, { kind: 'publish', exchange: event.exchange }, [event.message]);
    } else if (event.type === 'consumer-started' || event.type === 'delivered') {
      this.actorOf(client, 'consumer', event.queue);
    } else if (event.type === 'connection-blocked' || isRefusal(event)) {
      this.actorOf(client, 'producer', '');
    }
    if (event.type === 'channel-closed') this.#ledgerOf(client).closed(event.channel);
    this.#tell(client, event);
    if (event.type === 'delivered') {
      const { queue, redelivered, noAck, message } = event;
      this.#hop(client, { kind: 'deliver', queue, redelivered, noAck }, [message]);
    } else if (event.type === 'connection-closed' && event.cause.kind === 'by-client') {
      this.#tell(client, { type: 'process-ended', life: 1, cause: { kind: 'exited', code: 0 }, holding: [] });
    }
  }

  #tell({ actor, connection }: Client, event: object): void {
    if (actor) this.#sink.record({ ...event, actor: actor.name, vhost: connection.vhost?.name } as Unstamped);
  }

  #hop(client: Client, cargo: Cargo, messages: number[], end?: 'lost'): void {
    if ('exchange' in cargo) this.actorOf(client, 'producer', cargo.exchange);
    else if ('queue' in cargo) this.actorOf(client, 'consumer', cargo.queue);
    const hop = this.#hops++;
    this.#tell(client, { type: 'sent', hop, cargo, messages });
    this.#tell(client, { type: end ?? (client.silenced ? 'lost' : 'arrived'), hop, cargo, messages });
  }

  #ledgerOf(client: Client): Ledger {
    if (!this.#ledgers.has(client)) this.#ledgers.set(client, new Ledger(client));
    return this.#ledgers.get(client) as Ledger;
  }
}

const isRefusal = (event: BrokerEvent): boolean =>
  (event.type === 'channel-closed' || event.type === 'connection-closed') && event.cause.kind === 'error';

/** The events that put a named client on the stage. */
export function entranceOf({ actor: named, connection }: Client): Unstamped[] {
  if (!named) return [];
  const { name: actor, side, armed } = named;
  const { id, node, user, vhost, ends, tuning } = connection;
  const started = { type: 'process-started', actor, life: 1, side } as const;
  // One that was refused at the door is in no vhost.
  if (!vhost) return [started];
  const who = { actor, connection: id, vhost: vhost.name };
  return [
    { ...started, vhost: vhost.name },
    { type: 'connection-opened', ...who, node: node.name, user: user.name, name: ends.name, ...tuning },
    ...(armed ? [armingOf(actor, vhost.name)] : []),
  ];
}

export const armingOf = (actor: string, vhost: string): Unstamped => ({
  type: 'intervened',
  vhost,
  intervention: { at: 0, effect: { type: 'cut', actor }, trigger: { actor, on: 'ack' } },
});
