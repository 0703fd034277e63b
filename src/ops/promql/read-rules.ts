// Reads a Prometheus rules file.

import { parse } from 'yaml';
import { isRecord } from '../json.ts';
import { parseExpression } from './parse-expression.ts';
import type { Rule } from './rules.ts';
import { notModelled, RuleError } from './series.ts';
import { durationOf } from './syntax.ts';

const MOST_RULES = 10;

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
  if (!isRecord(value)) throw new RuleError(`${what} must be a mapping, with the fields ${known.join(', ')}`);
  const stranger = Object.keys(value).find((field) => !known.includes(field));
  if (stranger === undefined) return value;
  throw unmodelled.includes(stranger)
    ? notModelled(`the field ${stranger}`)
    : new RuleError(`field ${stranger} not found in ${what}`);
}

function listOf(value: unknown, field: string): unknown[] {
  if (!Array.isArray(value)) throw new RuleError(`${field} must be a list`);
  return value;
}
