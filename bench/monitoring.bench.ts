// Times an hour of statistics, and what reads them, on a small broker and on large ones. Figures are processor time.

import { serialize } from 'node:v8';
import { momentAt, pageAt } from '../src/lab/management/pages.ts';
import { curl } from '../src/ops/http/curl.ts';
import { parseExpression } from '../src/ops/promql/parse-expression.ts';
import { evaluate } from '../src/ops/promql/rules.ts';
import { Database } from '../src/ops/promql/series.ts';
import { siteOf } from '../src/sandbox/shell-site.ts';
import type { ActorSpec, Scenario } from '../src/sim/scenario.ts';
import { Simulation } from '../src/sim/simulation.ts';
import { cpuTime } from './figures.ts';

const HOUR = 3_600_000;
const BUSY_QUEUES = 3;

const time = async (work: () => unknown): Promise<number> => Math.round(await cpuTime(work, process.threadCpuUsage));

function scenarioOf(queues: number, connections: number, statistics: boolean): Scenario {
  const names = Array.from({ length: queues }, (_, i) => `q${i}`);
  const consumers = Array.from({ length: connections }, (_, i): [string, ActorSpec] => [
    `worker${i}`,
    { kind: 'consumer', queue: `q${i % queues}`, prefetch: 5, work: 100 },
  ]);
  const message = () => ({ body: 'order' });
  const checkout: ActorSpec = {
    kind: 'publisher',
    exchange: '',
    key: names.slice(0, BUSY_QUEUES),
    every: 1_000,
    message,
  };
  const actors = { checkout, ...Object.fromEntries(consumers) };
  return { queues: Object.fromEntries(names.map((name) => [name, {}])), actors, duration: HOUR, statistics };
}

async function measure(queues: number, connections: number): Promise<Record<string, number>> {
  const host = { startProgram() {}, pulse() {} };
  const [plain, watched] = [false, true].map(
    (on) => new Simulation(scenarioOf(queues, connections, on), { programs: {}, seed: 1, interventions: [] }, host),
  ) as [Simulation, Simulation];
  const [without, withThem] = [await time(() => plain.advanceTo(HOUR)), await time(() => watched.advanceTo(HOUR))];
  const { site } = siteOf(watched);
  const files = { read: async () => '', write: async () => {} };
  const get = (url: string) =>
    time(async () => {
      const { exitCode, stderr } = await curl({ args: ['-f', '-u', 'guest:guest', url], stdin: '', files }, site);
      if (exitCode !== 0) throw new Error(stderr);
    });
  const rule = { alert: 'A', expr: parseExpression('deriv(rabbitmq_queue_messages_ready[2m]) > 0'), for: 0 };
  return {
    queues,
    connections,
    'run, ms': without,
    'with statistics, ms': withThem,
    'to the page, MB': Math.round(serialize(site.statistics).length / 1e5) / 10,
    'Overview, ms': await time(() => pageAt({ page: 'overview' }, momentAt(site.statistics, HOUR, HOUR))),
    '/api/channels, ms': await get('localhost:15672/api/channels'),
    '/metrics/per-object, ms': await get('localhost:15692/metrics/per-object'),
    'a rule, ms': await time(() => evaluate([rule], new Database(site.statistics))),
  };
}

await measure(3, 3);
console.table([await measure(3, 3), await measure(20, 100), await measure(200, 1_000)]);
