// Measures in Chromium how drills open and skip, each in a worker that has only just started. It needs Linux's /proc.
import { chromium, type JSHandle } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { drillNames, readDrillSource } from '../src/cli/drills.ts';
import type { Incident } from '../src/drills/incident.ts';
import { prepareDrill } from '../src/drills/prepare.ts';
import type { DrillSource } from '../src/drills/protocol.ts';
import { bundleLab } from '../src/sandbox/bundle.ts';
import { splitWorker } from '../src/sandbox/bundle-parts.ts';
import { cpuSeconds, peakMegabytes, report } from './browser-support.ts';

const { core, parts } = await splitWorker('drill');
/** By the paths that a page asks for. */
const SCRIPTS = new Map([
  ['/drill.js', core],
  ...parts.map(([part, script]) => [`/drill-${part}.js`, script] as const),
]);
const PAGE = await bundleLab('bench/drill-page.ts');
const browser = await chromium.launch({ executablePath: findChromium() });

async function time(what: string, action: () => Promise<unknown>): Promise<void> {
  const used = await cpuSeconds(browser);
  const start = performance.now();
  await action();
  const took = performance.now() - start;
  report(`${what} (${((await cpuSeconds(browser)) - used).toFixed(1)} s of CPU)`, took, 'ms', 2_000);
}

async function measure(name: string, source: DrillSource, more?: (incident: JSHandle<Incident>) => Promise<void>) {
  const page = await browser.newPage();
  await page.route('**', (route) =>
    route.fulfill({ body: SCRIPTS.get(new URL(route.request().url()).pathname) ?? '', contentType: 'text/html' }),
  );
  await page.goto('http://localhost/');
  const incident = await page.evaluateHandle<Incident>(
    `{ const module = {}; ${PAGE}; module.exports.begin('/drill.js', ${JSON.stringify(source)}) }`,
  );
  await time(`${name}: opens`, () => incident.evaluate((it) => it.open()));
  await time('  skips an hour', () => incident.evaluate((it) => it.advance(3_600_000)));
  await more?.(incident);
  await page.close();
}

const backlog = prepareDrill(await bundleLab('bench/backlog-drill.ts'), {});
await measure('A backlog of 1,000,000', backlog, async (incident) => {
  const most = await incident.evaluate((it) => Math.max(...it.snapshots.map(({ queues }) => queues[0]?.messages ?? 0)));
  if (most < 1e6) throw new Error(`The backlog reached only ${most}.`);
  report('  peak memory so far', await peakMegabytes(browser), 'MB', 500);
  await time('  verifies', () => incident.evaluate((it) => it.verify()));
  await time('  debriefs', () => incident.evaluate(async (it) => (await it.debrief()).figures));
  report('  peak memory', await peakMegabytes(browser), 'MB', 500);
  await time('  opens its terminal', () => incident.evaluate((it) => it.enter(undefined, '')));
  await time('  lists its queues', () => incident.evaluate((it) => it.enter(undefined, 'rabbitmqctl list_queues')));
  report('  peak memory', await peakMegabytes(browser), 'MB', 500);
});

for (const name of drillNames().filter((each) => each.includes(process.env.DRILL ?? '')))
  await measure(name, await readDrillSource(name));
await browser.close();
