// Keeping the playground's sketches.

import { expect } from '@playwright/test';
import { kept } from '../playground/files.ts';
import { test } from './page.ts';
import { openPlayground } from './playground.ts';

test.use({ reducedMotion: 'reduce' });

test('a sketch stored in format 1 opens, and no link, good or bad, takes its place', async ({ page }) => {
  const ground = await openPlayground(page);
  const { part, mark, button } = ground;
  await page.evaluate(
    async (stores) => {
      const opening = indexedDB.open('warren-playground');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const writing = opening.result.transaction(Object.keys(stores), 'readwrite');
      for (const [name, records] of Object.entries(stores))
        for (const record of records) writing.objectStore(name).put(record);
      await new Promise((resolve) => writing.addEventListener('complete', resolve));
    },
    JSON.parse(kept('stored-1.json')),
  );
  await page.reload();
  await expect(part('name')).toHaveValue('Kept sample');
  await expect(part('fault-marks')).toHaveText('×');

  const link = kept('sketch-link-1.txt');
  await page.goto(`playground/${link.slice(0, 300)}`);
  await expect(part('notice')).toContainText('This link is cut off');
  await page.goto(`playground/#sketch=1.300000.${'A'.repeat(300_000)}`);
  await expect(part('notice')).toContainText('This link is too large');
  await expect(part('name')).toHaveValue('Kept sample');

  await page.goto(`playground/${link}`);
  await expect(part('name')).toHaveValue('Kept sample 2');
  await expect(part('notice')).toBeEmpty();
  await button('Add queue').click();
  expect(await ground.sketches()).toEqual(['Kept sample 2', 'Kept sample']);
  await page.reload();
  await expect(mark('queue:queue')).toBeVisible();
  await expect(part('gate')).toBeVisible();

  await button('Sketches').click();
  await button('Delete Kept sample 2').click();
  await button('Delete for good').click();
  await expect(part('name')).toHaveValue('Kept sample');
  await expect(mark('queue:queue')).toBeHidden();
});

test('two tabs that change one sketch each keep their own', async ({ page, context }) => {
  const first = await openPlayground(page);
  await first.button('Add policy').click();
  await first.sketches();
  const other = await context.newPage();
  const second = await openPlayground(other);
  await second.button('Add queue').click();
  await second.sketches();
  await first.button('Add exchange').click();
  await expect(first.part('notice')).toContainText('Another tab has changed this sketch');
  expect(await first.sketches()).toEqual(['A small shop 2', 'A small shop']);
  await Promise.all([page.reload(), other.reload()]);
  await expect(first.mark('exchange:exchange')).toBeVisible();
  await expect(first.mark('queue:queue')).toBeHidden();
  await expect(second.mark('queue:queue')).toBeVisible();
  await expect(second.mark('exchange:exchange')).toBeHidden();
});

for (const [state, owner, method, error, warning] of [
  ['disabled', 'IDBFactory', 'open', 'SecurityError', 'not letting the page save'],
  ['full', 'IDBObjectStore', 'put', 'QuotaExceededError', 'storage is full'],
]) {
  test(`with storage ${state}, the page says so and keeps its sketches in memory`, async ({ page }) => {
    await page.addInitScript(`${owner}.prototype.${method} = () => { throw new DOMException('', '${error}'); };`);
    const { button, part, mark } = await openPlayground(page);
    await button('Add queue').click();
    await expect(part('warning')).toContainText(warning);
    await button('Sketches').click();
    await button('New sketch').click();
    await expect(mark('queue:queue')).toBeHidden();
    await button('Sketches').click();
    await button('A small shop').click();
    await expect(mark('queue:queue')).toBeVisible();
  });
}
