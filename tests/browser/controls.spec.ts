import { expect } from '@playwright/test';
import { openLab } from './lab.ts';
import { PHONE, requestsOf, test } from './page.ts';

const CRASH = 'reliability/crash-mid-ack/';

test('the diagram and the code are there with no script', async ({ browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(CRASH);
  await expect(page.locator('#lab-charge svg[data-part]:visible')).toContainText('Ready 0 · Unacked 0');
  await expect(page.locator('#lab-charge .line').filter({ hasText: 'ch.ack(msg)' })).toBeVisible();
});

test('Step goes forward and back, one event at a time', async ({ page }) => {
  const lab = await openLab(page, CRASH, 'charge');
  const last = lab.panel.getByRole('listitem').last();
  for (const text of ['subscribed to payments', 'published it to orders', 'routed it to payments', 'at the head']) {
    await lab.button('Step forward').click();
    await expect(last).toContainText(text);
  }
  await expect(lab.stage).toContainText('Ready 1 · Unacked 0');
  await lab.button('Step back').click();
  await expect(last).toContainText('routed it to payments');
  await expect(lab.stage).toContainText('Ready 0 · Unacked 0');
});

test('acting in the past undoes what was done later', async ({ page }) => {
  const lab = await openLab(page, CRASH, 'charge');
  await lab.scrub(0.7);
  await lab.button('The broker: break it').click({ position: { x: 30, y: 15 } });
  await lab.rerunBy('Restart the broker');
  await expect(lab.panel).toContainText('The broker started');
  await lab.scrub(0.15);
  await lab.breakActor('worker', 'Cut its connection');
  await expect(lab.panel).toContainText('read ECONNRESET');
  await lab.scrub(1);
  await expect(lab.panel).not.toContainText('The broker stopped');
  await lab.button('Clear faults').click();
  await expect(lab.part('fault-marks')).toBeEmpty();
});

test('a lab that is off screen asks for no frames, and carries on when it is back', async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 240 });
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.framesAsked = 0;
    window.requestAnimationFrame = (callback) => ++window.framesAsked && request(callback);
  });
  const lab = await openLab(page, '', 'shop');
  const framesOver = (ms) =>
    page.evaluate(async (wait) => {
      const before = window.framesAsked;
      await new Promise((done) => setTimeout(done, wait));
      return window.framesAsked - before;
    }, ms);
  await expect.poll(() => framesOver(200)).toBeGreaterThan(0);
  await page.getByText('not affiliated').scrollIntoViewIfNeeded();
  await expect(lab.root).not.toBeInViewport();
  await expect.poll(() => framesOver(500)).toBe(0);
  await lab.stage.scrollIntoViewIfNeeded();
  await expect.poll(() => framesOver(200)).toBeGreaterThan(0);
});

test('Monaco loads when first wanted, and knows amqplib', async ({ page, baseURL }) => {
  const fetched = requestsOf(page);
  const lab = await openLab(page, CRASH, 'charge');
  expect(fetched(/monaco|editor\.(api|worker)|compiler/)).toEqual([]);

  await lab.focusEditor();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type("ch.prefetch('many');\nch.assertQ");
  await expect(page.locator('.suggest-widget')).toContainText('assertQueue');
  await page.keyboard.press('Tab');
  await expect(lab.root.locator('.squiggly-error')).toHaveCount(1);
  await page.keyboard.press('F8');
  await expect(lab.root.locator('.marker-widget')).toContainText(
    "'string' is not assignable to parameter of type 'number'",
  );
  expect(fetched().filter((url) => !url.startsWith(baseURL) && !/^(blob|data):/.test(url))).toEqual([]);
});

test('Reset can be undone, and hints come one at a time', async ({ page }) => {
  const lab = await openLab(page, CRASH, 'charge');
  await lab.write('// mine');
  await lab.button('Reset').click();
  await expect(lab.root.locator('.view-lines')).toContainText('bank.charge');
  await lab.button('Undo reset').click();
  await expect(lab.root.locator('.view-lines')).toHaveText('// mine');
  await lab.button('Hint 1/3').click();
  await lab.button('Hint 2/3').click();
  await expect(lab.part('hints').getByRole('listitem')).toHaveCount(2);
});

test('a key can be broken by keyboard alone, with reduced motion', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const lab = await openLab(page, '', 'shop');
  await expect(lab.button('Play')).toBeVisible();
  await lab.button('checkout: break it').focus();
  await page.keyboard.press('Enter');
  await expect(lab.part('menu').getByRole('textbox')).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type('x\n');
  await expect(lab.part('announcer')).toContainText(/vanish|Dropped/);
  await lab.stage.locator('.fallen').press('Enter');
  await expect(lab.met).toHaveCount(2);
});

test('Compare and watching the solution leave the code and the goals alone', async ({ page }) => {
  const lab = await openLab(page, 'routing/break-a-routing-key/', 'logs');
  await lab.button('Compare').click();
  await expect(page.getByRole('dialog', { name: 'Compare' }).locator('ins').first()).toContainText(
    "bindQueue('pager', 'logs', 'error')",
  );
  await lab.button('Close').click();
  await lab.speed(16);
  await lab.button('Watch the solution run').click();
  await expect(lab.stage.locator('[data-node="queue:pager"]')).toContainText('Ready 2');
  await expect(lab.met).toHaveCount(0);
  await expect(lab.root.getByLabel('Code of bindings.ts')).not.toHaveValue(/'error'/);
});

test('a slider runs the lab afresh, and the charts and the remark follow', async ({ page }) => {
  const lab = await openLab(page, 'choosing/absorb-a-spike/', 'spike');
  await lab.speed(4);
  await lab.root.getByLabel('Consumers').fill('6');
  await expect(lab.part('remark')).toContainText('gone at 27 s');
  await expect(lab.met).toHaveCount(2);
  await lab.scrub(0.3);
  await expect(lab.root.locator('[data-chart="flow"] figcaption')).toContainText('Out 30/s');
  await expect(lab.part('remark')).toBeEmpty();
});

test('a long list of events follows the playhead, and can be scrolled back while it plays', async ({ page }) => {
  const lab = await openLab(page, 'choosing/absorb-a-spike/', 'spike');
  const lines = lab.panel.getByRole('listitem');
  await lab.tab('Events').click();
  await lab.panel.scrollIntoViewIfNeeded();
  await lab.scrub(0.3);
  await expect(lines).toHaveCount(200);
  await expect(lines.last()).toBeInViewport();
  await lab.speed(0.25);
  await lab.button('Play').click();
  await expect.poll(() => lines.count()).toBeLessThan(30);
  await lab.panel.press('Home');
  await expect(lines).toHaveCount(200);
  await expect(lines.last()).not.toBeInViewport();
  await lab.panel.press('End');
  await expect.poll(() => lines.count()).toBeLessThan(30);
  await lab.button('Pause').click();
  await expect(lines).toHaveCount(200);
  await page.setViewportSize(PHONE.viewport);
  await lab.panel.scrollIntoViewIfNeeded();
  await expect(lines.last()).toBeInViewport();
});

test('on a phone, a reading stays beside its slider, and options that wrap stay together', async ({ page }) => {
  await page.setViewportSize(PHONE.viewport);
  const slider = (await openLab(page, 'reference/myths/', 'timeout')).root.getByRole('slider').first();
  const [track, reading] = [await slider.boundingBox(), await slider.locator('+ .reading').boundingBox()];
  expect(reading.x).toBeGreaterThan(track.x + track.width);

  const { root } = await openLab(page, 'reliability/delays/', 'head');
  const options = root.getByRole('radiogroup').first().locator('.option');
  const [first, second] = [await options.nth(0).boundingBox(), await options.nth(1).boundingBox()];
  expect(second.x).toBeGreaterThanOrEqual(first.x);
});

test('a diagnosis is of one queue, and is taken back when another is chosen', async ({ page }) => {
  const lab = await openLab(page, 'consuming/ready-and-unacked/', 'rounds');
  for (const name of ['no consumer', 'invoices']) await lab.choose(name);
  await expect(lab.root.getByRole('radio', { name: 'not sure yet' })).toBeChecked();
  await lab.scrub(1);
  await expect(lab.met).toHaveCount(0);
  await lab.choose('no consumer');
  await expect(lab.met).toHaveCount(1);
});

test('a sweep has a figure for a setting between its own', async ({ page }) => {
  const lab = await openLab(page, 'consuming/prefetch/', 'database');
  await lab.root.getByRole('slider', { name: 'Prefetch' }).fill('5');
  await expect(lab.root.locator('.charts .marks').getByText('5', { exact: true }).first()).toBeVisible();
  await expect(lab.part('value-acks').first()).toContainText(/\d/);
});
