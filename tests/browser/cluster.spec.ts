import { expect } from '@playwright/test';
import { openLab } from './lab.ts';
import { test } from './page.ts';

test('quorum-queues: kill the leader by keyboard, see another elected, and bring it back', async ({ page }) => {
  const lab = await openLab(page, 'operating/quorum-queues/', 'leader');
  await lab.speed(16);
  await lab.root.getByLabel('Quorum').check();
  await expect(lab.stage.locator('.role.leader')).toHaveText('leader · term 1');
  await expect(lab.button('Replay')).toBeVisible();

  const node = lab.button('Node mq1: stop or start it');
  await node.press('Enter');
  await lab.button('Kill it (kill -9)').press('Enter');
  await expect(lab.stage.locator('.role.leader')).toHaveText('leader · term 2');
  await expect(lab.button('Replay')).toBeVisible();
  await expect(node).toBeFocused();
  await expect(node).toContainText('killed');

  await node.press('Enter');
  await lab.button('Start it').press('Enter');
  await expect(lab.met).toHaveText([/see a new one take an order/, /catch up/]);
});

test('partitions: a link is cut and healed on the stage', async ({ page }) => {
  const lab = await openLab(page, 'operating/partitions/', 'split');
  await lab.speed(16);
  const link = lab.button('Link mq1 to mq3: cut or heal it');
  await link.click();
  await lab.button('Cut this link').click();
  await expect(lab.stage.locator('.links .cut')).toHaveCount(1);
  await expect(lab.button('Replay')).toBeVisible();
  await link.click();
  await lab.button('Heal this link').click();
  await expect(lab.stage.locator('.links .cut')).toHaveCount(0);
});
