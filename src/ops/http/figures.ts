// The counts and rates that the API works out from the last two snapshots.
import type { Rows } from '../../../broker/index.ts';
import type { Snapshot } from '../../sim/statistics.ts';
import { counterRate, type MessageStats, type Stat, slope, statOf, total } from '../metrics/rates.ts';
import { byKey, inKeyOrder, keyOf, type Named } from '../rows.ts';
import type { Site } from '../site.ts';

export type View = Record<string, unknown>;

const PUBLISHING = ['confirm', 'drop_unroutable', 'publish', 'return_unroutable'] as const;
const DELIVERING = [
  'ack',
  'deliver',
  'deliver_get',
  'deliver_no_ack',
  'get',
  'get_empty',
  'get_no_ack',
  'redeliver',
] as const;
export const DEPTHS = ['messages', 'messages_ready', 'messages_unacknowledged'] as const;

/** The API's name for each counter. A group appears once any of it has been counted. */
type Groups = (readonly (Stat | readonly [name: string, Stat])[])[];

export const GROUPS = {
  queues: [DELIVERING, [['publish', 'publish_out']]],
  exchanges: [[['publish_in', 'publish']], ['publish_out']],
  channels: [DELIVERING, PUBLISHING],
} satisfies Record<string, Groups>;

export const withRate = (name: string, value: number, rate: number): View => ({
  [name]: value,
  [`${name}_details`]: { rate },
});

type Counted = { message_stats: MessageStats } | undefined;

/** Of several rows together, each with the same row as it was one snapshot earlier. */
export function messageStats(
  pairs: [now: Counted, before: Counted][],
  groups: Groups = GROUPS.channels,
): View | undefined {
  const read = (row: Counted, stat: Stat): number => (row ? statOf(row.message_stats, stat) : 0);
  const views = groups.flatMap((group) => {
    const figures = group.map((entry) => {
      const [name, stat] = typeof entry === 'string' ? [entry, entry] : entry;
      const rate = total(pairs, ([now, before]) => counterRate(read(now, stat), read(before, stat)));
      return [name, total(pairs, ([now]) => read(now, stat)), rate] as const;
    });
    return figures.some(([, count]) => count > 0) ? figures.map((figure) => withRate(...figure)) : [];
  });
  return views.length > 0 ? inKeyOrder(Object.assign({}, ...views)) : undefined;
}

export function depths(now: Rows.QueueRow[], before: Rows.QueueRow[]): View {
  const figures = DEPTHS.map((depth) => {
    const [is, was] = [now, before].map((rows) => total(rows, (row) => row[depth])) as [number, number];
    return withRate(depth, is, slope(is, was));
  });
  return Object.assign({}, ...figures);
}

type Listed = Exclude<keyof Snapshot, 't' | 'consumers'>;

/** Finds a row in the latest snapshot, and in the one before. */
export function sampler<Name extends Listed>({ statistics }: Site, name: Name) {
  type Row = Snapshot[Name][number];
  const [now, before] = [-1, -2].map((back) => byKey<Row>(statistics.at(back)?.[name]));
  return (row: Named): [Row | undefined, Row | undefined] => [now?.get(keyOf(row)), before?.get(keyOf(row))];
}
