import { expect } from '@playwright/test';
import { NOTHING, stored, test } from './host.ts';
import { labOn } from './lab.ts';
import { playgroundOn } from './playground.ts';

const LESSON = '/reliability/crash-mid-ack/';

test('a lesson that was only opened works with no network, and nothing is fetched for that before load', async ({
  page,
  host,
}) => {
  await page.addInitScript(() => {
    const { register } = ServiceWorkerContainer.prototype;
    ServiceWorkerContainer.prototype.register = function (...args) {
      window.registeredAfterLoad = performance.getEntriesByType('navigation')[0].loadEventEnd > 0;
      return register.apply(this, args);
    };
  });
  await page.goto(host.site + LESSON);
  await stored(page, host.site + LESSON);
  await stored(page, `${host.site}/your-work/`);
  expect(await page.evaluate(() => window.registeredAfterLoad)).toBe(true);
  expect(host.requests.filter((path) => /monaco|editor\.api|\.worker|pagefind|kits|shell/.test(path))).toEqual([]);

  host.reaches = NOTHING;
  await page.reload();
  const lab = await labOn(page, 'charge');
  await lab.button('Check').click();
  await expect(lab.verdict).toContainText('charged twice');

  await page.goto(`${host.site}/routing/topic/`);
  await expect(page.getByRole('alert')).toContainText('that page is not stored');
  await expect(page.locator('warren-offline')).toContainText(/Stored: 2 of \d+ pages/);
});

test('a terminal and the playground work with no network, though neither was used before', async ({ page, host }) => {
  const [lesson, playground] = [`${host.site}/installing/users-and-permissions/`, `${host.site}/playground/`];
  for (const url of [lesson, playground]) {
    await page.goto(url);
    await stored(page, url);
  }

  host.reaches = NOTHING;
  await page.reload();
  const { root, scrub, tab } = await playgroundOn(page);
  await scrub(1);
  await tab('Events');
  await expect(root.getByRole('tabpanel', { name: 'Events' })).toContainText('published');
  await page.goto(lesson);
  await expect(await (await labOn(page, 'lockedOut')).run('rabbitmqctl list_users')).toContainText('shipping');
});

test('one button stores the whole course, in the reader’s language and under its sub-path', async ({ page, host }) => {
  await page.goto(`${host.site}/zh-cn/your-work/`);
  const panel = page.locator('warren-offline');
  const store = () => panel.getByRole('button', { name: '保存整门课程' }).click();
  await expect(panel.getByRole('status')).not.toBeEmpty();
  host.reaches = (path) => !path.includes('/drills/');
  await store();
  await expect(panel).toContainText('没能全部下载');
  const bar = panel.locator('progress');
  expect(await bar.evaluate(({ position }) => position)).toBeGreaterThan(0.3);
  host.reaches = () => true;
  await store();
  await expect(panel).toContainText('整门课程已保存');
  expect(host.requests.filter((path) => !path.startsWith('/zh-cn/'))).toEqual([]);

  host.reaches = NOTHING;
  await page.goto(`${host.site}/zh-cn${LESSON}`);
  await (await labOn(page, 'charge')).focusEditor();
  await page.getByRole('button', { name: '搜索' }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('RabbitMQ');
  await expect(page.locator('.pagefind-ui__result').first()).toBeVisible();
  await page.goto(`${host.site}/zh-cn/drills/frozen-queue/?seed=1`);
  await expect(page.locator('warren-drill [data-ready], warren-drill[data-ready]').first()).toBeAttached();
  await page.getByRole('tab', { name: '补丁' }).click();
  await page.locator('[data-pane="patches"] button').first().click();
  await expect(page.locator('[data-part="fleet"]')).toContainText('v44');

  await page.goto(`${host.site}/zh-cn/your-work`);
  await panel.getByRole('button', { name: '删除已保存的页面' }).click();
  await expect(panel).toContainText('还没有保存任何页面');
});
