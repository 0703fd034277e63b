// Measures in Chromium how drills open and skip, each in a worker that is started as a page starts it. It needs /proc.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { drillNames, readDrillSource } from '../src/cli/drills.ts';
import type { Incident } from '../src/drills/incident.ts';
import { prepareDrill } from '../src/drills/prepare.ts';
import type { DrillSource } from '../src/drills/protocol.ts';
import { bundleLab } from '../src/sandbox/bundle.ts';
import { splitWorker } from '../src/sandbox/bundle-parts.ts';
import { type BarePage, launchBare } from './bare-browser.ts';
import { cpuSeconds, peakMegabytes, report } from './browser-support.ts';

/** It is run in the page, so it can use nothing around it. */
type Action<Value = unknown> = (incident: Incident) => Value | Promise<Value>;

const { core, parts } = await splitWorker('drill');
const files = new Map([
  ['/', `<script>const module = {}; ${await bundleLab('bench/drill-page.ts')}</script>`],
  ['/drill.js', core],
  ...parts.map(([part, script]) => [`/drill-${part}.js`, script] as const),
]);
const server = createServer(({ url = '' }, response) => response.end(files.get(url))).listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = launchBare();

/** A browser that has only just been launched is busy with pages of its own, as a reader's is not. */
async function untilIdle(): Promise<void> {
  for (let [before, now] = [-1, 0]; now - before > 0.02; [before, now] = [now, await cpuSeconds(browser)])
    await sleep(250);
}

const ask = <Value>(page: BarePage, action: Action<Value>): Promise<Value> => page.evaluate(`(${action})(incident)`);

async function time(page: BarePage, what: string, action: Action): Promise<void> {
  const used = await cpuSeconds(browser);
  const start = performance.now();
  await ask(page, action);
  const took = performance.now() - start;
  report(`${what} (${((await cpuSeconds(browser)) - used).toFixed(1)} s of CPU)`, took, 'ms', 2_000);
}

async function measure(name: string, source: DrillSource, more?: (page: BarePage) => Promise<void>): Promise<void> {
  const page = await browser.open(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.evaluate(`const incident = module.exports.begin('/drill.js', ${JSON.stringify(source)})`);
  await untilIdle();
  await time(page, `${name}: opens`, (it) => it.open());
  await time(page, '  skips an hour', (it) => it.advance(3_600_000));
  await more?.(page);
  await page.close();
}

await measure('A backlog of 1,000,000', prepareDrill(await bundleLab('bench/backlog-drill.ts'), {}), async (page) => {
  const most = await ask(page, (it) => Math.max(...it.snapshots.map(({ queues }) => queues[0]?.messages ?? 0)));
  if (most < 1e6) throw new Error(`The backlog reached only ${most}.`);
  report('  peak memory so far', await peakMegabytes(browser), 'MB', 500);
  await time(page, '  verifies', (it) => it.verify());
  await time(page, '  debriefs', async (it) => (await it.debrief()).figures);
  report('  peak memory', await peakMegabytes(browser), 'MB', 500);
  const start = performance.now();
  await ask(page, (it) => it.enter(undefined, ''));
  console.log(
    `  Opening its terminal now, which makes all that again, takes ${(performance.now() - start).toFixed(0)} ms.`,
  );
  await time(page, '  lists its queues', (it) => it.enter(undefined, 'rabbitmqctl list_queues'));
  report('  peak memory with the shell', await peakMegabytes(browser), 'MB', 500);
});

for (const name of drillNames().filter((each) => each.includes(process.env.DRILL ?? '')))
  await measure(name, await readDrillSource(name));
await browser.close();
server.close();
