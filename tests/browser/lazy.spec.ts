import { format } from 'node:util';
import { expect } from '@playwright/test';
import { exposeRunner } from '../support/page-runner.ts';
import { openLab } from './lab.ts';
import { requestsOf, test } from './page.ts';

test('search and the editor are fetched only when reached for, and code is coloured at once', async ({ page }) => {
  const fetched = requestsOf(page);
  const lab = await openLab(page, 'reliability/crash-mid-ack/', 'charge');
  await expect(lab.part('sheets').locator('[style*="--code-keyword"]').first()).toBeVisible();
  expect(fetched(/pagefind|ui-core|monaco|compiler|shell/)).toEqual([]);
  // A hidden frame's workers would run at half speed.
  await expect(page.locator('iframe').first()).toHaveCSS('display', 'block');
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('prefetch');
  await expect(page.getByRole('dialog').getByRole('link').first()).toContainText(/prefetch/i);
});

test('the engine fetches a part when a program first needs it, and the run is as it should be', async ({ page }) => {
  const fetched = requestsOf(page);
  await page.goto('reliability/crash-mid-ack/');
  await exposeRunner(page);
  const logsOf = (code) =>
    page.evaluate(async (text) => {
      const { trace } = await runner.run(lab, await runner.compile({ 'worker.ts': text }));
      return [...new Set(trace.events.flatMap((event) => (event.type === 'logged' ? event.text : [])))];
    }, code);
  expect(await logsOf("console.log('%s orders', 2)")).toEqual(['2 orders']);
  expect(fetched(/inspect/)).toEqual([]);
  expect(await logsOf('try { console.log(new Map([[1, {}]])) } catch { console.log("caught") }')).toEqual([
    format(new Map([[1, {}]])),
  ]);
  expect(fetched(/inspect/)).toHaveLength(1);
});
