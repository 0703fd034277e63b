import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileSyntax } from '../../src/ops/promql/expression.ts';
import { parseExpression } from '../../src/ops/promql/parse-expression.ts';
import { readRules } from '../../src/ops/promql/read-rules.ts';
import { evaluate } from '../../src/ops/promql/rules.ts';
import { Database, METRIC_NAMES } from '../../src/ops/promql/series.ts';
import { BAD_FILES, UNMODELLED_FILES } from './promql-cases.ts';
import { troubledRun } from './site.ts';

const database = new Database(await troubledRun());
const LESSON = 'content/operating/alerts';
const example = readFileSync(`${LESSON}/examples/broker.yml`, 'utf8');
const run = (text) => evaluate(readRules(text), database);

test("each of the lesson's rules for production fires after its own trouble, and not before", () => {
  const firstMinute = (alert) => Math.floor(run(example).find(({ firing }) => firing.includes(alert))?.t / 60_000);
  expect(['ConsumerStuck', 'MessagesDropped', 'NodeUnreachable', 'PublishersBlocked'].map(firstMinute)).toEqual([
    5, 9, 15, 17,
  ]);
});

test('a file saved with a BOM and CRLF gives the same alerts', () => {
  expect(run(`\uFEFF${example.replaceAll('\n', '\r\n')}`)).toEqual(run(example));
});

test('each metric that the lesson names is one that the endpoint gives', () => {
  const names = readFileSync(`${LESSON}/en.mdx`, 'utf8').match(/rabbitmq_\w+/g);
  expect(new Set(names).difference(new Set(METRIC_NAMES))).toEqual(
    new Set(['rabbitmq_prometheus', 'rabbitmq_detailed_']),
  );
});

test.each([
  ['queue=~"ord"', []],
  [String.raw`queue=~"\x6f\162\u0064ers\\.?"`, ['orders']],
  ['queue=~"(?i)ORD.*|IDLE"', ['idle', 'orders']],
  ['queue!~"o.+", queue!="idle"', ['payments']],
])('{%s} selects %j', (matchers, queues) => {
  const points = compileSyntax(parseExpression(`rabbitmq_queue_messages_ready{${matchers}}`), database)(60_000);
  expect(points.map(({ labels }) => labels.queue).sort()).toEqual(queues);
});

test.each(BAD_FILES)('%j is refused', (text, reason) => expect(() => run(text)).toThrow(reason));

test.each(UNMODELLED_FILES)('%j is said not to be modelled', (text) =>
  expect(() => run(text)).toThrow(/^Warren does not model/),
);
