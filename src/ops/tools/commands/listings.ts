import type { Rows } from '../../../../broker/index.ts';
import { inNameOrder } from '../../rows.ts';
import { CATALOGUE } from '../catalogue.ts';
import { channelPid, connectionPid, each, listing, own } from '../columns.ts';
import type { Call, Commands } from '../command.ts';
import { address, amqpTable, atom, NOTHING, tuple } from '../terms.ts';

/** A node lists what is on the nodes that it can reach. */
function reached<Row extends { node: string }>({ cluster, node }: Call, rows: Row[]): Row[] {
  const { peers } = cluster.node(node);
  return rows.filter((row) => row.node === node || peers.includes(row.node));
}

export const LISTINGS: Commands = {
  list_exchanges: listing<Rows.ExchangeRow>({
    banner: ({ vhost }) => `Listing exchanges for vhost ${vhost} ...`,
    usual: 'name type',
    rows: ({ list, vhost }) => inNameOrder(list.exchanges(vhost)),
    columns: {
      ...own<Rows.ExchangeRow>('name', 'durable', 'auto_delete', 'internal', 'policy'),
      type: ({ type }) => atom(type),
      arguments: (row) => amqpTable(row.arguments),
    },
  }),

  list_bindings: listing<Rows.BindingRow>({
    banner: ({ vhost }) => `Listing bindings for vhost ${vhost}...`,
    usual: 'source_name source_kind destination_name destination_kind routing_key arguments',
    rows: ({ list, vhost }) => list.bindings(vhost),
    columns: {
      source_name: (row) => row.source,
      source_kind: () => atom('exchange'),
      destination_name: (row) => row.destination,
      destination_kind: (row) => atom(row.destination_type),
      routing_key: (row) => row.routing_key,
      arguments: (row) => amqpTable(row.arguments),
    },
  }),

  list_consumers: listing<Rows.ConsumerRow>({
    banner: ({ vhost }) => `Listing consumers in vhost ${vhost} ...`,
    usual: 'queue_name channel_pid consumer_tag ack_required prefetch_count active arguments',
    rows: (call) => reached(call, call.list.consumers(call.vhost)),
    fixedOrder: true,
    columns: {
      queue_name: (row) => row.queue,
      channel_pid: (row, call) => channelPid(call, row.node, row.connection, row.channel),
      ...own<Rows.ConsumerRow>('consumer_tag', 'ack_required', 'prefetch_count', 'active'),
      activity_status: (row) => atom(row.activity_status),
      arguments: (row) => amqpTable(row.arguments),
    },
  }),

  list_channels: listing<Rows.ChannelRow>({
    banner: () => 'Listing channels ...',
    usual: 'pid user consumer_count messages_unacknowledged',
    rows: (call) => reached(call, call.list.channels()),
    columns: {
      ...own<Rows.ChannelRow>(
        'name',
        'number',
        'user',
        'vhost',
        'transactional',
        'confirm',
        'consumer_count',
        'prefetch_count',
      ),
      ...own<Rows.ChannelRow>(
        'messages_unacknowledged',
        'messages_unconfirmed',
        'messages_uncommitted',
        'acks_uncommitted',
      ),
      pid: (row, call) => channelPid(call, row.node, row.connection, row.number),
      connection: (row, call) => connectionPid(call, row.node, row.connection),
    },
  }),

  list_connections: listing<Rows.ConnectionRow>({
    banner: () => 'Listing connections ...',
    usual: 'user peer_host peer_port state',
    rows: (call) => reached(call, call.list.connections()),
    columns: {
      ...own<Rows.ConnectionRow>(
        'name',
        'port',
        'peer_port',
        'user',
        'vhost',
        'channels',
        'auth_mechanism',
        'connected_at',
      ),
      ...own<Rows.ConnectionRow>('timeout', 'frame_max', 'channel_max', 'recv_oct', 'recv_cnt', 'send_oct', 'send_cnt'),
      ...each('ssl_protocol ssl_key_exchange ssl_cipher ssl_hash container_id', () => NOTHING),
      ...each('peer_cert_subject peer_cert_issuer peer_cert_validity', () => NOTHING),
      pid: (row, call) => connectionPid(call, row.node, row.id),
      host: (row) => address(row.host),
      peer_host: (row) => address(row.peer_host),
      state: (row) => atom(row.state),
      client_properties: (row) => amqpTable(row.client_properties, { sorted: false }),
      protocol: () => tuple(0, 9, 1),
      ssl: () => false,
      send_pend: () => 0,
    },
  }),

  list_vhosts: listing<Rows.VhostRow>({
    banner: () => 'Listing vhosts ...',
    usual: 'name',
    rows: ({ list }) => list.vhosts(),
    columns: {
      ...own<Rows.VhostRow>('name', 'description', 'default_queue_type'),
      ...each('protected_from_deletion tracing', () => false),
      tags: ({ tags }) => tags.map(atom),
      cluster_state: (_, { list }) =>
        list.nodes().map(({ name, running }) => tuple(atom(name), atom(running ? 'running' : 'nodedown'))),
      metadata: null,
    },
  }),

  list_feature_flags: listing<string>({
    banner: () => 'Listing feature flags ...',
    usual: 'name state',
    rows: () => CATALOGUE.featureFlags,
    columns: { name: atom, state: () => atom('enabled'), ...each('stability provided_by desc doc_url', null) },
  }),
};
