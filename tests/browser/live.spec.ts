import { expect } from '@playwright/test';
import amqp from 'amqplib';
import { startBroker } from '../live/support.ts';
import { wcagViolations } from './axe.ts';
import { buttonIn, test } from './page.ts';

test('a real client’s traffic is drawn, told, broken and scrubbed', async ({ page }) => {
  const broker = await startBroker();
  const button = (name) => buttonIn(page, name);
  const [stage, panel] = [page.locator('.stage svg[data-part]:visible'), page.getByRole('tabpanel')];
  const connect = async (name) => {
    const connection = await amqp.connect(broker.url, { clientProperties: { connection_name: name } });
    return connection.on('error', () => {}).createConfirmChannel();
  };
  try {
    const shop = await connect('<b>shop</b>');
    await shop.assertExchange('orders', 'topic');
    await shop.assertQueue('payments');
    await shop.bindQueue('payments', 'orders', 'order.*');
    shop.publish('orders', 'order.paid', Buffer.from('<i>first</i>'));
    const worker = await connect('worker');
    const first = await new Promise((resolve) => worker.consume('payments', resolve));

    await page.goto(broker.stage);
    await page.getByLabel('Speed').selectOption('16');
    await expect(stage).toContainText('<b>shop</b>');
    await expect(stage).toContainText('Unacked 1');
    await button('As text').click();
    const lines = page.locator('[data-part="stage-text"]').getByRole('listitem');
    await expect(lines.filter({ hasText: 'Exchange orders' })).toContainText('It routes to payments by order.*');
    await expect(lines.filter({ hasText: 'Queue payments' })).toContainText(/Unacked 1.*It delivers to worker/);
    await button('worker: break it').click();
    await button('Cut before its next ack').click();
    await expect(stage).toContainText('cut at next ack');
    worker.ack(first);
    await expect(stage).toContainText('Ready 1');
    await expect(lines.filter({ hasText: 'Queue payments' })).toContainText('Ready 1');
    await button('Message 1').first().click();
    await expect(panel).toContainText('Body <i>first</i>');
    await expect(panel).toContainText('The connection of worker was cut before its ack got through');
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      expect(await wcagViolations(page)).toEqual([]);
    }

    await button('Binding order.* to payments: edit it').click();
    await page.getByRole('textbox', { name: 'Binding key' }).fill('refund.*');
    await button('Apply').click();
    await expect(stage).toContainText('refund.*');
    await page.getByRole('slider').press('Home');
    await expect(stage).toContainText('does not exist');
    shop.publish('orders', 'order.paid', Buffer.from('second'));
    await button('Go live').click();
    await expect(stage).toContainText('1 dropped');

    await button('Clear the stage').click();
    await expect(stage).not.toContainText('worker');
    await expect(stage).toContainText('Ready 1');
    await page.goto('about:blank');
  } finally {
    await broker.stop();
  }
});
