import { hostOf } from '../../sim/scenario.ts';
import type { Snapshot } from '../../sim/statistics.ts';
import { FAMILIES, type Labels } from '../metrics/families.ts';
import { localTo } from '../metrics/local.ts';

/** Prometheus scrapes, and evaluates its rules, this often. The two are not in step, as they seldom are. */
export const INTERVAL = 15_000;
export const SCRAPE_OFFSET = 5_000;

export type Reading = readonly [t: number, value: number];

/** The metric's name is the label `__name__`. */
export interface Series {
  labels: Labels;
  readings: Reading[];
}

/** A mistake in a rule, or something in it that we cannot evaluate. */
export class RuleError extends Error {}

export const notModelled = (what: string): RuleError => new RuleError(`Warren does not model ${what}`);

export const signatureOf = (labels: Labels): string => JSON.stringify(Object.entries(labels).sort());

export const METRIC_NAMES = FAMILIES.map(({ name }) => `rabbitmq_${name}`);

/** What Prometheus would hold after scraping /metrics/per-object on each node. A metric is gathered when first wanted. */
export class Database {
  readonly end: number;
  readonly #scrapes: Snapshot[];
  readonly #metrics = new Map<string, Series[]>();

  constructor(snapshots: readonly Snapshot[]) {
    this.#scrapes = snapshots.filter(({ t }) => t % INTERVAL === SCRAPE_OFFSET);
    this.end = snapshots.at(-1)?.t ?? 0;
  }

  has(name: string): boolean {
    return METRIC_NAMES.includes(name);
  }

  series(name: string): Series[] {
    const known = this.#metrics.get(name) ?? this.#gather(name);
    this.#metrics.set(name, known);
    return known;
  }

  #gather(name: string): Series[] {
    const family = FAMILIES[METRIC_NAMES.indexOf(name)];
    const series = new Map<string, Series>();
    for (const snapshot of this.#scrapes) {
      for (const node of snapshot.nodes) {
        const local = localTo(node.name, snapshot);
        for (const point of (local && family?.points(local)) ?? []) {
          const labels = { __name__: name, job: 'rabbitmq', instance: `${hostOf(node.name)}:15692`, ...point.labels };
          const signature = signatureOf(labels);
          if (!series.has(signature)) series.set(signature, { labels, readings: [] });
          series.get(signature)?.readings.push([snapshot.t, point.value]);
        }
      }
    }
    return [...series.values()];
  }
}
