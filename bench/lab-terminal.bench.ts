// Times the terminal in Chromium: from reaching for it to the first answer, and from Enter to each later one.
import { chromium, type Locator } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { serveSite } from '../src/cli/site.ts';
import { median } from './figures.ts';

const ROUNDS = 5;
const LIST = 'rabbitmqctl list_queues name messages';

/** In this order, in one terminal. The first includes fetching and starting the shell. */
const STEPS: [label: string, line: string][] = [
  ['first command, cold', LIST],
  ['a listing', LIST],
  ['a pipe through jq', `${LIST} --formatter json | jq '.[0].messages'`],
  ['a change, until it is on the stage', 'rabbitmqctl add_vhost other'],
  ['an endless loop, until it is stopped', 'while true; do :; done'],
  ['sleep 60', 'sleep 60'],
  ['a listing, a minute in', LIST],
  ['sleep 540', 'sleep 540'],
  ['a listing, ten minutes in', LIST],
];

const timeLine = (terminal: Locator, line: string): Promise<number> =>
  terminal.evaluate(
    (root, text) =>
      new Promise<number>((resolve) => {
        const field = root.querySelector('textarea') as HTMLTextAreaElement;
        const start = performance.now();
        field.focus();
        field.value = text;
        field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
        const look = (): unknown => root.classList.contains('busy') || resolve(performance.now() - start);
        new MutationObserver(look).observe(root, { attributes: true });
      }),
    line,
  );

const site = await serveSite(0);
const browser = await chromium.launch({ executablePath: findChromium() });
const times = STEPS.map((): number[] => []);
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${site.url}operating/alarms/`);
  await page.locator('#lab-trip').scrollIntoViewIfNeeded();
  const terminal = page.locator('#lab-trip[data-ready] [data-part="terminal"]');
  for (const [i, [, line]] of STEPS.entries()) times[i]?.push(await timeLine(terminal, line));
  const stops = await terminal.locator('.notice').count();
  if (stops !== 1) throw new Error(`Only the loop should have been stopped, and ${stops} lines were.`);
  await page.close();
}
await browser.close();
site.close();

console.log(`The terminal of operating/alarms, median of ${ROUNDS} new pages`);
for (const [i, [label]] of STEPS.entries())
  console.log(`${`${Math.round(median(times[i] ?? []))} ms`.padStart(10)}  ${label}`);
