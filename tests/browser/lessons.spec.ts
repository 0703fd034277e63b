import { expect } from '@playwright/test';
import { readSolution } from '../../src/cli/lessons.ts';
import { labOn, openLab } from './lab.ts';
import { test } from './page.ts';

test('the landing page opens on a running lab that can be broken', async ({ page }) => {
  await page.goto('');
  await expect(page.locator('#lab-shop svg[data-part]:visible')).toBeInViewport({ ratio: 1 });
  const lab = await labOn(page, 'shop');
  await expect(lab.root.locator('.stand-ins .chip.moving').first()).toBeVisible();
  await lab.speed(4);
  await lab.breakActor('picker', 'Kill before next ack');
  await expect(lab.met).toHaveText([/arrive twice/]);
  await lab.button('checkout: break it').click();
  await lab.setKey('Routing key', 'order.creatd');
  await expect(lab.met).toHaveCount(2);
  await page.getByRole('link', { name: 'Start the first lesson' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Why a queue?');
});

test('first-message: follow a message, send one, and compare get', async ({ page }) => {
  const life = await openLab(page, 'routing/first-message/', 'life');
  await page.getByLabel('They wait').check();
  await expect(page.getByText('shipping never notices')).toBeVisible();
  await life.stepUntil(life.stage.locator('.held'));
  await life.stage.locator('.held').click();
  await life.stepUntil(life.panel.getByText('The ack reached the broker, which deleted it from sms'));
  await life.speed(4);
  await life.breakActor('texter', 'Kill now');
  await expect(life.met).toHaveCount(2);

  const write = await labOn(page, 'write');
  await write.button('Check').click();
  await expect(write.verdict).toContainText('No message reached the broker');
  await write.write(readSolution('routing/first-message')['send.ts']);
  await write.tab('receive.ts').click();
  await write.write(readSolution('routing/first-message')['receive.ts']);
  await write.button('Run').click();
  await expect(write.panel).toContainText('receiver Order 1001 has shipped');
  await expect(write.met).toHaveCount(3);

  const poll = await labOn(page, 'poll');
  await poll.scrub(1);
  await poll.button('Message 6').last().click();
  await expect(poll.panel).toContainText('Fetched by poller with get');
  await expect(page.getByRole('link', { name: 'Your first message done' })).toBeVisible();
  await expect(page.locator('summary', { hasText: 'Routing' })).toContainText('1/');
});

test('break-a-routing-key: break the key, read why it fell, mend it, and route the logs', async ({ page }) => {
  const typo = await openLab(page, 'routing/break-a-routing-key/', 'typo');
  await typo.button('checkout: break it').click();
  await typo.setKey('Routing key', 'order.creatd');
  await typo.scrub(0);
  await typo.stepUntil(typo.stage.locator('.fallen'));
  await typo.stage.locator('.fallen').click();
  await expect(typo.panel).toContainText('Dropped: order.creatd matched no binding; order.created differs in word 2');
  await expect(typo.met).toHaveCount(2);
  await typo.button('Binding order.created to stock: edit it').click();
  await typo.setKey('Binding key', 'order.creatd');
  await expect(typo.met).toHaveCount(3);

  const logs = await labOn(page, 'logs');
  await logs.button('Check').click();
  await expect(logs.verdict).toContainText('Message 2 never reached pager');
  await logs.write(readSolution('routing/break-a-routing-key')['bindings.ts']);
  await logs.speed(4);
  await logs.button('Run').click();
  await expect(logs.met).toHaveCount(2);
  await expect(logs.stage.locator('[data-node="queue:archive"]')).toContainText('Ready 5');
  await expect(logs.stage).toContainText('1 dropped');
});

test('an answer that passes Check without being run takes the stage, and so meets the other goals', async ({
  page,
}) => {
  const logs = await openLab(page, 'routing/break-a-routing-key/', 'logs');
  await logs.write(readSolution('routing/break-a-routing-key')['bindings.ts']);
  await logs.rerunBy('Check');
  await logs.part('scrubber').press('End');
  await expect(logs.met).toHaveCount(2);
  await expect(logs.stage.locator('[data-node="queue:archive"]')).toContainText('Ready 5');
});

test('the end of the timeline is the end of the run, however many digits its length has', async ({ page }) => {
  const lab = await openLab(page, 'choosing/do-you-need-one/', 'second');
  for (const name of ['Search', 'a queue']) await lab.choose(name);
  await lab.part('scrubber').press('End');
  await expect(lab.button('Replay')).toBeVisible();
});

test('crash-mid-ack: kill mid-ack, see the double charge, fix the code, pass, and keep it all', async ({ page }) => {
  let lab = await openLab(page, 'reliability/crash-mid-ack/', 'charge');
  await lab.speed(4);
  await lab.breakActor('worker', 'Kill before next ack');
  await expect(lab.button('Replay')).toBeVisible();
  await expect(lab.stage).toContainText('5 charges');
  await expect(lab.root.locator('.faulty')).toHaveText('  ch.ack(msg);');
  await lab.panel.getByRole('listitem').filter({ hasText: 'marked redelivered' }).getByRole('button').click();
  await expect(lab.panel.getByText('The bank charged 19.90 for A-1001')).toHaveCount(2);
  await expect(lab.met).toHaveCount(2);

  await lab.button('Check').click();
  await expect(lab.verdict).toContainText('Order A-1001 was charged twice');
  await lab.button('Replay this crash').click();
  await expect(lab.panel).toContainText('worker was killed; its ack was never sent');

  await lab.focusEditor();
  await page.keyboard.press('ControlOrMeta+Home');
  for (let line = 1; line < 11; line++) await page.keyboard.press('ArrowDown');
  for (const key of ['End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await page.keyboard.type(', { idempotencyKey: order.orderId }');
  await lab.button('Check').click();
  await expect(lab.verdict).toContainText('None went wrong');
  await expect(lab.met).toHaveCount(3);

  await page.reload();
  lab = await labOn(page, 'charge');
  await expect(lab.met).toHaveCount(3);
  await expect(lab.root.getByLabel('Code of worker.ts')).toHaveValue(/idempotencyKey: order.orderId/);
  await lab.speed(4);
  await lab.breakActor('worker', 'Kill before next ack');
  await expect(lab.button('Replay')).toBeVisible();
  await expect(lab.stage).toContainText('4 charges');
});
