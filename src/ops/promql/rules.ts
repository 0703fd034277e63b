// A Prometheus rules file, and when its alerts are pending and firing.
import { parse } from 'yaml';
import { compileSyntax } from './expression.ts';
import { EVERY_LABEL, grouped } from './operators.ts';
import { type Database, INTERVAL, notModelled, RuleError, signatureOf } from './series.ts';
import { durationOf, parseExpression, type Syntax } from './syntax.ts';

const MOST_RULES = 10;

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

export function readRules(text: string): Rule[] {
  const { groups } = fieldsOf(parseYaml(text), 'the file', ['groups']);
  const rules = listOf(groups, 'groups').flatMap((group) => {
    const { name, rules } = fieldsOf(
      group,
      'a group',
      ['name', 'rules'],
      ['interval', 'limit', 'query_offset', 'labels'],
    );
    if (!name) throw new RuleError('Groupname must not be empty');
    return listOf(rules, 'rules').map(ruleOf);
  });
  if (rules.length > MOST_RULES) throw new RuleError(`the file has more than ${MOST_RULES} rules`);
  return rules;
}

function parseYaml(text: string): unknown {
  try {
    // Every value is wanted as it was written, so that `for: 5` is a bad duration and not a number.
    return parse(text, { schema: 'failsafe', logLevel: 'error' });
  } catch (error) {
    throw new RuleError(`yaml: ${(error as Error).message.split(/:?\n/)[0]}`);
  }
}

function ruleOf(value: unknown): Rule {
  const fields = fieldsOf(
    value,
    'a rule',
    ['alert', 'expr', 'for', 'labels', 'annotations'],
    ['record', 'keep_firing_for'],
  );
  const { alert, expr, for: wait = '0' } = fields;
  if (!alert || typeof alert !== 'string') throw new RuleError("one of 'record' or 'alert' must be set");
  if (!expr || typeof expr !== 'string') throw new RuleError("field 'expr' must be set in rule");
  return { alert, expr: parseExpression(expr), for: durationOf(String(wait)) };
}

function fieldsOf(value: unknown, what: string, known: string[], unmodelled: string[] = []): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new RuleError(`${what} must be a mapping, with the fields ${known.join(', ')}`);
  const stranger = Object.keys(value).find((field) => !known.includes(field));
  if (stranger === undefined) return { ...value };
  throw unmodelled.includes(stranger)
    ? notModelled(`the field ${stranger}`)
    : new RuleError(`field ${stranger} not found in ${what}`);
}

function listOf(value: unknown, field: string): unknown[] {
  if (!Array.isArray(value)) throw new RuleError(`${field} must be a list`);
  return value;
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
