import { expect } from '@playwright/test';
import { axeViolations } from './axe.ts';
import { openLab } from './lab.ts';
import { test } from './page.ts';

const CRASH = 'reliability/crash-mid-ack/';
const SAMPLE = 'tests/lab/work-1.json';

test('two tabs’ work and a file’s are merged, and go on to another browser', async ({
  page,
  context,
  browser,
  baseURL,
}) => {
  const other = await context.newPage();
  const [first, second] = [await openLab(page, CRASH, 'charge'), await openLab(other, CRASH, 'charge')];
  // Typing would fetch Monaco, which has nothing to do with saving.
  const type = (lab, text) =>
    lab.root
      .getByLabel('Code of worker.ts')
      .evaluate(
        (area, value) => Object.assign(area, { value }).dispatchEvent(new Event('input', { bubbles: true })),
        text,
      );
  await type(second, '// second tab');
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('second tab');
  await type(first, '// first tab');
  await expect(first.part('warning')).toContainText('also changed in another tab');
  await other.close();

  await page.getByRole('link', { name: 'Your work' }).click();
  await page.locator('warren-work input').setInputFiles(SAMPLE);
  await expect(page.locator('warren-work')).toContainText('Added 4 items. Kept 2 other versions below.');
  expect(await axeViolations(page, 'main')).toEqual([]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export' }).click(),
  ]);

  const elsewhere = await browser.newPage({ baseURL, serviceWorkers: 'block' });
  await elsewhere.goto('your-work/');
  const work = elsewhere.locator('warren-work');
  for (const told of ['Added 5 items. Kept 3 other versions', 'already here']) {
    await work.locator('input').setInputFiles(await download.path());
    await expect(work.getByRole('status')).toContainText(told);
  }
  const spare = work.locator('details', { hasText: 'second tab' });
  await spare.locator('summary').click();
  await spare.getByRole('button', { name: 'Use this version' }).click();
  await expect(work).toContainText('first tab');
  const lab = await openLab(elsewhere, CRASH, 'charge');
  await expect(lab.root.getByLabel('Code of worker.ts')).toHaveValue('// second tab');
  await expect(lab.met).toHaveCount(1);
  await elsewhere.close();
});

test('storage that is turned off is reported, and a lesson still runs', async ({ page }) => {
  await page.addInitScript(() => {
    for (const method of ['getItem', 'setItem']) {
      const real = Storage.prototype[method];
      Storage.prototype[method] = function (key, ...rest) {
        if (key.startsWith('warren:')) throw new DOMException('denied', 'SecurityError');
        return real.call(this, key, ...rest);
      };
    }
  });
  const lab = await openLab(page, CRASH, 'charge');
  await expect(lab.part('warning')).toContainText('not letting the page save');
  await lab.breakActor('worker', 'Kill before next ack');
  await expect(lab.met).toHaveCount(1);
  await page.goto('your-work/');
  await page.locator('warren-work input').setInputFiles(SAMPLE);
  await expect(page.locator('warren-work')).toContainText('no room for 5 more, so keep the file');
});
