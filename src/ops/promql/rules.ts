// Prometheus's alert rules, and when they are pending and firing.
import { compileSyntax } from './expression.ts';
import { EVERY_LABEL, grouped } from './operators.ts';
import { type Database, INTERVAL, RuleError, signatureOf } from './series.ts';
import type { Syntax } from './syntax.ts';

export interface Rule {
  alert: string;
  expr: Syntax;
  /** How long the expression must give a series, without a break, before the alert fires. */
  for: number;
}

/** One evaluation of all the rules. Each list names an alert once for each of its series. */
export interface Evaluation {
  t: number;
  pending: string[];
  firing: string[];
}

export function evaluate(rules: Rule[], database: Database): Evaluation[] {
  const evaluations = Array.from(
    { length: Math.floor(database.end / INTERVAL) + 1 },
    (_, i): Evaluation => ({ t: i * INTERVAL, pending: [], firing: [] }),
  );
  for (const rule of rules) {
    const expression = compileSyntax(rule.expr, database);
    let since = new Map<string, number>();
    for (const { t, pending, firing } of evaluations) {
      const active = expression(t).map(({ labels }) => signatureOf(grouped(labels, EVERY_LABEL)));
      since = new Map(active.map((signature) => [signature, since.get(signature) ?? t]));
      if (since.size < active.length)
        throw new RuleError('vector contains metrics with the same labelset after applying alert labels');
      for (const start of since.values()) (t - start >= rule.for ? firing : pending).push(rule.alert);
    }
  }
  return evaluations;
}
