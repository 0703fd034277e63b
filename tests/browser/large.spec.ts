import { expect } from '@playwright/test';
import { openLab } from './lab.ts';
import { test } from './page.ts';

test('any one of 100,000 buyers is found by number, and the counts on the stage are the run’s', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const lab = await openLab(page, 'operating/flash-sale/', 'door');
  const find = async (number) => {
    await lab.tab('Message').click();
    await lab.root.getByLabel('Message number').fill(number);
    await lab.button('Find').click();
  };

  await find('100000');
  await expect(lab.panel).toContainText('{"buyer":"B-100000"}');
  await expect(lab.panel.getByRole('listitem')).toContainText([
    /published it/,
    /routed it/,
    /behind 99,7\d\d others/,
    /confirm/,
  ]);

  await find('100001');
  await expect(lab.root.getByLabel('Message number').and(page.locator(':invalid'))).toBeVisible();
  await expect(lab.tab('Message 100000')).toBeVisible();

  await lab.part('scrubber').press('End');
  await expect(lab.stage).toContainText('750 sold');
  await expect(lab.stage).toContainText('Ready 99,249');
});
