// The cells that the management UI's tables and details have in common.

import type { Rows } from '../../../broker/index.ts';
import { jsonText } from '../../ops/json.ts';
import { keyOf } from '../../ops/rows.ts';
import { dashboard as words } from '../words/dashboard.ts';
import { number } from '../words/numbers.ts';
import type { Cell, Moment } from './blocks.ts';

const ARGUMENTS = new Map(
  Object.entries({
    'x-message-ttl': 'TTL',
    'x-expires': 'Exp',
    'x-max-length': 'Lim',
    'x-max-length-bytes': 'Lim B',
    'x-delivery-limit': 'DlL',
    'x-overflow': 'Ovfl',
    'x-dead-letter-exchange': 'DLX',
    'x-dead-letter-routing-key': 'DLK',
    'x-queue-leader-locator': 'LL',
    'x-max-priority': 'Pri',
    'x-single-active-consumer': 'SAC',
  }),
);

const TONES = { running: 'good', blocking: 'warning', blocked: 'bad', minority: 'bad', down: 'bad' } as const;

export const count = (value: number): Cell => ({ text: number(value), order: value });

export const stateCell = (state: keyof typeof TONES): Cell => ({ text: state, tone: TONES[state] });

/** The far end of a connection's name is the same for all. */
const shortName = (name: string): string => name.replace(/ -> \S+/, '');

const clientName = (row: Rows.ConnectionRow | undefined): string | undefined =>
  row?.client_properties.connection_name?.toString();

export function connectionCell(row: Rows.ConnectionRow): Cell {
  return { text: shortName(row.name), note: clientName(row), link: { page: 'connections', key: keyOf(row) } };
}

export function channelCells({ now }: Moment): (vhost: string, connection: number, channel: number) => Cell {
  const connections = new Map(now.connections.map((row) => [row.id, row]));
  return (vhost, id, channel) => {
    const name = `${connections.get(id)?.name} (${channel})`;
    return {
      text: shortName(name),
      note: clientName(connections.get(id)),
      link: { page: 'channels', key: keyOf({ vhost, name }) },
    };
  };
}

/** An argument or a policy's key, whose value may be a table. */
export const settingText = (name: string, value: unknown): string =>
  `${name}: ${typeof value === 'object' ? jsonText(value) : value}`;

export function features(queue: Rows.QueueRow): Cell {
  const flags = [
    ['D', 'durable'],
    ['AD', 'auto_delete'],
    ['Excl', 'exclusive'],
  ] as const;
  const tags = [
    ...flags
      .filter(([, flag]) => queue[flag])
      .map(([short, flag]) => [short, `${flag.replace('_', '-')}: true`] as const),
    ...Object.entries(queue.arguments)
      .filter(([name]) => name !== 'x-queue-type')
      .map(([name, value]) => [ARGUMENTS.get(name) ?? 'Args', settingText(name, value)] as const),
    ...(queue.policy === null ? [] : [[queue.policy, `${words.policy}: ${queue.policy}`] as const]),
  ];
  return { text: '', tags };
}

export const modes = (channel: Rows.ChannelRow): Cell => ({
  text: '',
  tags: (['confirm', 'transactional'] as const).filter((mode) => channel[mode]).map((mode) => words.modes[mode]),
});
