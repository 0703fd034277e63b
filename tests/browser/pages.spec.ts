import { expect } from '@playwright/test';
import { readLesson, readLessons } from '../../src/cli/lessons.ts';
import { isChosen } from '../support/lessons.ts';
import { wcagViolations } from './axe.ts';
import { labOn } from './lab.ts';
import { requestsOf, test } from './page.ts';
import { BUDGETS, scalesOn } from './weight.ts';

const pages = [
  { ...readLesson('home'), id: '' },
  ...readLessons(),
  ...['playground', 'your-work'].map((id) => ({ id, labs: {} })),
];

for (const { id, labs } of pages.filter(({ id }) => isChosen(id))) {
  const isDrill = id.startsWith('drills/');
  for (const [language, colorScheme, widths] of [
    ['', 'light', [1440, 390]],
    ['zh-cn/', 'dark', [390, 1440]],
  ]) {
    test(`/${language}${id}, ${colorScheme}, is within its budgets, is readable in mid-run and passes axe`, async ({
      page,
      baseURL,
    }) => {
      await page.setViewportSize({ width: widths[0], height: 900 });
      // With motion off nothing plays by itself, so whatever moves is a shift of the layout.
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      const scales = await scalesOn(page);
      const fetched = requestsOf(page);
      await page.goto(`${language}${id && `${id}/`}${isDrill ? '?seed=0' : ''}`);
      if (isDrill) await expect(page.locator('[data-part="shift"][data-ready][data-attempts="0"]')).toBeAttached();
      if (id === 'playground') await expect(page.locator('warren-lab')).toHaveAttribute('data-ready');
      const staged = [];
      for (const name of Object.keys(labs)) {
        const lab = await labOn(page, name);
        if (await lab.stage.isVisible()) staged.push(lab);
      }
      await expect(page.locator('[data-part="dashboard"]:visible:empty')).toHaveCount(0);
      expect.soft(await scales.shifted()).toEqual([]);

      await page.emulateMedia({ reducedMotion: null });
      // No pointer moves until the page is weighed, for one that rested on an editor would be reaching for it.
      for (const lab of staged) await lab.playAMoment();
      const { readable, animating, listing } = await scales.weigh();
      expect.soft(readable, listing).toBeLessThanOrEqual(BUDGETS.readable);
      expect.soft(animating, listing).toBeLessThanOrEqual(BUDGETS.animating);

      // The Chinese site is built for a sub-path, so this also holds a build under WARREN_BASE to its folder.
      expect.soft(fetched(/^http/).filter((url) => !url.startsWith(baseURL + language))).toEqual([]);

      for (const lab of staged) await lab.scrub(0.5);
      expect.soft(await wcagViolations(page)).toEqual([]);
      for (const width of widths) {
        await page.setViewportSize({ width, height: 900 });
        await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
        for (const lab of staged) expect.soft(await lab.stage.evaluate(labelFaults), `at ${width}`).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
    });
  }
}

/** Labels that are cut off, too small, or on top of each other. Messages may pass over things. */
function labelFaults(svg) {
  const area = svg.parentElement.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('text:not(.chip *)')]
    .map((text) => ({
      name: text.textContent,
      box: text.getBoundingClientRect(),
      size: Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
    }))
    .filter(({ box }) => box.width > 0);
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  return labels.flatMap(({ name, box, size }, i) => [
    ...(box.left < area.left || box.right > area.right ? [`${name} is cut off`] : []),
    ...(size < 10 ? [`${name} is ${size}px`] : []),
    ...labels
      .slice(i + 1)
      .filter((other) => touch(box, other.box))
      .map((other) => `${name} is over ${other.name}`),
  ]);
}
