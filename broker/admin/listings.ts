import { MEMORY } from '../cluster/resources.ts';
import type { Channel } from '../connections/channel.ts';
import type { Connection } from '../connections/connection.ts';
import type { Consumer, Entry } from '../queues/consumer.ts';
import type { Queue } from '../queues/queue.ts';
import type { SharedState } from '../shared-state.ts';
import type { Vhost } from '../vhost.ts';
import { type PlainTable, plainTable } from '../wire/table.ts';
import type { Plugins } from './plugins.ts';
import { queueRow } from './queue-row.ts';
import type * as Rows from './rows.ts';

/** What there is, as the CLI, the HTTP API and the metrics all read it. Without a vhost, a listing covers them all. */
export class Listings {
  readonly #state: SharedState;
  readonly #plugins: Plugins;

  constructor(state: SharedState, plugins: Plugins) {
    this.#state = state;
    this.#plugins = plugins;
  }

  queues(vhost?: string): Rows.QueueRow[] {
    return this.#vhosts(vhost).flatMap(({ queues }) => [...queues.values()].map(queueRow));
  }

  exchanges(vhost?: string): Rows.ExchangeRow[] {
    return this.#vhosts(vhost).flatMap(({ name: vhost, exchanges, policies }) =>
      [...exchanges.values()].map(({ name, spec, stats }) => ({
        vhost,
        name,
        type: spec.type,
        durable: spec.durable,
        auto_delete: spec.autoDelete,
        internal: spec.internal,
        arguments: plainTable(spec.arguments),
        policy: policies.effective(name, 'exchange').policy?.name ?? null,
        message_stats: { ...stats },
      })),
    );
  }

  /** The default exchange's implicit bindings come first. */
  bindings(vhost?: string): Rows.BindingRow[] {
    return this.#vhosts(vhost).flatMap(({ name: vhost, exchanges, queues }) => {
      const implicit = [...queues.values()].map(({ implicitBinding }) => implicitBinding);
      const explicit = [...exchanges.values()].flatMap(({ outgoing }) => [...outgoing.values()].map(({ ref }) => ref));
      return [...implicit, ...explicit].map((ref) => ({
        vhost,
        source: ref.source,
        destination: ref.destination,
        destination_type: ref.to,
        routing_key: ref.key,
        arguments: ref.arguments ?? {},
      }));
    });
  }

  consumers(vhost?: string): Rows.ConsumerRow[] {
    return this.#channels(vhost).flatMap(({ connection, number, receiver }) =>
      [...receiver.consumers.values()].map((consumer) => ({
        vhost: connection.vhost.name,
        queue: consumer.queue.name,
        node: connection.node.name,
        connection: connection.id,
        channel: number,
        consumer_tag: consumer.tag,
        ack_required: !consumer.noAck,
        exclusive: consumer.exclusive,
        prefetch_count: consumer.prefetch,
        active: activityOf(consumer) !== 'waiting',
        activity_status: activityOf(consumer),
        consumer_timeout: consumer.queue.settings.consumerTimeout ?? connection.node.config.consumerTimeout,
        arguments: plainTable(consumer.arguments),
      })),
    );
  }

  channels(vhost?: string): Rows.ChannelRow[] {
    return this.#channels(vhost).map(({ connection, number, publisher, receiver, transaction, stats }) => ({
      name: `${connection.ends.name} (${number})`,
      connection: connection.id,
      number,
      node: connection.node.name,
      user: connection.user.name,
      vhost: connection.vhost.name,
      transactional: transaction !== undefined,
      confirm: publisher.confirms !== undefined,
      consumer_count: receiver.consumers.size,
      messages_unacknowledged: receiver.unacked.count,
      messages_unconfirmed: publisher.confirms?.unconfirmed ?? 0,
      messages_uncommitted: transaction?.publishes ?? 0,
      acks_uncommitted: transaction?.deliveries.length ?? 0,
      prefetch_count: receiver.prefetch,
      global_prefetch_count: receiver.sharedPrefetch.limit,
      message_stats: { ...stats },
    }));
  }

  /** Up to `most` of each queue's ready messages from its head, and of each channel's unacked ones. */
  messages(most: number): Rows.MessageRow[] {
    const rowOf = ({ vhost, name }: Queue, { id, message, returns }: Entry): Rows.MessageRow => {
      return { vhost: vhost.name, queue: name, entry: id, message, redelivered: returns > 0 };
    };
    const ready = [...this.#state.queues()].flatMap((queue) => queue.first(most).map((entry) => rowOf(queue, entry)));
    const unacked = this.#channels().flatMap(({ connection, receiver }) =>
      receiver.unacked
        .all()
        .slice(0, most)
        .map(({ queue, entry }) => ({ ...rowOf(queue, entry), connection: connection.id })),
    );
    return [...ready, ...unacked];
  }

  /** Those that are open. */
  connections(vhost?: string): Rows.ConnectionRow[] {
    return this.#connections(vhost).map((connection) => ({
      id: connection.id,
      ...connection.ends,
      node: connection.node.name,
      user: connection.user.name,
      vhost: connection.vhost.name,
      state: connection.throttle.blocked ? 'blocked' : connection.node.alarms.size > 0 ? 'blocking' : 'running',
      auth_mechanism: connection.mechanism,
      channels: connection.channels.size,
      channel_max: connection.tuning.channelMax,
      frame_max: connection.tuning.frameMax,
      timeout: connection.tuning.heartbeat,
      connected_at: Math.floor(connection.connectedAt),
      client_properties: propertiesOf(connection),
      recv_oct: connection.received.bytes,
      recv_cnt: connection.received.packets,
      send_oct: connection.sent.bytes,
      send_cnt: connection.sent.packets,
    }));
  }

  users(): Rows.UserRow[] {
    return [...this.#state.users.values()].map(({ name, tags, passwordHash }) => ({
      name,
      tags,
      password_hash: passwordHash,
    }));
  }

  permissions(): Rows.PermissionRow[] {
    return [...this.#state.users.values()].flatMap(({ name: user, permissions }) =>
      [...permissions].map(([vhost, { configure, write, read }]) => ({
        user,
        vhost,
        configure: configure.source,
        write: write.source,
        read: read.source,
      })),
    );
  }

  topicPermissions(): Rows.TopicPermissionRow[] {
    return [...this.#state.users.values()].flatMap(({ name: user, topicPermissions }) =>
      [...topicPermissions].flatMap(([vhost, byExchange]) =>
        [...byExchange].map(([exchange, patterns]) => ({ user, vhost, exchange, ...patterns })),
      ),
    );
  }

  vhosts(): Rows.VhostRow[] {
    return this.#vhosts().map(({ name, description, tags, defaultQueueType, limits, stats }) => ({
      name,
      description,
      tags,
      default_queue_type: defaultQueueType,
      limits,
      message_stats: { ...stats },
    }));
  }

  policies(vhost?: string, { operator = false } = {}): Rows.PolicyRow[] {
    return this.#vhosts(vhost).flatMap(({ name: vhost, policies }) =>
      policies.all
        .filter((policy) => policy.operator === operator)
        .map(({ name, pattern, applyTo, definition, priority }) => ({
          vhost,
          name,
          pattern: pattern.source,
          'apply-to': applyTo,
          definition,
          priority,
        })),
    );
  }

  nodes(): Rows.NodeRow[] {
    const { cluster, host } = this.#state.runtime;
    return cluster.members.map(({ name, running, startedAt, resources, totals }) => ({
      name,
      running,
      peers: cluster.seenBy(cluster.node(name)).flatMap((peer) => (peer.name === name ? [] : peer.name)),
      uptime: running ? Math.round(host.now() - startedAt) : 0,
      mem_used: resources.memoryUsed,
      mem_limit: resources.memoryLimit,
      mem_alarm: resources.raised.has('memory'),
      disk_free: resources.diskFree,
      disk_free_limit: resources.diskLimit,
      disk_free_alarm: resources.raised.has('disk'),
      enabled_plugins: this.#plugins.on(name),
      totals: totals.copy(),
    }));
  }

  /** What takes up a node's memory, in bytes. `node` is what it would take with no clients and no queues. */
  memory(
    name: string,
  ): Record<'node' | 'connections' | 'channels' | 'classic' | 'quorum' | 'stream' | 'bodies', number> {
    const node = this.#state.runtime.cluster.node(name);
    const connections = [...this.#state.connections].filter((connection) => connection.node === node);
    const channels = this.#channels().filter(({ connection }) => connection.node === node);
    const parts = {
      node: MEMORY.node,
      classic: 0,
      quorum: 0,
      stream: 0,
      connections: connections.length * MEMORY.connection,
      channels: channels.length * MEMORY.channel,
    };
    for (const { type, nodes, footprint } of this.#state.queues()) {
      if (nodes.includes(node)) parts[type] += type === 'classic' ? MEMORY.queue : footprint.memory;
    }
    return { ...parts, bodies: Object.values(parts).reduce((rest, part) => rest - part, node.resources.memoryUsed) };
  }

  /** Those that a node runs, whether or not it has joined the cluster. */
  plugins(node: string): readonly string[] {
    return this.#plugins.on(node);
  }

  #vhosts(only?: string): Vhost[] {
    return [...this.#state.vhosts.values()].filter(({ name }) => only === undefined || name === only);
  }

  #connections(only?: string): Connection[] {
    return [...this.#state.connections].filter(
      ({ state, vhost }) => state === 'running' && (only === undefined || vhost.name === only),
    );
  }

  #channels(only?: string): Channel[] {
    return this.#connections(only).flatMap(({ channels }) => [...channels.values()].filter(({ open }) => open));
  }
}

const plainProperties = new WeakMap<Connection, PlainTable>();

/** They never change, and statistics list every connection every five seconds. */
function propertiesOf(connection: Connection): PlainTable {
  const properties = plainProperties.get(connection) ?? plainTable(connection.clientProperties);
  plainProperties.set(connection, properties);
  return properties;
}

function activityOf(consumer: Consumer): Rows.ConsumerRow['activity_status'] {
  const active = consumer.queue.activeConsumer;
  return !active ? 'up' : active === consumer ? 'single_active' : 'waiting';
}
