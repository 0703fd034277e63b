import type { Chart } from '../authoring/lab.ts';
import { depth, rate, type Series } from '../grading/series.ts';
import type { Named } from '../grading/traffic.ts';
import type { Sketch } from './sketch.ts';

const MOST_CHARTED = 40;
const MOST_WINDOWS = 60;

/** A blank sketch's run has no event, and so no end to measure to. */
const unlessBlank =
  (series: Series): Series =>
  (run) =>
    run.trace.events.length > 0 ? series(run) : [];

function pairOf(suffix: string, at: Named): [string, Chart][] {
  const held = (state: 'ready' | 'unacked'): Series => unlessBlank(depth(at, state));
  const flow = (type: 'enqueued' | 'delivered' | 'discarded'): Series =>
    unlessBlank((run) => rate(() => run.tally({ type, at }), Math.max(1_000, run.end.t / MOST_WINDOWS))(run));
  return [
    [`depth${suffix}`, { unit: 'count', lines: { ready: held('ready'), unacked: held('unacked') } }],
    [
      `flow${suffix}`,
      { unit: 'perSecond', lines: { in: flow('enqueued'), out: flow('delivered'), discarded: flow('discarded') } },
    ],
  ];
}

/** `depth` and `flow` are of all queues together, and `depth:orders` of one. */
export function chartsOf({ queues }: Sketch): Record<string, Chart> {
  const each = queues.length <= MOST_CHARTED ? queues.flatMap(({ name }) => pairOf(`:${name}`, name)) : [];
  return Object.fromEntries([...pairOf('', () => true), ...each]);
}
