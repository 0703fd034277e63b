// Times the playground in Chromium: from each edit until it is saved and its run is on the stage.
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { serveSite } from '../src/cli/site.ts';
import { add } from '../src/playground/edits.ts';
import { freshThing } from '../src/playground/fresh.ts';
import { importSketch } from '../src/playground/import.ts';
import type { Sketch } from '../src/playground/sketch.ts';
import { cpuSeconds } from './browser-support.ts';
import { largeDefinitions } from './large-definitions.ts';

const withProducer = (sketch: Sketch): Sketch => add(sketch, freshThing(sketch, 'producer'));

/** Writes the records that docs/playground.md describes, or with none, waits for the page's own save. */
const store = (page: Page, fields: { id: string; field: string; json: string }[] = []): Promise<void> =>
  page.evaluate(async (records) => {
    const opening = indexedDB.open('warren-playground');
    await new Promise((opened) => opening.addEventListener('success', opened));
    const writing = opening.result.transaction(['labels', 'fields'], 'readwrite');
    for (const record of records) writing.objectStore('fields').put(record);
    if (records.length > 0)
      writing.objectStore('labels').put({ id: 'a', version: 1, name: 'a', revision: 1, savedAt: 1 });
    await new Promise((written) => writing.addEventListener('complete', written));
  }, fields);

async function measure(queues: number): Promise<void> {
  const sketch = withProducer(importSketch('a', Buffer.from(largeDefinitions(queues))));
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  const settled = () => page.locator('.playground[data-ready]:not(.computing)').waitFor({ timeout: 120_000 });
  const press = (selector: string) => () => page.locator(selector).first().dispatchEvent('click');
  const type = (selector: string, text: string) => async () => {
    await page.locator(selector).fill(text);
    await page.keyboard.press('Enter');
  };
  const time = async (what: string, action: () => Promise<unknown>): Promise<void> => {
    const [cpu, start] = [await cpuSeconds(browser), performance.now()];
    await action();
    await Promise.all([settled(), store(page)]);
    const [wall, spent] = [performance.now() - start, 1_000 * ((await cpuSeconds(browser)) - cpu)];
    console.log(`  ${what.padEnd(36)}${wall.toFixed(0).padStart(6)} ms, CPU ${spent.toFixed(0).padStart(5)} ms`);
  };

  console.log(`${sketch.queues.length} queues, ${sketch.bindings.length} bindings, one producer`);
  await page.goto(`${site.url}playground/`);
  await settled();
  await store(
    page,
    Object.entries(sketch).map(([field, value]) => ({ id: 'a', field, json: JSON.stringify(value) })),
  );
  await time('open the page', () => page.reload().then(settled));
  await press('.thing.producer')();
  await page.locator('[name="Rate"]').waitFor();
  await time('change a rate', type('[name="Rate"]', '2'));
  await time('undo', press('[data-part="undo"]'));
  await time('add a queue', press('[data-add="queue"]'));
  await time('bind it', type('.adder input[list]', 'events-0'));
  await time('undo', press('[data-part="undo"]'));
  await press('[data-tab="terminal"]')();
  for (const what of ['a first command', 'another']) {
    await time(what, async () => {
      await type('[data-part="line"]', 'rabbitmqctl -s list_queues name | wc -l')();
      await page.locator('.terminal:not(.busy)').waitFor();
    });
  }
  const answer = await page.locator('[data-part="log"] > :last-child').innerText();
  if (!answer.endsWith(String(queues + 1))) throw new Error(`The terminal did not count every queue: ${answer}`);
  await page.close();
}

const site = await serveSite(0);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  for (const queues of [20, 2_000, 20_000]) await measure(queues);
} finally {
  await browser.close();
  site.close();
}
