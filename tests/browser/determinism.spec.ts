import { expect } from '@playwright/test';
import { createRunner, readLabScript } from '../../src/cli/lessons.ts';
import { CHANCY_RUN } from '../support/chancy-run.ts';
import { exposeRunner } from '../support/page-runner.ts';
import { test } from './page.ts';

test.use({ timezoneId: 'Asia/Shanghai', locale: 'de-DE' });

test('one run gives the same trace 100 times in the browser, and the one that Node gives', async ({ page }) => {
  await page.goto('reliability/crash-mid-ack/');
  await exposeRunner(page);
  const traces = await page.evaluate(async ({ files, interventions }) => {
    const programs = await runner.compile(files);
    const seen = new Set();
    for (let i = 0; i < 100; i++) {
      if (i % 25 === 0) runner.close();
      seen.add(JSON.stringify((await runner.run(lab, programs, interventions)).trace));
    }
    return [...seen];
  }, CHANCY_RUN);

  const inNode = createRunner();
  const source = { script: await readLabScript('reliability/crash-mid-ack'), name: 'charge' };
  const { trace } = await inNode.run(source, await inNode.compile(CHANCY_RUN.files), CHANCY_RUN.interventions);
  inNode.close();
  expect(traces.map((text) => JSON.parse(text))).toEqual([trace]);
});
