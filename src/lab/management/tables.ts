// The management UI's tables, with the columns that it shows at first and that the model has figures for.

import type { Rows } from '../../../broker/index.ts';
import { counterRate, type MessageStats, type Stat, statOf } from '../../ops/metrics/rates.ts';
import { byKey, keyOf, type Named } from '../../ops/rows.ts';
import { bytes, perSecond, dashboard as words } from '../words/dashboard.ts';
import { type Cell, type Column, type Moment, type TableBlock, table } from './blocks.ts';
import { channelCells, connectionCell, count, features, modes, stateCell } from './cells.ts';

function rateColumns<Row extends Named & { message_stats: MessageStats }>(
  before: Row[] | undefined,
  columns: [label: string, Stat][],
): Column<Row>[] {
  const earlier = byKey(before);
  return columns.map(([label, stat]) => [
    words.messageRates,
    label,
    (row) => {
      const old = earlier.get(keyOf(row));
      const rate = counterRate(statOf(row.message_stats, stat), old && statOf(old.message_stats, stat));
      return { text: perSecond(rate), order: rate };
    },
  ]);
}

function placeColumns<Row extends { vhost: string; node: string }>({ now }: Moment): Column<Row>[] {
  return [
    now.vhosts.length > 1 && [words.overview, words.vhost, ({ vhost }) => ({ text: vhost })],
    now.nodes.length > 1 && [words.overview, words.node, ({ node }) => ({ text: node })],
  ];
}

export function queueTable(moment: Moment): TableBlock {
  return table(words.queues, moment.now.queues, keyOf, [
    [words.overview, words.name, (queue) => ({ text: queue.name, link: { page: 'queues', key: keyOf(queue) } })],
    ...placeColumns<Rows.QueueRow>(moment),
    [
      words.overview,
      words.type,
      ({ type, members }) => ({
        text: type,
        note: members.length > 1 ? words.followers(members.length - 1) : undefined,
      }),
    ],
    [words.overview, words.features, features],
    [words.overview, words.consumers, ({ consumers }) => count(consumers)],
    [words.overview, words.state, ({ state }) => stateCell(state)],
    [words.messages, words.ready, (queue) => count(queue.messages_ready)],
    [words.messages, words.unacked, (queue) => count(queue.messages_unacknowledged)],
    [words.messages, words.total, (queue) => count(queue.messages)],
    ...rateColumns(moment.before?.queues, [
      [words.incoming, 'publish_out'],
      [words.deliverGet, 'deliver_get'],
      [words.ack, 'ack'],
    ]),
  ]);
}

export function connectionTable(moment: Moment): TableBlock {
  const earlier = byKey(moment.before?.connections);
  const traffic =
    (direction: 'recv_oct' | 'send_oct') =>
    (row: Rows.ConnectionRow): Cell => {
      const rate = counterRate(row[direction], earlier.get(keyOf(row))?.[direction]);
      return { text: `${bytes(rate)}/s`, order: rate };
    };
  return table(words.pages.connections, moment.now.connections, keyOf, [
    [words.overview, words.name, connectionCell],
    ...placeColumns<Rows.ConnectionRow>(moment),
    [words.overview, words.user, ({ user }) => ({ text: user })],
    [words.overview, words.state, ({ state }) => stateCell(state)],
    [words.details, words.pages.channels, ({ channels }) => count(channels)],
    [words.network, words.fromClient, traffic('recv_oct')],
    [words.network, words.toClient, traffic('send_oct')],
  ]);
}

export function channelTable(moment: Moment, rows = moment.now.channels): TableBlock {
  const channelCell = channelCells(moment);
  return table(words.pages.channels, rows, keyOf, [
    [words.overview, words.one.channels, (row) => channelCell(row.vhost, row.connection, row.number)],
    ...placeColumns<Rows.ChannelRow>(moment),
    [words.overview, words.user, ({ user }) => ({ text: user })],
    [words.overview, words.mode, modes],
    [words.details, words.unconfirmed, (channel) => count(channel.messages_unconfirmed)],
    [words.details, words.prefetch, (channel) => count(channel.prefetch_count)],
    [words.details, words.unacked, (channel) => count(channel.messages_unacknowledged)],
    ...rateColumns(moment.before?.channels, [
      [words.publish, 'publish'],
      [words.confirm, 'confirm'],
      [words.dropped, 'drop_unroutable'],
      [words.deliverGet, 'deliver_get'],
      [words.ack, 'ack'],
    ]),
  ]);
}

/** As in the management UI, a consumer has no count of its own unacked messages: its channel has. */
export function consumerTable(moment: Moment, rows: Rows.ConsumerRow[], of: 'queue' | 'channel'): TableBlock {
  const channelCell = channelCells(moment);
  return table(words.consumers, rows, (row) => `${row.connection} ${row.channel} ${row.consumer_tag}`, [
    of === 'queue'
      ? ['', words.one.channels, (row) => channelCell(row.vhost, row.connection, row.channel)]
      : [
          '',
          words.one.queues,
          ({ vhost, queue }) => ({ text: queue, link: { page: 'queues', key: keyOf({ vhost, name: queue }) } }),
        ],
    ['', words.consumerTag, (row) => ({ text: row.consumer_tag })],
    ['', words.ackRequired, (row) => ({ text: row.ack_required ? words.yes : words.no })],
    ['', words.prefetchCount, (row) => count(row.prefetch_count)],
    ['', words.activity, (row) => ({ text: row.activity_status })],
  ]);
}

export function nodeTable({ now }: Moment): TableBlock {
  const gauge = (amount: number, level: number, alarm: boolean, note: string): Cell => ({
    text: alarm ? words.alarm(bytes(amount)) : bytes(amount),
    level: Math.min(1, level),
    note,
    ...(alarm && { tone: 'bad' }),
  });
  const whileUp =
    (cell: (node: Rows.NodeRow) => Cell) =>
    (node: Rows.NodeRow): Cell =>
      node.running ? cell(node) : { text: '' };
  // The page is served by the first node that is up, which cannot tell a peer that is cut off from one that has stopped.
  const server = now.nodes.find(({ running }) => running);
  const nodes = now.nodes.map((node) =>
    node === server || server?.peers.includes(node.name) ? node : { ...node, running: false },
  );
  return table(words.nodes, nodes, keyOf, [
    ['', words.name, ({ name }) => ({ text: name })],
    [
      '',
      words.memory,
      whileUp((node) =>
        gauge(node.mem_used, node.mem_used / node.mem_limit, node.mem_alarm, words.highWatermark(node.mem_limit)),
      ),
    ],
    [
      '',
      words.diskSpace,
      whileUp((node) =>
        gauge(
          node.disk_free,
          node.disk_free_limit / (node.disk_free || 1),
          node.disk_free_alarm,
          words.lowWatermark(node.disk_free_limit),
        ),
      ),
    ],
    [
      '',
      words.uptime,
      ({ running, uptime }) => (running ? { text: words.lasting(uptime) } : { text: words.notRunning, tone: 'bad' }),
    ],
  ]);
}
