// What the management plugin works out from its samples, for the HTTP API and the dashboard alike.
import type { Rows } from '../../../broker/index.ts';
import { STATISTICS_INTERVAL } from '../../sim/statistics.ts';

export type MessageStats = Rows.QueueRow['message_stats'];

export type Stat = keyof MessageStats | 'deliver_get';

export const statOf = (stats: MessageStats, stat: Stat): number =>
  stat === 'deliver_get' ? stats.deliver + stats.deliver_no_ack + stats.get + stats.get_no_ack : stats[stat];

/** A level's change per second, from one sample to the next. */
export const slope = (now: number, before = 0): number => ((now - before) * 1000) / STATISTICS_INTERVAL;

/** A counter that has fallen was started afresh. */
export const counterRate = (now: number, before = 0): number => slope(now, before > now ? 0 : before);

export const total = <Row>(rows: readonly Row[], value: (row: Row) => number): number =>
  rows.reduce((sum, row) => sum + value(row), 0);
