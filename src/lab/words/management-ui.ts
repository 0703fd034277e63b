// The management UI's own terms and formats, so that what is learnt here carries over. It has only English.
import { EPOCH } from '../../sim/clock.ts';
import type { ChartWords } from '../../stage/chart.ts';
import { chartWords } from './charts.ts';
import { counted, number } from './numbers.ts';

const SIZES = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
const threeFigures = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export function bytes(count: number): string {
  const power = Math.min(SIZES.length - 1, Math.floor(Math.log2(Math.max(1, count)) / 10));
  return `${threeFigures.format(count / 1024 ** power)} ${SIZES[power]}`;
}

export const timeOfDay = (t: number): string => new Date(EPOCH + t).toISOString().slice(11, 19);

export const perSecond = (rate: number): string =>
  `${rate >= 10 ? number(Math.round(rate)) : rate.toFixed(rate >= 1 ? 1 : 2)}/s`;

export const dashboardChartWords: ChartWords = {
  value: chartWords.value,
  time: (t) => timeOfDay(t).replace(/:00$/, ''),
};

export const managementTerms = {
  pages: { overview: 'Overview', connections: 'Connections', channels: 'Channels', queues: 'Queues and Streams' },
  refreshed: (t: number) => `Refreshed ${timeOfDay(t)}`,
  ranges: { 60000: 'Last minute', 600000: 'Last ten minutes', 3600000: 'Last hour' },
  none: (things: string) => `… no ${things.toLowerCase()} …`,
  filter: 'Filter',
  one: { connections: 'Connection', channels: 'Channel', queues: 'Queue' },

  queuedMessages: 'Queued messages',
  messageRates: 'Message rates',
  dataRates: 'Data rates',
  connectionOperations: 'Connection operations',
  globalCounts: 'Global counts',
  created: 'Created',
  closed: 'Closed',
  rates: {
    publish: 'Publish',
    deliver: 'Deliver (manual ack)',
    ack: 'Consumer ack',
    redeliver: 'Redelivered',
    confirm: 'Publisher confirm',
    deliver_no_ack: 'Deliver (auto ack)',
    drop_unroutable: 'Unroutable (drop)',
    return_unroutable: 'Unroutable (return)',
    get: 'Get (manual ack)',
    get_no_ack: 'Get (auto ack)',
    get_empty: 'Get (empty)',
  },

  nodes: 'Nodes',
  exchanges: 'Exchanges',
  queues: 'Queues',
  consumers: 'Consumers',
  overview: 'Overview',
  details: 'Details',
  messages: 'Messages',
  network: 'Network',
  name: 'Name',
  vhost: 'Virtual host',
  node: 'Node',
  type: 'Type',
  features: 'Features',
  policy: 'Policy',
  operatorPolicy: 'Operator policy',
  effectivePolicy: 'Effective policy definition',
  state: 'State',
  leader: 'Leader',
  online: 'Online',
  members: 'Members',
  ready: 'Ready',
  unacked: 'Unacked',
  total: 'Total',
  persistent: 'Persistent',
  bodyBytes: 'Message body bytes',
  incoming: 'incoming',
  publish: 'publish',
  confirm: 'confirm',
  dropped: 'unroutable (drop)',
  deliverGet: 'deliver / get',
  ack: 'ack',
  user: 'User name',
  clientName: 'Client-provided name',
  heartbeat: 'Heartbeat',
  connectedAt: 'Connected at',
  fromClient: 'From client',
  toClient: 'To client',
  mode: 'Mode',
  modes: { confirm: ['C', 'Confirm'], transactional: ['T', 'Transactional'] },
  unconfirmed: 'Unconfirmed',
  prefetch: 'Prefetch',
  consumerTag: 'Consumer tag',
  ackRequired: 'Ack required',
  prefetchCount: 'Prefetch count',
  activity: 'Activity status',
  yes: 'yes',
  no: 'no',
  memory: 'Memory',
  diskSpace: 'Disk space',
  uptime: 'Uptime',
  notRunning: 'Node not running',
  highWatermark: (limit: number) => `${bytes(limit)} high watermark`,
  lowWatermark: (limit: number) => `${bytes(limit)} low watermark`,
  alarm: (amount: string) => `${amount}: alarm`,
  seconds: (count: number) => `${count}s`,
  lasting: (ms: number): string => {
    const minutes = Math.floor(ms / 60_000);
    return minutes < 60
      ? `${minutes}m ${Math.floor(ms / 1000) % 60}s`
      : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
  },
  followers: (count: number) => `+${counted(count, 'follower')}`,
} as const;
