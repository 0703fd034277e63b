import { expect } from '@playwright/test';
import { openDrill } from './drill.ts';
import { openLab } from './lab.ts';
import { test } from './page.ts';

test('a message that the browser moves is where the paused stage draws it, after a resize too', async ({ page }) => {
  const lab = await openLab(page, '', 'shop');
  await lab.speed(0.25);
  for (const width of [1440, 1000, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await lab.part('stage').scrollIntoViewIfNeeded();
    const [moving, paused] = await lab.root.evaluate(async (root) => {
      const middles = (selector) =>
        [...root.querySelectorAll(`${selector} .moving .reach`)]
          .map((mark) => mark.getBoundingClientRect())
          .flatMap(({ x, y, width }) => (width > 0 ? [[x + width / 2, y + width / 2]] : []));
      const startedAt = root.querySelector('[data-part="scrubber"]').valueAsNumber;
      const playedOn = () => Math.abs(root.querySelector('[data-part="scrubber"]').valueAsNumber - startedAt) > 200;
      do await new Promise(requestAnimationFrame);
      while (!playedOn() || middles('.stand-ins').length === 0);
      const before = middles('.stand-ins');
      root.querySelector('[data-part="play"]').click();
      await new Promise(requestAnimationFrame);
      return [before, middles('.flights')];
    });
    for (const [x, y] of moving) expect(Math.min(...paused.map(([a, b]) => Math.hypot(a - x, b - y)))).toBeLessThan(12);
    await expect(lab.root.locator('.stand-ins svg')).toHaveCount(0);
    await lab.button('Play').click();
  }
});

test('a message that the browser moves opens its story when pressed, and is not a stop for Tab', async ({ page }) => {
  const lab = await openLab(page, '', 'shop');
  await lab.speed(0.25);
  const found = await page.waitForFunction(() => {
    const chip = document.querySelector('.stand-ins .moving[data-target]');
    // One that has only just set out is slow, and will still be there when the pointer comes.
    if (!(chip?.closest('div').getAnimations()[0].currentTime < 200)) return undefined;
    const { x, y, width, height } = chip.querySelector('rect').getBoundingClientRect();
    return { at: [x + width / 2, y + height / 2], tabIndex: chip.tabIndex, ...JSON.parse(chip.dataset.target) };
  });
  const { at, tabIndex, message } = await found.jsonValue();
  await page.mouse.click(...at);
  await expect(lab.tab(`Message ${message}`)).toHaveAttribute('aria-selected', 'true');
  expect(tabIndex).toBe(-1);
});

test('a tall diagram makes its stage taller, and does not shrink past reading', async ({ page }) => {
  const drill = await openDrill(page, 'hot-loop/?seed=0');
  await drill.press('Uncover the stage');
  const svg = drill.root.locator('.stage svg[data-part]:visible');
  await expect(svg).toContainText('Unacked');
  expect(await svg.evaluate((element) => element.getScreenCTM().a)).toBeCloseTo(0.8);
});
