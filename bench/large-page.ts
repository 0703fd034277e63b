// The page of operating/flash-sale in Chromium, which is also where the labs of large-labs.ts are shown.
import type { Browser, Locator } from '@playwright/test';
import { readSolution } from '../src/cli/lessons.ts';
import { bundleLab } from '../src/sandbox/bundle.ts';

export const LESSON = 'operating/flash-sale';

const script = await bundleLab('bench/large-labs.ts');

/** Opens the lesson's solved exercise or, given a name, one of our labs in place of its first. Neither has started. */
export async function findLab(browser: Browser, site: string, name?: string): Promise<Locator> {
  // In a short window no lab is near the screen, so none starts before it is timed.
  const page = await browser.newPage({ viewport: { width: 1440, height: 100 } });
  await page.addInitScript(
    ([key, text]) => window === top && localStorage.setItem(key, JSON.stringify({ version: 1, text })),
    [`warren:code:${LESSON}/worker.ts`, readSolution(LESSON)['worker.ts']] as const,
  );
  await page.route(`${site}${LESSON}/`, async (route) => {
    const html = await (await route.fetch()).text();
    const swap = (json: string): string => JSON.stringify({ ...JSON.parse(json), source: { script, name } });
    const body = name ? html.replace(/(?<=data-part="manifest"[^>]*>).*?(?=<\/script>)/s, swap) : html;
    await route.fulfill({ contentType: 'text/html', body });
  });
  await page.goto(`${site}${LESSON}/`);
  return page.locator(name ? '#lab-door' : '#lab-sale');
}

/** The time from an action until the lab matches the selector `done`. */
export async function timed(action: () => Promise<unknown>, lab: Locator, done: string): Promise<number> {
  const start = performance.now();
  await action();
  await lab.evaluate(
    (root, wanted) =>
      new Promise<void>((resolve) => {
        const look = (): unknown => (root.matches(wanted) ? resolve() : requestAnimationFrame(look));
        look();
      }),
    done,
  );
  return performance.now() - start;
}

/** Scrolls to the lab, and gives the time until its first run is ready. */
export function openLab(lab: Locator): Promise<number> {
  const show = async (): Promise<void> => {
    await lab.evaluate((root) => root.scrollIntoView());
    await lab.page().setViewportSize({ width: 1440, height: 900 });
  };
  return timed(show, lab, '[data-ready]');
}
