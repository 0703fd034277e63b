import type { Rows } from '../../../broker/index.ts';
import { keyOf } from '../../ops/rows.ts';
import { EPOCH } from '../../sim/clock.ts';
import { type Snapshot, STATISTICS_INTERVAL } from '../../sim/statistics.ts';
import { bytes, timeOfDay, dashboard as words } from '../words/dashboard.ts';
import type { Address, Block, Cell, FactsBlock, Listing, Moment } from './blocks.ts';
import { connectionCell, count, features, modes, settingText, stateCell } from './cells.ts';
import { connectionOperations, dataRates, messageRates, queuedMessages } from './charts.ts';
import { channelTable, connectionTable, consumerTable, nodeTable, queueTable } from './tables.ts';

/** What the dashboard knows at a virtual time: nothing later, and nothing since the last collection. */
export function momentAt(snapshots: readonly Snapshot[], time: number, range: number): Moment {
  const last = Math.min(snapshots.length - 1, Math.floor(time / STATISTICS_INTERVAL));
  // One more than the range holds, since a rate needs the sample before it.
  const history = snapshots.slice(Math.max(0, last - range / STATISTICS_INTERVAL - 1), last + 1);
  return { history, now: snapshots[last] as Snapshot, before: snapshots[last - 1] };
}

export function pageAt(address: Address, moment: Moment): Block[] {
  if (!moment.now.nodes.some(({ running }) => running)) return [{ kind: 'note', title: words.down }];
  if (address.page === 'overview') return overview(moment);
  const { page, key } = address;
  if (key === undefined)
    return [
      { ...{ queues: queueTable, connections: connectionTable, channels: channelTable }[page](moment), whole: true },
    ];
  const heading: Block = { kind: 'heading', title: `${words.one[page]} ${key.slice(key.indexOf('\0') + 1)}` };
  return [heading, ...(detailOf(page, key, moment) ?? [{ kind: 'note', title: words.gone }])];
}

function detailOf(page: Listing, key: string, moment: Moment): Block[] | undefined {
  const detail = <Row extends { vhost: string; name: string }>(
    rows: (snapshot: Snapshot) => Row[],
    blocks: (row: Row, moment: Moment, pick: (snapshot: Snapshot) => Row[]) => Block[],
  ): Block[] | undefined => {
    const row = rows(moment.now).find((each) => keyOf(each) === key);
    return (
      row &&
      blocks(row, moment, (snapshot) =>
        rows(snapshot).filter(({ name, vhost }) => name === row.name && vhost === row.vhost),
      )
    );
  };
  if (page === 'queues') return detail(({ queues }) => queues, queuePage);
  if (page === 'channels') return detail(({ channels }) => channels, channelPage);
  return detail(({ connections }) => connections, connectionPage);
}

function overview(moment: Moment): Block[] {
  const { connections, channels, exchanges, queues, consumers } = moment.now;
  const facts: FactsBlock['facts'] = [
    [words.pages.connections, { ...count(connections.length), link: { page: 'connections' } }],
    [words.pages.channels, { ...count(channels.length), link: { page: 'channels' } }],
    [words.exchanges, count(exchanges.length)],
    [words.queues, { ...count(queues.length), link: { page: 'queues' } }],
    [words.consumers, count(consumers.length)],
  ];
  return [
    queuedMessages(moment, (snapshot) => snapshot.queues),
    messageRates(moment, (snapshot) => snapshot.vhosts),
    { kind: 'counts', title: words.globalCounts, facts },
    nodeTable(moment),
    connectionOperations(moment),
  ];
}

/** Leaves out what there is nothing to say of. */
function details(facts: [label: string, Cell | string | null | undefined | false][]): FactsBlock {
  const said = facts.flatMap(([label, value]): FactsBlock['facts'] => {
    const cell = typeof value === 'string' ? { text: value } : value;
    return cell && (cell.text || cell.tags?.length) ? [[label, cell]] : [];
  });
  return { kind: 'facts', title: words.details, facts: said };
}

function queuePage(queue: Rows.QueueRow, moment: Moment, pick: (snapshot: Snapshot) => Rows.QueueRow[]): Block[] {
  const replicated = queue.type !== 'classic';
  const consumers = moment.now.consumers.filter((each) => each.vhost === queue.vhost && each.queue === queue.name);
  return [
    queuedMessages(moment, pick),
    messageRates(moment, pick, 'publish_out'),
    details([
      [words.vhost, queue.vhost],
      [words.type, queue.type],
      [words.state, stateCell(queue.state)],
      // Spelt out, since a phone cannot hover over an abbreviation.
      [
        words.features,
        features({ ...queue, policy: null })
          .tags?.map(([, long]) => long)
          .join(', '),
      ],
      [words.policy, queue.policy],
      [words.operatorPolicy, queue.operator_policy],
      [
        words.effectivePolicy,
        Object.entries(queue.effective_policy_definition)
          .map(([name, value]) => settingText(name, value))
          .join(', '),
      ],
      [replicated ? words.leader : words.node, queue.node],
      [words.online, replicated && queue.online.join(', ')],
      [words.members, replicated && queue.members.join(', ')],
      [words.persistent, count(queue.messages_persistent)],
      [words.bodyBytes, bytes(queue.message_bytes)],
    ]),
    consumerTable(moment, consumers, 'queue'),
  ];
}

function connectionPage(
  connection: Rows.ConnectionRow,
  moment: Moment,
  pick: (snapshot: Snapshot) => Rows.ConnectionRow[],
): Block[] {
  return [
    dataRates(moment, pick),
    details([
      [words.clientName, connectionCell(connection).note],
      [words.node, connection.node],
      [words.vhost, connection.vhost],
      [words.user, connection.user],
      [words.state, stateCell(connection.state)],
      [words.connectedAt, timeOfDay(connection.connected_at - EPOCH)],
      [words.heartbeat, words.seconds(connection.timeout)],
    ]),
    channelTable(
      moment,
      moment.now.channels.filter((channel) => channel.connection === connection.id),
    ),
  ];
}

function channelPage(
  channel: Rows.ChannelRow,
  moment: Moment,
  pick: (snapshot: Snapshot) => Rows.ChannelRow[],
): Block[] {
  const { connections, consumers } = moment.now;
  const connection = connections.find(({ id }) => id === channel.connection);
  const own = consumers.filter((each) => each.connection === channel.connection && each.channel === channel.number);
  return [
    messageRates(moment, pick),
    details([
      [words.one.connections, connection && connectionCell(connection)],
      [words.user, channel.user],
      [words.mode, modes(channel)],
      [words.prefetchCount, count(channel.prefetch_count)],
      [words.unacked, count(channel.messages_unacknowledged)],
      [words.unconfirmed, count(channel.messages_unconfirmed)],
    ]),
    consumerTable(moment, own, 'channel'),
  ];
}
