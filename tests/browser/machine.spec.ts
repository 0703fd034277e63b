import { expect } from '@playwright/test';
import { openLab } from './lab.ts';
import { test } from './page.ts';

test('a configuration file is mended in the editor, one complaint at a time', async ({ page }) => {
  const lab = await openLab(page, 'installing/will-not-start/', 'four');
  const mend = async (wrong, right) => {
    await lab.run('sudo nano /etc/rabbitmq/rabbitmq.conf');
    const text = lab.part('file-text');
    await expect(text).toHaveValue(wrong);
    await text.fill((await text.inputValue()).replace(wrong, right));
    await lab.button('Save and close').click();
    await expect(lab.part('line')).toBeFocused();
    return lab.run('sudo systemctl start rabbitmq-server; journalctl -u rabbitmq-server -n 20');
  };
  await expect(await mend(/heartbeat 30/, 'heartbeat = 30')).toContainText('Did you mean one of these?');
  await expect(await mend(/watermak/, 'watermark')).toContainText('completed with');
  await lab.run('sleep 3');
  await expect(lab.met).toHaveCount(3);
});

test('a Windows machine is repaired in cmd, with its prompt pasted', async ({ page }) => {
  const lab = await openLab(page, 'installing/windows/', 'cookies');
  await expect(await lab.run('rabbitmqctl list_queues')).toContainText('Erlang distribution failed');
  await lab.run('C:\\Users\\sam> copy %SystemRoot%\\system32\\config\\systemprofile\\.erlang.cookie ^\r\n.');
  await expect(await lab.run('rabbitmqctl.bat list_queues')).toContainText('orders');
  await expect(lab.met).toHaveCount(1);
});

test('any pair of versions can be looked up', async ({ page }) => {
  await page.goto('installing/erlang-versions/');
  const matrix = page.locator('warren-erlang-matrix');
  await matrix.getByLabel('RabbitMQ version').fill('3.13');
  await expect(matrix.getByRole('status')).toHaveText(
    'This Erlang is too new. RabbitMQ 3.13.7 takes Erlang 26.0 to 26.2.x.',
  );
  await expect(matrix.locator('.inside')).toHaveText(['26']);
  await matrix.getByLabel('Erlang/OTP version').fill('13.1.5');
  await expect(matrix.getByRole('status')).toContainText('It belongs to Erlang/OTP 25.');
});
