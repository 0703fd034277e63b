// For labs whose exercise is a Prometheus rules file. It is apart from index.ts because it brings PromQL with it.
import { type Invariant, invariant } from '../grading/invariants.ts';
import type { Outcome } from '../grading/outcome.ts';
import type { Series } from '../grading/series.ts';
import { type Evaluation, evaluate } from '../ops/promql/rules.ts';
import type { RulesDocument } from '../ops/promql/rules-document.ts';
import { UnknownMetric } from '../ops/promql/selectors.ts';
import { Database, RuleError } from '../ops/promql/series.ts';
import type { Snapshot } from '../sim/statistics.ts';
import { type Chart, type Remark, type Remarks, remarks } from './lab.ts';

/** A line for a chart, from the broker's statistics. */
export const sampled =
  (value: (snapshot: Snapshot) => number): Series =>
  ({ trace }) =>
    (trace.statistics ?? []).map((snapshot) => [snapshot.t, value(snapshot)]);

const BAD_RULES = ['invalid', 'unknown-metric'] as const;
const OUTCOMES = ['false-alarm', 'missed', 'late', 'paged', 'quiet'] as const;

type Code = (typeof BAD_RULES | typeof OUTCOMES)[number];

export interface Alerting {
  file: string;
  /** How soon after trouble begins a rule must fire. */
  patience: number;
  /** The kinds of day. Each is the verdict for paging on a good day of that kind, or for missing a bad one. */
  kinds: readonly string[];
  /** `trouble` is when it begins, on a day that has any. */
  dayOf(run: Outcome): { kind: string; trouble?: number };
}

const minuteOf = (t: number): number => Math.floor(t / 60_000);

/** The rules must fire for trouble, and at no other time. The lab needs `statistics`, which `dashboard` gives. */
export function alerting({ file, patience, kinds, dayOf }: Alerting): {
  chart: Chart;
  remarks: Remarks;
  invariant: Invariant;
} {
  const evaluated = new WeakMap<Outcome, Evaluation[] | RuleError>();
  const evaluationsOf = (run: Outcome): Evaluation[] | RuleError => {
    if (!evaluated.has(run)) evaluated.set(run, tryRules(run, file));
    return evaluated.get(run) as Evaluation[] | RuleError;
  };

  const judge = (run: Outcome): Remark<Code> => {
    const evaluations = evaluationsOf(run);
    if (evaluations instanceof RuleError) {
      const code = evaluations instanceof UnknownMetric ? 'unknown-metric' : 'invalid';
      return { code, tone: 'bad', at: run.start, values: { problem: evaluations.message } };
    }
    const { trouble } = dayOf(run);
    const first = evaluations.find(({ firing }) => firing.length > 0);
    const since = trouble === undefined ? {} : { since: minuteOf(trouble) };
    if (!first)
      return trouble === undefined ? { code: 'quiet', tone: 'good' } : { code: 'missed', tone: 'bad', values: since };
    const delay = first.t - (trouble ?? Number.POSITIVE_INFINITY);
    const code = delay < 0 ? 'false-alarm' : delay > patience ? 'late' : 'paged';
    const values = { ...since, alert: first.firing[0], time: minuteOf(first.t) };
    return {
      code,
      tone: code === 'paged' ? 'good' : 'bad',
      at: run.trace.events.find(({ t }) => t >= first.t),
      values,
    };
  };

  const line =
    (state: 'pending' | 'firing'): Series =>
    (run) => {
      const evaluations = evaluationsOf(run);
      return evaluations instanceof RuleError ? [] : evaluations.map((each) => [each.t, each[state].length]);
    };

  return {
    chart: { unit: 'count', lines: { firing: line('firing'), pending: line('pending') } },
    remarks: remarks([...BAD_RULES, ...OUTCOMES], (run) => (meddled(run) ? undefined : judge(run))),
    invariant: invariant([...BAD_RULES, ...kinds, 'early', 'late'], (run) => {
      const { code, values = {} } = judge(run);
      const { kind, trouble } = dayOf(run);
      if (code === 'paged' || code === 'quiet') return undefined;
      if (code === 'false-alarm') return { code: trouble === undefined ? kind : 'early', values };
      return { code: code === 'missed' ? kind : code, values };
    }),
  };
}

/** Once the learner has broken something, the day is no longer the one that `dayOf` describes. */
const meddled = (run: Outcome): boolean => run.first('intervened', ({ nth }) => nth !== undefined) !== undefined;

function tryRules({ trace }: Outcome, file: string): Evaluation[] | RuleError {
  const document: RulesDocument = JSON.parse(trace.documents?.[file] as string);
  if ('problem' in document) return new RuleError(document.problem);
  try {
    return evaluate(document.rules, new Database(trace.statistics ?? []));
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}
