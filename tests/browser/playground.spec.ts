import { expect } from '@playwright/test';
import { wcagViolations } from './axe.ts';
import { openLab } from './lab.ts';
import { expectNoSidewaysScroll, PHONE, test } from './page.ts';
import { openPlayground, playgroundOn } from './playground.ts';

// With motion off the run stands still until it is asked to move.
test.use({ reducedMotion: 'reduce' });

const drag = async (page, from, to) => {
  await from.locator('.name').hover();
  await page.mouse.down();
  await to.locator('.name').hover();
  await page.mouse.up();
};

test('a topology is built from nothing by mouse, refused at the field, and undone', async ({ page }) => {
  const ground = await openPlayground(page);
  const { button, mark, form, field, set, settled } = ground;
  await button('Sketches').click();
  await button('New sketch').click();
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  for (const kind of ['exchange', 'queue', 'producer']) await button(`Add ${kind}`).click();
  await set('Rate', '2');
  await drag(page, mark('exchange:exchange'), mark('queue:queue'));
  await expect(field('Binding key')).toHaveValue('key');
  await settled();
  await ground.scrub(1);
  await expect(mark('queue:queue')).toContainText('Ready 40');

  await mark('queue:queue').locator('.name').click();
  await form.getByLabel('Arguments: one that the broker knows').selectOption('x-max-length');
  await button('Add to Arguments').click();
  await set('x-max-length', '-1');
  await expect(field('x-max-length')).toHaveAccessibleDescription(/invalid arg 'x-max-length'.*value_negative/);
  expect(await wcagViolations(page)).toEqual([]);
  await set('x-max-length', '3');
  await ground.scrub(1);
  await expect(mark('queue:queue')).toContainText('Ready 3 ');
  await expect(ground.part('value-ready')).toHaveText('3');

  await button('Undo').click();
  await expect(field('x-max-length')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(field('x-max-length')).toHaveValue('3');
  await set('Name', 'orders');
  await ground.sketches();
  await page.reload();
  await settled();
  await ground.scrub(1);
  await expect(mark('queue:orders')).toContainText('Ready 3 ');
});

test('the keyboard alone binds one exchange to another, and deletes a queue', async ({ page }) => {
  const { button, mark, form, part, settled } = await openPlayground(page);
  const { keyboard } = page;
  await button('Add exchange').press('Enter');
  await expect(mark('exchange:exchange')).toBeVisible();
  await mark('exchange:orders').press('Enter');
  await expect(part('edit')).toBeFocused();
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await expect(mark('exchange:exchange')).toHaveClass(/offered/);
  await mark('exchange:exchange').press('Enter');
  await expect(form.getByRole('heading', { name: 'Binding orders → exchange' })).toBeFocused();
  await settled();
  await mark('queue:emails').press('Delete');
  await expect(mark('queue:emails')).toContainText('does not exist');
  await expect(button('Undo')).toBeFocused();
  await keyboard.press('Enter');
  await expect(mark('queue:emails')).toContainText('Ready');
});

test.describe('on a phone', () => {
  test.use({ ...PHONE, colorScheme: 'dark' });

  test('taps move a consumer to another queue, and replace it with code', async ({ page }) => {
    const ground = await openPlayground(page);
    const { button, mark, field, part, root } = ground;
    await mark('actor:mailer').tap();
    await button('Connect').tap();
    await mark('queue:shipping').locator('.name').tap();
    await expect(field('Queue')).toHaveValue('shipping');
    await button('Replace with code').tap();
    const code = root.getByLabel('Code of mailer.ts');
    await expect(code).toHaveValue(/ch\.consume\('shipping'/);
    await code.fill('console.log(');
    await button('Run').tap();
    await expect(part('run-notes')).toContainText('Syntax error at mailer.ts line 1');
    await code.fill("console.log('mine');");
    await button('Run').tap();
    await expect(part('run-notes')).toBeEmpty();
    await ground.scrub(1);
    await ground.tab('Console');
    await expect(part('panel')).toContainText('mailer mine');
    await expectNoSidewaysScroll(page);
    expect(await wcagViolations(page)).toEqual([]);
  });
});

test('a link replays faults and commands, and shows its code before running it', async ({ page, browser }) => {
  const ground = await openPlayground(page);
  const { button, mark, part } = ground;
  await mark('actor:mailer').click();
  await button('Replace with code').click();
  await mark('actor:checkout').click();
  await ground.field('Messages come at random moments').check();
  await button('‹ All').click();
  await ground.set('Lasts', '2');
  await ground.set('Seed', '42');
  await ground.scrub(0.3);
  await mark('actor:warehouse').press('Enter');
  await button('Break').click();
  await button('Kill now').click();
  await expect(part('fault-marks')).toHaveText('×');
  await ground.scrub(0.6);
  await ground.tab('Terminal');
  await part('line').fill('rabbitmqctl purge_queue emails');
  await part('line').press('Enter');
  await expect(part('fault-marks')).toHaveText('××');
  const story = async (each) => {
    await each.settled();
    await each.tab('Events');
    // The panel lists only the latest lines.
    let lines = '';
    for (const fraction of [0.2, 0.4, 0.6, 0.8, 1]) {
      await each.scrub(fraction);
      lines += await each.part('lines').textContent();
    }
    return lines;
  };
  const told = await story(ground);
  expect(told).toContain('killed');

  const other = await browser.newPage({ reducedMotion: 'reduce' });
  const theirs = await openPlayground(other, await ground.link());
  await expect(theirs.root.getByLabel('Code of mailer.ts')).toBeVisible();
  await expect(theirs.part('gate')).toBeVisible();
  expect(await story(theirs)).not.toMatch(/[Dd]elivered to mailer/);
  await theirs.button('Run this code').click();
  expect(await story(theirs)).toBe(told);
  expect(told).toMatch(/[Dd]elivered to mailer/);
  await other.close();
});

test('a lab opens with its reader’s code, and its services', async ({ page }) => {
  await page.goto('playground/');
  await page.evaluate(() => {
    const text = "import { bank } from './services.js';\nawait bank.charge('MINE', 100);\n";
    localStorage.setItem('warren:code:reliability/crash-mid-ack/worker.ts', JSON.stringify({ version: 1, text }));
  });
  await (await openLab(page, 'reliability/crash-mid-ack/', 'charge')).button('Open in the playground').click();
  const ground = await playgroundOn(page);
  await expect(ground.part('gate')).toBeHidden();
  await ground.scrub(1);
  await expect(ground.mark('service:bank')).toContainText(/[1-9] charge/);
  await ground.tab('Events');
  await expect(ground.part('lines')).toContainText('MINE');
});

test('on three nodes, a node is killed and started from the stage', async ({ page }) => {
  const { field, button, part, scrub } = await openPlayground(page);
  await field('Nodes').selectOption('3');
  await expect(button(/^Node mq2/)).toBeVisible();
  await scrub(0.3);
  await button(/^Node mq2/).press('Enter');
  await button('Kill it (kill -9)').click();
  await expect(part('fault-marks')).toHaveText('×');
  await scrub(0.6);
  await button(/^Node mq2/).press('Enter');
  await button('Start it').click();
  await expect(part('fault-marks')).toHaveText('××');
  await button('Clear faults').click();
  await expect(part('fault-marks')).toBeEmpty();
});

test('a key that was refused for want of a dead-letter exchange is taken once the default one is added', async ({
  page,
}) => {
  const { button, form, field, set, mark, scrub, settled } = await openPlayground(page);
  const add = async (name) => {
    await form.getByLabel('Arguments: one that the broker knows').selectOption(name);
    await button('Add to Arguments').click();
  };
  await button('Add queue').click();
  await form.getByRole('button', { name: '‹ All' }).click();
  await form.getByRole('button', { name: 'emails', exact: true }).click();
  await add('x-dead-letter-routing-key');
  await set('x-dead-letter-routing-key', 'queue');
  await expect(field('x-dead-letter-routing-key')).toHaveAttribute('aria-invalid', 'true');
  await add('x-dead-letter-exchange');
  await expect(field('x-dead-letter-routing-key')).not.toHaveAttribute('aria-invalid');
  await settled();
  await scrub(1);
  await expect(mark('queue:queue')).toContainText(/Ready [1-9]/);
});
