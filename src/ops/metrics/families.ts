// The Prometheus plugin's metrics that the model has figures for. Names lack their prefix; help is as the plugin prints it.

import type { QueueKind, Rows } from '../../../broker/index.ts';
import { channelProcess, connectionProcess, localPid } from '../pids.ts';
import type { Local } from './local.ts';
import { type Stat, statOf } from './rates.ts';

export type Labels = Record<string, string>;

export interface Point {
  labels: Labels;
  value: number;
}

export interface Family {
  name: string;
  type: 'gauge' | 'counter' | 'untyped';
  help: string;
  /** The values of `?family=` that bring it to /metrics/detailed. */
  groups: string[];
  /** Its labels tell objects apart, so /metrics gives only the sum. */
  perObject: boolean;
  points(local: Local): Point[];
}

type Measure<Row> = readonly [name: string, help: string, value: (row: Row) => number | boolean, ...alsoIn: string[]];

function families<Row>(
  group: string,
  rows: (local: Local) => Row[],
  labelsOf: ((row: Row) => Labels) | undefined,
  measures: Measure<Row>[],
): Family[] {
  return measures.map(([name, help, value, ...alsoIn]) => ({
    name,
    type: name.endsWith('_total') ? 'counter' : name.startsWith('alarms_') ? 'untyped' : 'gauge',
    help,
    groups: [group, ...alsoIn].filter(Boolean),
    perObject: labelsOf !== undefined && !name.startsWith('global_'),
    points: (local) => rows(local).map((row) => ({ labels: labelsOf?.(row) ?? {}, value: Number(value(row)) })),
  }));
}

const ofNode = (group: string, measures: Measure<Local>[]): Family[] =>
  families(group, (local) => [local], undefined, measures);

const queueLabels = ({ vhost, name }: Rows.QueueRow): Labels => ({ vhost, queue: name });

const typeLabel = (type: QueueKind): string => `rabbit_${type}_queue`;

const counted =
  (stat: Stat) =>
  ({ message_stats }: { message_stats: Rows.QueueRow['message_stats'] }): number =>
    statOf(message_stats, stat);

const PROTOCOL = { protocol: 'amqp091' };

export const FAMILIES: Family[] = [
  ...ofNode('connection_churn_metrics', [
    ['connections_opened_total', 'Total number of connections opened', ({ node }) => node.totals.connectionsOpened],
    [
      'connections_closed_total',
      'Total number of connections closed or terminated',
      ({ node, connections }) => node.totals.connectionsOpened - connections.length,
    ],
    ['channels_opened_total', 'Total number of channels opened', ({ node }) => node.totals.channelsOpened],
    [
      'channels_closed_total',
      'Total number of channels closed',
      ({ node, channels }) => node.totals.channelsOpened - channels.length,
    ],
  ]),
  ...ofNode('node_coarse_metrics', [
    ['process_resident_memory_bytes', 'Memory used in bytes', ({ node }) => node.mem_used],
    ['disk_space_available_bytes', 'Disk space available in bytes', ({ node }) => node.disk_free],
  ]),
  ...ofNode('node_metrics', [
    ['resident_memory_limit_bytes', 'Memory high watermark in bytes', ({ node }) => node.mem_limit],
    ['disk_space_available_limit_bytes', 'Free disk space low watermark in bytes', ({ node }) => node.disk_free_limit],
    ['erlang_uptime_seconds', 'Node uptime', ({ node }) => node.uptime / 1000],
  ]),
  ...families('queue_coarse_metrics', ({ queues }) => queues, queueLabels, [
    ['queue_messages_ready', 'Messages ready to be delivered to consumers', (queue) => queue.messages_ready],
    [
      'queue_messages_unacked',
      'Messages delivered to consumers but not yet acknowledged',
      (queue) => queue.messages_unacknowledged,
    ],
    ['queue_messages', 'Sum of ready and unacknowledged messages - total queue depth', (queue) => queue.messages],
  ]),
  ...families('queue_metrics', ({ queues }) => queues.filter(({ type }) => type !== 'stream'), queueLabels, [
    ['queue_consumers', 'Consumers on a queue', (queue) => queue.consumers, 'queue_consumer_count'],
    ['queue_messages_persistent', 'Persistent messages', (queue) => queue.messages_persistent],
    ['queue_messages_bytes', 'Size in bytes of ready and unacknowledged messages', (queue) => queue.message_bytes],
    ['queue_messages_ready_bytes', 'Size in bytes of ready messages', (queue) => queue.message_bytes_ready],
    [
      'queue_messages_unacked_bytes',
      'Size in bytes of all unacknowledged messages',
      (queue) => queue.message_bytes_unacknowledged,
    ],
  ]),
  ...families(
    'channel_metrics',
    ({ channels }) => channels,
    ({ connection, number }) => ({ channel: localPid(channelProcess(connection, number)) }),
    [
      ['channel_consumers', 'Consumers on a channel', (channel) => channel.consumer_count],
      [
        'channel_messages_unacked',
        'Delivered but not yet acknowledged messages',
        (channel) => channel.messages_unacknowledged,
      ],
      [
        'channel_messages_unconfirmed',
        'Published but not yet confirmed messages',
        (channel) => channel.messages_unconfirmed,
      ],
      ['consumer_prefetch', 'Limit of unacknowledged messages for each consumer', (channel) => channel.prefetch_count],
    ],
  ),
  // The plugin does call a connection's label `channel`.
  ...families(
    'connection_coarse_metrics',
    ({ connections }) => connections,
    ({ id }) => ({ channel: localPid(connectionProcess(id)) }),
    [
      [
        'connection_incoming_bytes_total',
        'Total number of bytes received on a connection',
        (connection) => connection.recv_oct,
      ],
      [
        'connection_outgoing_bytes_total',
        'Total number of bytes sent on a connection',
        (connection) => connection.send_oct,
      ],
    ],
  ),
  // A counter has no series until it has counted something.
  ...families(
    'exchange_metrics',
    ({ exchanges }) => exchanges.filter(counted('publish')),
    ({ vhost, name }) => ({ vhost, exchange: name }),
    [['exchange_messages_published_total', 'Total number of messages published into an exchange', counted('publish')]],
  ),
  ...families(
    'queue_delivery_metrics',
    ({ queues }) => queues.filter((queue) => counted('deliver_get')(queue) + counted('get_empty')(queue)),
    queueLabels,
    [
      [
        'queue_get_ack_total',
        'Total number of messages fetched from a queue with basic.get in manual acknowledgement mode',
        counted('get'),
      ],
      [
        'queue_get_total',
        'Total number of messages fetched from a queue with basic.get in automatic acknowledgement mode',
        counted('get_no_ack'),
      ],
      [
        'queue_messages_delivered_ack_total',
        'Total number of messages delivered from a queue to consumers in manual acknowledgement mode',
        counted('deliver'),
      ],
      [
        'queue_messages_delivered_total',
        'Total number of messages delivered from a queue to consumers in automatic acknowledgement mode',
        counted('deliver_no_ack'),
      ],
      [
        'queue_messages_redelivered_total',
        'Total number of messages redelivered from a queue to consumers',
        counted('redeliver'),
      ],
      ['queue_messages_acked_total', 'Total number of messages acknowledged by consumers on a queue', counted('ack')],
      [
        'queue_get_empty_total',
        'Total number of times basic.get operations fetched no message on a queue',
        counted('get_empty'),
      ],
    ],
  ),
  ...ofNode('', [
    ['connections', 'Connections currently open', ({ connections }) => connections.length],
    ['channels', 'Channels currently open', ({ channels }) => channels.length],
    ['consumers', 'Consumers currently connected', ({ consumers }) => consumers.length],
    ['queues', 'Queues available', ({ queues }) => queues.length],
  ]),
  ...families(
    '',
    ({ node }) => [{ message_stats: node.totals.messages }],
    () => PROTOCOL,
    [
      ['global_messages_confirmed_total', 'Total number of messages confirmed to publishers', counted('confirm')],
      ['global_messages_received_total', 'Total number of messages received from publishers', counted('publish')],
      ['global_messages_routed_total', 'Total number of messages routed to queues or streams', counted('publish_out')],
      [
        'global_messages_unroutable_dropped_total',
        'Total number of messages published as non-mandatory into an exchange and dropped as unroutable',
        counted('drop_unroutable'),
      ],
      [
        'global_messages_unroutable_returned_total',
        'Total number of messages published as mandatory into an exchange and returned to the publisher as unroutable',
        counted('return_unroutable'),
      ],
    ],
  ),
  ...families(
    '',
    ({ node }) =>
      Object.entries(node.totals.byQueueType).map(([type, message_stats]) => ({
        type: type as QueueKind,
        message_stats,
      })),
    ({ type }) => ({ ...PROTOCOL, queue_type: typeLabel(type) }),
    [
      ['global_messages_acknowledged_total', 'Total number of messages acknowledged by consumers', counted('ack')],
      ['global_messages_delivered_total', 'Total number of messages delivered to consumers', counted('deliver_get')],
      ['global_messages_redelivered_total', 'Total number of messages redelivered to consumers', counted('redeliver')],
    ],
  ),
  ...ofNode('', [
    [
      'alarms_free_disk_space_watermark',
      'is 1 if free disk space watermark alarm is in effect',
      ({ node }) => node.disk_free_alarm,
    ],
    ['alarms_memory_used_watermark', 'is 1 if VM memory watermark alarm is in effect', ({ node }) => node.mem_alarm],
    [
      'unreachable_cluster_peers_count',
      'Number of peers in the cluster the current node cannot reach.',
      ({ node, nodes }) => nodes.filter(({ name }) => name !== node.name && !node.peers.includes(name)).length,
    ],
  ]),
];
