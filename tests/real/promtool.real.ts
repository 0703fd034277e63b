// Holds our PromQL to Prometheus's, on series that are exported from runs of the model.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTENT, createRunner, pickFiles, readLabScript, readStarter } from '../../src/cli/lessons.ts';
import { compileSyntax } from '../../src/ops/promql/expression.ts';
import { parseExpression } from '../../src/ops/promql/parse-expression.ts';
import { readRules } from '../../src/ops/promql/read-rules.ts';
import { evaluate } from '../../src/ops/promql/rules.ts';
import { Database, INTERVAL, METRIC_NAMES } from '../../src/ops/promql/series.ts';
import { STATISTICS_INTERVAL } from '../../src/sim/statistics.ts';
import { BAD_FILES, EXPRESSIONS, UNMODELLED_FILES } from '../http/promql-cases.ts';
import { troubledRun } from '../http/site.ts';
import { attemptsFile } from '../support/lessons.ts';
import { promtool } from './promtool.ts';

const LESSON = 'operating/alerts';
const seconds = (ms) => `${ms / 1000}s`;

export default async function () {
  for (const [text] of BAD_FILES)
    assert(!promtool(['check', 'rules', 'rules.yml'], { 'rules.yml': text }).passed, text);
  for (const text of UNMODELLED_FILES)
    assert(promtool(['check', 'rules', 'rules.yml'], { 'rules.yml': text }).passed, text);

  const troubled = new Database(await troubledRun());
  compareValues(troubled);
  const example = readFileSync(join(CONTENT, LESSON, 'examples', 'broker.yml'), 'utf8');
  compareFirings(example, [troubled]);

  const verdicts = attemptsFile(LESSON, 'verdicts');
  const loads = (path) => !['invalid', 'unknown-metric'].includes(verdicts[path.split('/').at(-2)]);
  for (const [file, days] of await mornings()) {
    const paths = globSync(`{start,solution,attempts/*}/${file}`, { cwd: join(CONTENT, LESSON) }).filter(loads);
    assert(paths.length >= 5, file);
    for (const path of paths) compareFirings(readFileSync(join(CONTENT, LESSON, path), 'utf8'), days);
  }
}

/** Each day that the check tries, for each exercise. */
async function mornings() {
  const [runner, script, found] = [createRunner(), await readLabScript(LESSON), []];
  for (const [name, { edit, check }] of Object.entries(await import(join(CONTENT, LESSON, 'lab.ts')))) {
    const { runs } = (await runner.engine.call('outline', [script]))[name];
    const programs = await runner.compile(pickFiles(readStarter(LESSON), runs));
    const days = [];
    for (const { settings } of [{}, ...check.cases])
      days.push(new Database((await runner.run({ script, name }, programs, [], settings)).trace.statistics));
    found.push([edit[0], days]);
  }
  runner.close();
  return found;
}

const selectorOf = (labels) => `{${Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(value)}`)}}`;

/** Those that the text names. `_` is a moment with no scrape. */
function inputOf(database, text) {
  const series = METRIC_NAMES.filter((name) => text.includes(name)).flatMap((name) => database.series(name));
  return series.map(({ labels, readings }) => {
    const at = new Map(readings);
    const values = Array.from({ length: database.end / STATISTICS_INTERVAL + 1 }, (_, i) => {
      const t = i * STATISTICS_INTERVAL;
      return at.get(t) ?? (at.has(t - INTERVAL) ? 'stale' : '_');
    });
    return { series: selectorOf(labels), values: values.join(' ') };
  });
}

function expectSame(rules, tests) {
  const whole = tests.map((test) => ({ interval: seconds(STATISTICS_INTERVAL), ...test }));
  const suite = JSON.stringify({ rule_files: ['rules.yml'], evaluation_interval: seconds(INTERVAL), tests: whole });
  const { passed, output } = promtool(['test', 'rules', 'test.yml'], { 'rules.yml': rules, 'test.yml': suite });
  assert(passed, `${rules}\n${output.slice(0, 4_000)}`);
}

/** At each evaluation, the same alerts must be pending and the same firing. */
function compareFirings(rules, days) {
  const tests = days.map((database) => ({
    input_series: inputOf(database, rules),
    promql_expr_test: evaluate(readRules(rules), database).map(({ t, ...states }) => ({
      expr: 'count by (alertname, alertstate) (ALERTS)',
      eval_time: seconds(t),
      exp_samples: Object.entries(states).flatMap(([alertstate, names]) =>
        [...Map.groupBy(names, String)].map(([alertname, { length }]) => ({
          labels: selectorOf({ alertname, alertstate }),
          value: length,
        })),
      ),
    })),
  }));
  expectSame(rules, tests);
}

/** promtool compares exactly, so both sides round to millionths. */
function compareValues(database) {
  const times = [4, 6, 7.25, 9, 11, 14].map((minutes) => minutes * 60_000);
  const promql_expr_test = EXPRESSIONS.flatMap((source) =>
    times.map((t) => ({
      expr: `round(1e6 * (${source}\n))`,
      eval_time: seconds(t),
      exp_samples: compileSyntax(
        parseExpression(source),
        database,
      )(t).map(({ labels: { __name__, ...labels }, value }) => ({
        labels: selectorOf(labels),
        value: Math.round(1e6 * value),
      })),
    })),
  );
  expectSame('groups: []', [{ input_series: inputOf(database, EXPRESSIONS.join()), promql_expr_test }]);
}
