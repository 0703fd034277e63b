import { expect } from '@playwright/test';
import { buttonIn } from './page.ts';

/** The playground, worked through its interface. */
export async function playgroundOn(page) {
  const root = page.locator('warren-lab.playground');
  const part = (id) => root.locator(`[data-part="${id}"]`);
  const button = (name) => buttonIn(root, name);
  const form = root.locator('[data-pane="build"]');
  const settled = () => expect(page.locator('.playground[data-ready]:not(.computing)')).toBeVisible();
  const field = (label) => form.getByLabel(label, { exact: true });
  await settled();
  return {
    root,
    part,
    button,
    form,
    field,
    settled,
    mark: (id) => root.locator(`.stage svg[data-part]:visible [data-node="${id}"]`),
    tab: (name) => root.getByRole('tab', { name, exact: true }).click(),
    set: async (label, value) => {
      await field(label).fill(value);
      await field(label).blur();
      await settled();
    },
    scrub: (fraction) =>
      part('scrubber').evaluate((scrubber, to) => {
        scrubber.value = scrubber.max * to;
        scrubber.dispatchEvent(new Event('input'));
      }, fraction),
    /** Saves are done by the time that the list opens. */
    sketches: async () => {
      await button('Sketches').click();
      await expect(root.getByRole('dialog', { name: 'Sketches' })).toBeVisible();
      const names = await root.locator('dialog .open').allTextContents();
      await button('Close').click();
      return names;
    },
    link: async () => {
      await button('Share').click();
      const link = await root.getByLabel('Link to this run').inputValue();
      await button('Close').click();
      return link;
    },
  };
}

export async function openPlayground(page, url = 'playground/') {
  await page.goto(url);
  return playgroundOn(page);
}
