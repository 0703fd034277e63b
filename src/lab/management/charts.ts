import type { Rows } from '../../../broker/index.ts';
import type { Sample } from '../../grading/series.ts';
import { counterRate, type MessageStats, total } from '../../ops/metrics/rates.ts';
import type { Snapshot } from '../../sim/statistics.ts';
import { bytes, perSecond, dashboard as words } from '../words/dashboard.ts';
import { number } from '../words/numbers.ts';
import type { ChartBlock, Moment } from './blocks.ts';

/** The rows that a chart adds up, in any snapshot. */
type RowsIn<Row> = (snapshot: Snapshot) => readonly Row[];

type Line = ChartBlock['lines'][number];

/** These are always in the legend. The others join it once they have counted something. */
const USUAL_RATES = ['publish', 'deliver', 'ack'];

function line(name: string, samples: Sample[], say: (value: number) => string): Line {
  return { name, samples, reading: say(samples.at(-1)?.[1] ?? 0) };
}

/** Gives each snapshot's rows once, however many lines are drawn from them. */
function levels<Row>({ history }: Moment, pick: RowsIn<Row>): (value: (row: Row) => number) => Sample[] {
  const rows = history.map(pick);
  return (value) => history.map(({ t }, i) => [t, total(rows[i] as Row[], value)]);
}

/** The first sample has none before it to be compared with. */
const ratesOf = (counts: Sample[]): Sample[] =>
  counts.slice(1).map(([t, count], i) => [t, counterRate(count, counts[i]?.[1])]);

export function queuedMessages(moment: Moment, pick: RowsIn<Rows.QueueRow>): ChartBlock {
  const level = levels(moment, pick);
  const lines = [
    line(
      words.ready,
      level((queue) => queue.messages_ready),
      number,
    ),
    line(
      words.unacked,
      level((queue) => queue.messages_unacknowledged),
      number,
    ),
    line(
      words.total,
      level((queue) => queue.messages),
      number,
    ),
  ];
  return { kind: 'chart', title: words.queuedMessages, unit: 'count', lines };
}

/** What a queue calls Publish is the copies that it was given. */
export function messageRates(
  moment: Moment,
  pick: RowsIn<{ message_stats: MessageStats }>,
  publish: keyof MessageStats = 'publish',
): ChartBlock {
  const level = levels(moment, pick);
  const lines = Object.entries(words.rates).map(([stat, name]) => {
    const counts = level(
      ({ message_stats }) => message_stats[stat === 'publish' ? publish : (stat as keyof MessageStats)],
    );
    const shown = USUAL_RATES.includes(stat) || counts.some(([, count]) => count > 0);
    return line(name, shown ? ratesOf(counts) : [], perSecond);
  });
  return { kind: 'chart', title: words.messageRates, unit: 'perSecond', lines };
}

export function dataRates(moment: Moment, pick: RowsIn<Rows.ConnectionRow>): ChartBlock {
  const level = levels(moment, pick);
  const say = (rate: number): string => `${bytes(rate)}/s`;
  const lines = [
    line(words.fromClient, ratesOf(level(({ recv_oct }) => recv_oct)), say),
    line(words.toClient, ratesOf(level(({ send_oct }) => send_oct)), say),
  ];
  return { kind: 'chart', title: words.dataRates, unit: 'perSecond', lines };
}

export function connectionOperations(moment: Moment): ChartBlock {
  const level = levels(moment, (snapshot) => [snapshot]);
  const opened = ({ nodes }: Snapshot): number => total(nodes, ({ totals }) => totals.connectionsOpened);
  const lines = [
    line(words.created, ratesOf(level(opened)), perSecond),
    line(words.closed, ratesOf(level((snapshot) => opened(snapshot) - snapshot.connections.length)), perSecond),
  ];
  return { kind: 'chart', title: words.connectionOperations, unit: 'perSecond', lines };
}
