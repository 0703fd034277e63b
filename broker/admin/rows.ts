// What the listings say: plain JSON under RabbitMQ's own names, which its CLI and HTTP API share.
import type { Ends } from '../connections/ends.ts';
import type { QueueKind } from '../events.ts';
import type { Message } from '../message.ts';
import type { MessageStats, NodeTotals } from '../message-stats.ts';
import type { VhostLimits } from '../vhost.ts';
import type { PlainTable } from '../wire/table.ts';
import type { PolicyDefinition, PolicySpec } from './policies.ts';

export interface QueueRow {
  vhost: string;
  name: string;
  type: QueueKind;
  durable: boolean;
  auto_delete: boolean;
  exclusive: boolean;
  /** The connection that holds it exclusively. */
  owner: number | null;
  arguments: PlainTable;
  policy: string | null;
  operator_policy: string | null;
  effective_policy_definition: PolicyDefinition;
  /** `down`: its node, or every member, is. `minority`: too few members are left to work. */
  state: 'running' | 'down' | 'minority';
  /** A classic queue's home, or a replicated queue's leader. */
  node: string;
  members: string[];
  online: string[];
  memory: number;
  messages: number;
  messages_ready: number;
  messages_unacknowledged: number;
  messages_persistent: number;
  message_bytes: number;
  message_bytes_ready: number;
  message_bytes_unacknowledged: number;
  message_bytes_persistent: number;
  consumers: number;
  single_active_consumer_tag: string | null;
  delivery_limit: number | null;
  message_stats: MessageStats;
}

export interface ExchangeRow {
  vhost: string;
  name: string;
  type: string;
  durable: boolean;
  auto_delete: boolean;
  internal: boolean;
  arguments: PlainTable;
  policy: string | null;
  message_stats: MessageStats;
}

export interface BindingRow {
  vhost: string;
  source: string;
  destination: string;
  destination_type: 'queue' | 'exchange';
  routing_key: string;
  arguments: PlainTable;
}

export interface ConsumerRow {
  vhost: string;
  queue: string;
  node: string;
  connection: number;
  channel: number;
  consumer_tag: string;
  ack_required: boolean;
  exclusive: boolean;
  prefetch_count: number;
  active: boolean;
  activity_status: 'up' | 'single_active' | 'waiting';
  consumer_timeout: number;
  arguments: PlainTable;
}

/** Unlike the other rows, it holds the broker's own message. */
export interface MessageRow {
  vhost: string;
  queue: string;
  entry: number;
  message: Message;
  redelivered: boolean;
  /** The one that has it unacked. */
  connection?: number;
}

export interface ChannelRow {
  /** Such as `127.0.0.1:40001 -> 127.0.0.1:5672 (1)`. */
  name: string;
  connection: number;
  number: number;
  node: string;
  user: string;
  vhost: string;
  transactional: boolean;
  confirm: boolean;
  consumer_count: number;
  messages_unacknowledged: number;
  messages_unconfirmed: number;
  messages_uncommitted: number;
  acks_uncommitted: number;
  prefetch_count: number;
  global_prefetch_count: number;
  message_stats: MessageStats;
}

export interface ConnectionRow extends Ends {
  id: number;
  node: string;
  user: string;
  vhost: string;
  /** During an alarm it is `blocking` until it publishes. */
  state: 'running' | 'blocking' | 'blocked';
  auth_mechanism: string;
  channels: number;
  channel_max: number;
  frame_max: number;
  /** The heartbeat, in seconds. */
  timeout: number;
  /** In epoch milliseconds. */
  connected_at: number;
  client_properties: PlainTable;
  /** A command, or a heartbeat, counts as one packet. */
  recv_oct: number;
  recv_cnt: number;
  send_oct: number;
  send_cnt: number;
}

export interface UserRow {
  name: string;
  tags: readonly string[];
  /** Salted SHA-256 in base64; empty for no password. */
  password_hash: string;
}

export interface PermissionRow {
  user: string;
  vhost: string;
  configure: string;
  write: string;
  read: string;
}

export interface TopicPermissionRow extends Omit<PermissionRow, 'configure'> {
  exchange: string;
}

export interface VhostRow {
  name: string;
  description: string;
  tags: readonly string[];
  default_queue_type: QueueKind;
  limits: VhostLimits;
  message_stats: MessageStats;
}

export interface PolicyRow {
  vhost: string;
  name: string;
  pattern: string;
  'apply-to': NonNullable<PolicySpec['applyTo']>;
  definition: PolicyDefinition;
  priority: number;
}

/** Sizes are in bytes. */
export interface NodeRow {
  name: string;
  running: boolean;
  /** The other nodes that it takes to be running. */
  peers: string[];
  /** In milliseconds. */
  uptime: number;
  mem_used: number;
  mem_limit: number;
  mem_alarm: boolean;
  disk_free: number;
  disk_free_limit: number;
  disk_free_alarm: boolean;
  /** Those enabled by name, and all that they need. */
  enabled_plugins: readonly string[];
  totals: ReturnType<NodeTotals['copy']>;
}
