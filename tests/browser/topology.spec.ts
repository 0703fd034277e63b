import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { largeDefinitions } from '../../bench/large-definitions.ts';
import { sampleText } from '../playground/files.ts';
import { axeViolations } from './axe.ts';
import { test } from './page.ts';
import { openPlayground } from './playground.ts';

test.use({ reducedMotion: 'reduce' });

async function openPanels(page) {
  const ground = await openPlayground(page);
  const tab = async (name) => {
    await ground.tab(name);
    return page.locator(`[data-pane="${name.toLowerCase()}"]`);
  };
  const bring = async (name, text) => {
    const file = { name, mimeType: 'application/json', buffer: Buffer.from(text) };
    await (await tab('Import')).locator('input').setInputFiles(file);
  };
  return { tab, bring, press: (name) => ground.button(name).click(), notice: ground.part('notice') };
}

test('an export is imported, reviewed, asked about and exported, and its passwords are stored nowhere', async ({
  page,
}) => {
  const { tab, bring, press, notice } = await openPanels(page);
  const sent = [];
  page.on('request', (request) => request.method() !== 'GET' && sent.push(request.url()));
  await bring('shop.json', sampleText('3.8-cluster'));
  await expect(notice).toHaveText('Imported 4 queues, 3 exchanges and 4 bindings.');
  const review = page.locator('[data-pane="review"]');
  await expect(review).toContainText('The shovel parameter to-hq in vhost shop is not modelled.');
  const mirroring = review.locator('section', { hasText: 'A mirroring policy' });
  expect(await mirroring.getByRole('link').evaluate(({ href }) => href)).toMatch(/\/operating\/quorum-queues\/$/);
  await expect(page.locator('.map canvas')).toBeVisible();
  expect(await axeViolations(page, '.topology')).toEqual([]);

  const route = await tab('Route');
  await route.getByLabel('Routing key').fill('refund');
  await press('Show its path');
  await expect(route).toContainText('At orders, nothing matches: on to its alternate, dead.At dead: on to parked.');
  expect(await axeViolations(page, '.topology')).toEqual([]);
  await press('Send it on the stage');
  await expect(page.locator('.stage [data-part="across"]')).toContainText(/parked\D*Ready 1/);
  await expect(page.locator('[data-part="fault-marks"]')).toBeEmpty();
  await route.getByLabel('Routing key').fill('another');
  await expect(route.getByRole('status')).toBeEmpty();

  await tab('Export');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Download definitions.json')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).queues).toHaveLength(4);

  await bring('cut.json', sampleText('3.8-cluster').slice(0, 200));
  await expect(page.locator('[data-pane="import"]')).toContainText(
    'cut.json was not imported. The JSON stops half way',
  );
  await expect(page.locator('[data-part="name"]')).toHaveValue('shop');
  const stored = async () => JSON.stringify(await page.context().storageState({ indexedDB: true }));
  await expect.poll(stored).toContain('to-hq');
  expect([(await stored()).includes('hunter2'), sent]).toEqual([false, []]);
});

test('a message that is sent from Route brings its vhost onto the stage', async ({ page }) => {
  const { tab, bring, press, notice } = await openPanels(page);
  const queues = [
    { vhost: 'eu', name: 'there' },
    { vhost: '/', name: 'here' },
  ];
  await bring('two.json', JSON.stringify({ vhosts: [{ name: 'eu' }, { name: '/' }], queues }));
  await expect(notice).toContainText('2 queues');
  const route = await tab('Route');
  for (const { vhost, name } of queues.toReversed()) {
    await route.getByLabel('Vhost').selectOption(vhost);
    await route.getByLabel('Routing key').fill(name);
    await press('Send it on the stage');
    await expect(page.locator(`.stage svg[data-part]:visible [data-node="queue:${name}"]`)).toContainText('Ready 1');
  }
});

test('2,000 queues are searched, focused on and zoomed by keyboard', async ({ page }) => {
  const { bring, notice } = await openPanels(page);
  await bring('large.json', largeDefinitions(2000));
  await expect(notice).toContainText('2,000 queues');
  const map = page.locator('.topology.map');
  await expect(map).toContainText('2,000 queues and 101 exchanges');
  await map.getByRole('searchbox').fill('QUEUE-1957');
  await expect(map.getByRole('status')).toHaveText('1 match');
  await page.keyboard.press('Enter');
  await expect(map.getByRole('heading', { name: 'team-57.queue-1957' })).toBeFocused();
  await map.getByRole('button', { name: 'events-57', exact: true }).press('Enter');
  await expect(map).toContainText('88 more are listed and not drawn.');

  const picture = () =>
    map
      .locator('canvas')
      .evaluate((canvas) => new Promise((drawn) => requestAnimationFrame(drawn)).then(() => canvas.toDataURL()));
  const fitted = await picture();
  await map.locator('canvas').press('+');
  await expect.poll(picture).not.toBe(fitted);
});
