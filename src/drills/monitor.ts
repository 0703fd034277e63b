// A drill's Prometheus: the broker's metrics, its services' own, and the rules and graphs that read them.
import type { Point } from '../ops/metrics/families.ts';
import { compileSyntax } from '../ops/promql/expression.ts';
import { type Evaluation, evaluate } from '../ops/promql/rules.ts';
import { Database, INTERVAL, RuleError, type Series, signatureOf } from '../ops/promql/series.ts';
import type { Plot } from '../sandbox/playback.ts';
import type { Snapshot } from '../sim/statistics.ts';
import type { Setting } from './drill.ts';
import type { Reader } from './reader.ts';

type Metrics = Map<string, Map<string, Series>>;

class WithServices extends Database {
  readonly #metrics: Metrics;

  constructor(snapshots: readonly Snapshot[], metrics: Metrics) {
    super(snapshots);
    this.#metrics = metrics;
  }

  override has(name: string): boolean {
    return this.#metrics.has(name) || super.has(name);
  }

  override series(name: string): Series[] {
    const own = this.#metrics.get(name);
    return own ? [...own.values()] : super.series(name);
  }
}

export const firingTimes = (evaluations: Evaluation[]): number[] =>
  evaluations.flatMap(({ t, firing }) => (firing.length > 0 ? [t] : []));

export class Monitor {
  readonly #snapshots: readonly Snapshot[];
  readonly #metrics: Metrics = new Map();
  readonly #reader: Reader;
  readonly #pulse: () => void;
  /** What has been worked out since the last evaluation fell due. */
  #known: { evaluation: number; database: Database; rules: Map<string, Evaluation[]> } | undefined;

  constructor(snapshots: readonly Snapshot[], reader: Reader, pulse: () => void) {
    this.#snapshots = snapshots;
    this.#reader = reader;
    this.#pulse = pulse;
  }

  scrape(t: number, metrics: Record<string, Point[]>): void {
    for (const [name, points] of Object.entries(metrics)) {
      const series = this.#metrics.get(name) ?? new Map<string, Series>();
      this.#metrics.set(name, series);
      for (const { labels, value } of points) {
        const signature = signatureOf(labels);
        if (!series.has(signature)) series.set(signature, { labels: { __name__: name, ...labels }, readings: [] });
        series.get(signature)?.readings.push([t, value]);
      }
    }
  }

  /** Each evaluation so far of a rules file. Throws a `RuleError` if the file is wrong. */
  evaluations(rules: string): Evaluation[] {
    const known = this.#current();
    const evaluations = known.rules.get(rules) ?? evaluate(this.#reader.rules(rules), known.database);
    known.rules.set(rules, evaluations);
    return evaluations;
  }

  /** As in Prometheus, deployed rules that cannot be evaluated fire nothing. They may have been fine when deployed. */
  deployed(rules: string): Evaluation[] {
    try {
      return this.evaluations(rules);
    } catch (error) {
      if (error instanceof RuleError) return [];
      throw error;
    }
  }

  query(expr: string, at: number): number[] {
    return compileSyntax(this.#reader.expression(expr), this.#current().database)(at).map(({ value }) => value);
  }

  plots(graphs: Setting['graphs']): Plot[] {
    return Object.entries(graphs).map(([name, { unit, lines }]) => ({
      name,
      unit,
      reference: undefined,
      lines: Object.entries(lines).flatMap(([line, expr]) => this.#lines(line, expr)),
    }));
  }

  #lines(name: string, expr: string): Plot['lines'] {
    const { database } = this.#current();
    const expression = compileSyntax(this.#reader.expression(expr), database);
    const lines = new Map<string, Plot['lines'][number]['samples']>();
    for (let t = 0; t <= database.end; t += INTERVAL) {
      for (const { labels, value } of expression(t)) {
        const { __name__, job, ...telling } = labels;
        const key = Object.values(telling).join(' ');
        if (!lines.has(key)) lines.set(key, []);
        if (Number.isFinite(value)) lines.get(key)?.push([t, value]);
      }
    }
    if (lines.size <= 1) return [{ name, samples: [...lines.values()][0] ?? [] }];
    return [...lines].map(([key, samples]) => ({ name: `${name}: ${key}`, samples }));
  }

  #current(): { database: Database; rules: Map<string, Evaluation[]> } {
    this.#pulse();
    const evaluation = Math.floor((this.#snapshots.at(-1)?.t ?? 0) / INTERVAL);
    if (this.#known?.evaluation !== evaluation)
      this.#known = { evaluation, database: new WithServices(this.#snapshots, this.#metrics), rules: new Map() };
    return this.#known;
  }
}
