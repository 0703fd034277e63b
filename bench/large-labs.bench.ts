// Measures large runs in Chromium: how they open, and their memory. It reads /proc, so it needs Linux.
import { chromium } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { serveSite } from '../src/cli/site.ts';
import { peakMegabytes, report } from './browser-support.ts';
import { expectCount } from './figures.ts';
import { findLab, LESSON, openLab, timed } from './large-page.ts';

const OPENINGS = {
  backlog: 'Backlog of 1,000,000: opens',
  backgroundHour: 'An hour at 50 messages a second, with a background consumer: opens',
  programHour: 'An hour at 5 messages a second, through amqplib and a service: opens',
  tenMinutes: 'Ten minutes at 500 messages a second: opens',
};

const site = await serveSite(0);
const browser = await chromium.launch({ executablePath: findChromium() });

for (const [name, what] of Object.entries(OPENINGS)) {
  const lab = await findLab(browser, site.url, name);
  report(what, await openLab(lab), 'ms', 2_000);
  report('  peak memory', await peakMegabytes(browser), 'MB', 500);
  await lab.page().close();
}

const lab = await findLab(browser, site.url);
report(`${LESSON}, solved: opens`, await openLab(lab), 'ms', 2_000);
await lab.locator('[data-part="message-tab"]').click();
const field = lab.getByLabel('Message number');
await field.fill('77777');
report("  a message's story", await timed(() => field.press('Enter'), lab, ':not(.computing)'), 'ms', 2_000);
const check = (): Promise<void> => lab.locator('[data-part="check"]').click();
report('  Check', await timed(check, lab, ':has([data-part="verdict"]:not([aria-busy]) .title)'), 'ms', 3_000);
expectCount('passing verdicts', await lab.locator('[data-part="verdict"] .title.good').count(), 1);
await browser.close();
site.close();
