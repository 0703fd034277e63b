// What any page is tested with.
import { test as base, expect } from '@playwright/test';

/** Any error in the page's console fails the test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Gives the function that lists the page's requests from now on whose addresses match. */
export function requestsOf(page) {
  const urls = [];
  page.on('request', (request) => urls.push(request.url()));
  return (pattern = /./) => urls.filter((url) => pattern.test(url));
}

export const expectNoSidewaysScroll = async (page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);

/** A mark on the stage is named by its changing text, so it is found by its description. */
export const buttonIn = (root, label) =>
  root
    .getByRole('button', { name: label, exact: true })
    .or(root.getByRole('button', { description: label, exact: true }));

/** Types into the terminal under `root`, and gives the entry of the last command line in the text. */
export async function enterIn(root, text) {
  const line = root.locator('[data-part="line"]');
  await line.fill(text);
  await line.press('Enter');
  await expect(root.locator('[data-part="terminal"]')).not.toHaveClass(/busy/);
  return root.locator('[data-part="log"] .entry').last();
}
