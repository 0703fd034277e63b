import { expect } from '@playwright/test';
import { openDrill } from './drill.ts';
import { reach } from './keyboard.ts';
import { openLab } from './lab.ts';
import { expectNoSidewaysScroll, PHONE, test } from './page.ts';

const CRASH = 'reliability/crash-mid-ack/';
const FIX = ', { idempotencyKey: order.orderId }';

const redelivery = (lab) =>
  lab.panel.getByRole('listitem').filter({ hasText: 'marked redelivered' }).getByRole('button');

test('a lesson and its exercise are finished by keyboard alone', async ({ page }) => {
  const lab = await openLab(page, CRASH, 'charge');
  await reach(page.getByRole('radio').first(), 'Space');
  await expect(page.getByRole('radio').first()).toBeChecked();
  // The way between the file's tab and the stage leads through the editor, which must let Tab pass.
  const editor = lab.root.getByRole('textbox', { name: /Escape and then Tab/ });
  await reach(lab.button('Run'), 'Shift+Tab');
  await expect(editor).toBeAttached();
  await reach(lab.tab('worker.ts'));
  await reach(lab.button('worker: break it'));
  await reach(lab.button('Kill before next ack'));
  await expect(lab.button('Pause')).toBeVisible();
  await reach(lab.part('scrubber'), 'End');
  await reach(redelivery(lab));
  await expect(lab.met).toHaveCount(2);

  await reach(editor, 'ControlOrMeta+Home');
  for (let line = 1; line < 11; line++) await page.keyboard.press('ArrowDown');
  for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await page.keyboard.type(FIX);
  await page.keyboard.press('Tab');
  await expect(lab.root.locator('.monaco-editor.focused')).toBeVisible();
  await page.keyboard.press('Escape');
  await reach(lab.button('Check'));
  await expect(lab.verdict).toContainText('None went wrong');
  await expect(page.locator('a.done')).toHaveCount(1);
});

test('the stage can be read as text, which follows the playhead', async ({ page }) => {
  const lab = await openLab(page, 'routing/break-a-routing-key/', 'typo');
  await reach(lab.button('As text'));
  const lines = lab.part('stage-text').getByRole('listitem');
  await expect(lines.filter({ hasText: 'Program checkout' })).toHaveText(/: order\.created\. It publishes to orders\./);
  await expect(lines.filter({ hasText: 'Exchange orders' })).toContainText('It routes to stock by order.created.');
  await expect(lines.filter({ hasText: 'Queue stock' })).toContainText('Ready 0 · Unacked 0. It delivers to');
  await lab.button('checkout: break it').click();
  await lab.setKey('Routing key', 'order.creatd');
  await lab.scrub(1);
  await expect(lines.filter({ hasText: 'Exchange orders' })).toContainText(/\d+ dropped, no match/);
});

test('a playing stage announces trouble, and never twice in two seconds', async ({ page }) => {
  const lab = await openLab(page, 'routing/break-a-routing-key/', 'typo');
  await lab.part('announcer').evaluate((announcer) => {
    window.said = [];
    const play = announcer.parentElement.querySelector('[data-part="play"]');
    const note = () => play.textContent === 'Pause' && said.push([performance.now(), announcer.textContent]);
    new MutationObserver(note).observe(announcer, { childList: true, characterData: true, subtree: true });
  });
  await lab.speed(4);
  await lab.button('checkout: break it').click();
  await lab.setKey('Routing key', 'order.creatd');
  await expect(lab.button('Replay')).toBeVisible();
  const drops = (await page.evaluate(() => said)).filter(([, text]) => text.includes('Dropped'));
  expect(drops.length).toBeGreaterThan(0);
  expect(drops.filter(([at], i) => at - drops[i - 1]?.[0] < 2_000)).toEqual([]);
});

test.describe('on a 390-pixel touch screen', () => {
  test.use(PHONE);

  test('a lesson and its exercise are finished by touch, in a text area', async ({ page }) => {
    const lab = await openLab(page, CRASH, 'charge');
    await expect(lab.part('down')).toBeVisible();
    await page.getByRole('radio').first().tap();
    await lab.speed(4);
    await lab.button('worker: break it').tap();
    await lab.button('Kill before next ack').tap();
    await expect(lab.button('Replay')).toBeVisible();
    await redelivery(lab).tap();
    await expect(lab.met).toHaveCount(2);

    const code = lab.root.getByLabel('Code of worker.ts');
    await code.tap({ position: { x: 100, y: 30 } });
    await code.fill((await code.inputValue()).replace('order.cents', `order.cents${FIX}`));
    await lab.button('Check').tap();
    await expect(lab.verdict).toContainText('None went wrong');
    await expect(lab.met).toHaveCount(3);
    await expect(lab.root.locator('.monaco')).toHaveCount(0);
  });

  test('the page does not scroll under the open menu', async ({ page }) => {
    await page.goto('reference/glossary/');
    for (const overflow of ['hidden', 'visible']) {
      await page.getByRole('button', { name: 'Menu' }).tap();
      await expect(page.locator('body')).toHaveCSS('overflow', overflow);
    }
  });

  test('a drill is finished by touch', async ({ page }) => {
    const drill = await openDrill(page, 'slower-with-more/?seed=0');
    const tap = async (role, name) => {
      await drill.root.getByRole(role, { name, exact: true }).tap();
      await drill.idle();
      await expectNoSidewaysScroll(page);
    };
    await tap('tab', 'Dashboard');
    await tap('button', 'Channels');
    await tap('tab', 'Logs');
    if (!(await drill.part('naming').isVisible())) await drill.part('cause').locator('summary').tap();
    await tap('radio', /too much of the database/);
    await tap('button', 'This is the cause');
    await tap('tab', 'Patches');
    await tap('button', 'Deploy: Set the prefetch to 10');
    await drill.root.getByLabel(/^Replicas of/).fill('2');
    await tap('button', /^Scale /);
    await tap('button', 'Verify the fix');
    await expect(drill.figure('Orders lost')).toHaveText('0');
    await expect(drill.part('debrief-title')).toBeInViewport();
  });
});
