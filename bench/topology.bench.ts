// Times a large definitions file in the playground: importing it, and then search, focus and zoom.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { serveSite } from '../src/cli/site.ts';
import { cpuSeconds, report } from './browser-support.ts';
import { largeDefinitions } from './large-definitions.ts';

const QUEUES = 2000;
const MOST = { import: 2000, growth: 15, step: 100 };

const painted = (page: Page): Promise<unknown> =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** Milliseconds from the file's being chosen, or from an action, to the frame that shows the result. */
async function measure(queues: number): Promise<Record<string, { wall: number; cpu: number }>> {
  const file = join(folder, `${queues}.json`);
  writeFileSync(file, largeDefinitions(queues));
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site.url}playground/`);
  await page.locator('.playground[data-ready]').waitFor();
  await page.getByRole('tab', { name: 'Import' }).click();
  await page.locator('.drop').waitFor();

  const times: Record<string, { wall: number; cpu: number }> = {};
  const time = async (what: string, action: () => Promise<unknown>): Promise<void> => {
    const [cpu, start] = [await cpuSeconds(browser), performance.now()];
    await action();
    await painted(page);
    times[what] = { wall: performance.now() - start, cpu: ((await cpuSeconds(browser)) - cpu) * 1000 };
  };
  await time('import, review and map', async () => {
    await page.locator('.drop input').setInputFiles(file);
    await page.waitForFunction(() => document.querySelector('.finding') && document.querySelector('.map .details p'));
  });
  await page.locator('.playground[data-ready]').waitFor();
  await page.locator('.map canvas').focus();
  await time('zoom the whole vhost', () => page.keyboard.press('+'));
  await page.locator('.map input').focus();
  await time('search', () => page.keyboard.insertText('queue-195'));
  await time('focus', () => page.keyboard.press('Enter'));
  await browser.close();
  return times;
}

const folder = mkdtempSync(join(tmpdir(), 'warren-bench-'));
const site = await serveSite(0);
const [small, large] = [await measure(QUEUES), await measure(10 * QUEUES)];
site.close();
rmSync(folder, { recursive: true });

for (const [what, { wall, cpu }] of Object.entries(small)) {
  const most = what.startsWith('import') ? MOST.import : MOST.step;
  const tenfold = large[what] as { wall: number; cpu: number };
  report(`2,000 queues, 10,000 bindings: ${what} (CPU ${cpu.toFixed(0)} ms)`, wall, 'ms', most);
  report(
    `  ten times that: ${tenfold.wall.toFixed(0)} ms (CPU ${tenfold.cpu.toFixed(0)} ms)`,
    tenfold.wall / wall,
    '×',
    MOST.growth,
  );
}
