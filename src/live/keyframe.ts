// How a running broker stands, as the events that would have led there.
import type { Broker, Rows } from '../../broker/index.ts';
import type { Unlisted, Unstamped } from './feed.ts';
import { entranceOf, type Tracer } from './tracer.ts';

/** A longer row is drawn as a bar, so the rest need only be counted. */
const LISTED_IN_A_ROW = 12;
const MOST_LISTED = 1_000;

interface Standing {
  setup: Unstamped[];
  unlisted: Unlisted[];
  listed: Rows.MessageRow[];
}

export function standingOf(broker: Broker, tracer: Tracer): Standing {
  const { list } = broker.admin;
  const queues = list.queues();
  const clients = clientsOf(tracer);
  const listed = list.messages(LISTED_IN_A_ROW).slice(-MOST_LISTED);
  const rows = Map.groupBy(listed, ({ vhost, queue }) => JSON.stringify([vhost, queue]));
  const held: Unstamped[] = [];
  const unlisted: Unlisted[] = [];
  for (const { vhost, name: queue, messages_ready, messages_unacknowledged } of queues) {
    const { ready = [], unacked = [] } = Object.groupBy(rows.get(JSON.stringify([vhost, queue])) ?? [], (row) =>
      row.connection === undefined ? 'ready' : 'unacked',
    );
    held.push(...unacked.flatMap((row) => deliveryOf(row, tracer)), ...ready.map(arrivalOf));
    const rest = { ready: messages_ready - ready.length, unacked: messages_unacknowledged - unacked.length };
    if (rest.ready + rest.unacked > 0) unlisted.push({ vhost, queue, ...rest });
  }
  return { setup: [...nodeOf(broker), ...topologyOf(broker, queues), ...clients, ...held], unlisted, listed };
}

function nodeOf({ admin, cluster, running }: Broker): Unstamped[] {
  const node = cluster.names[0] as string;
  if (!running) return [{ type: 'node-stopped', node, how: 'shutdown' }];
  return admin.status().alarms.map((resource) => ({ type: 'alarm', node, resource, raised: true, used: 0, limit: 0 }));
}

function topologyOf({ admin: { list } }: Broker, queues: Rows.QueueRow[]): Unstamped[] {
  const exchanges = list.exchanges().filter(({ name }) => name !== '' && !name.startsWith('amq.'));
  const bindings = list.bindings().filter(({ source }) => source !== '');
  return [
    ...exchanges.map(({ vhost, name: exchange, type: kind, durable }): Unstamped => {
      return { type: 'exchange-declared', vhost, exchange, kind, durable };
    }),
    ...queues.map(({ vhost, name: queue, type: kind, durable, exclusive, node }): Unstamped => {
      return { type: 'queue-declared', vhost, queue, kind, durable, exclusive, node };
    }),
    ...bindings.map(({ vhost, source, destination, destination_type: to, routing_key: key, ...row }): Unstamped => {
      const extra = Object.keys(row.arguments).length > 0 && { arguments: row.arguments };
      return { type: 'bound', vhost, binding: { source, destination, to, key, ...extra } };
    }),
  ];
}

function clientsOf(tracer: Tracer): Unstamped[] {
  return [...tracer.clients.values()].flatMap((client) => {
    const { id: connection, state, channels, throttle } = client.connection;
    if (state !== 'running') return [];
    const consumers = [...channels.values()].flatMap(({ receiver }) => [...receiver.consumers.values()]);
    const source = consumers[0]?.queue.name ?? client.unsettled()[0]?.queue;
    if (source !== undefined) tracer.actorOf(client, 'consumer', source);
    else if (throttle.blocked) tracer.actorOf(client, 'producer', '');
    if (!client.actor) return [];
    const who = { actor: client.actor.name, connection, vhost: client.connection.vhost.name };
    return [
      ...entranceOf(client),
      ...(throttle.blocked ? [{ type: 'connection-blocked', ...who, blocked: true } as const] : []),
      ...consumers.map(({ id: consumer, queue, prefetch, noAck }): Unstamped => {
        return { type: 'consumer-started', ...who, consumer, queue: queue.name, prefetch, noAck };
      }),
    ];
  });
}

function arrivalOf({ vhost, queue, entry, message, redelivered }: Rows.MessageRow, ahead: number): Unstamped {
  const arrival = { vhost, queue, entry, message: message.content.id, ahead };
  return redelivered ? { type: 'requeued', ...arrival, cause: 'nack' } : { type: 'enqueued', ...arrival };
}

function deliveryOf({ vhost, connection = 0, ...row }: Rows.MessageRow, { clients }: Tracer): Unstamped[] {
  const { queue, entry, redelivered } = row;
  const [actor, message] = [clients.get(connection)?.actor?.name ?? '', row.message.content.id];
  const how = { queue, redelivered, noAck: false };
  return [
    { type: 'delivered', vhost, connection, entry, message, ...how },
    { type: 'arrived', vhost, actor, hop: -1, cargo: { kind: 'deliver', ...how }, messages: [message] },
  ];
}
