// Measures in Chromium, with the CPU slowed, how a lab plays and scrubs, and whether its memory stays flat.
import { chromium, type Locator } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { serveSite } from '../src/cli/site.ts';
import { report } from './browser-support.ts';
import { median } from './figures.ts';
import { findLab, openLab } from './large-page.ts';
import { firstMovement, lateFrames, playThrough, seek, slowestScrub } from './playback-measures.ts';

const SLOWDOWN = 4;
const PLAYED_FOR = 4_000;
const ROUNDS = 5;

const site = await serveSite(0);
const browser = await chromium.launch({ executablePath: findChromium() });

interface Figure {
  what: string;
  unit: string;
  target: number;
  take(lab: Locator): Promise<number>;
}

/** The slowdown multiplies each hiccup of the host too, so one page says little. */
async function slowed(title: string, name: string | undefined, figures: Figure[]): Promise<void> {
  console.log(`${title}, CPU slowed ${SLOWDOWN}×, median of ${ROUNDS} new pages`);
  const taken = new Map(figures.map((figure) => [figure, [] as number[]]));
  for (let round = 0; round < ROUNDS; round++) {
    const lab = await findLab(browser, site.url, name);
    await openLab(lab);
    const session = await lab.page().context().newCDPSession(lab.page());
    await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    for (const [{ take }, values] of taken) values.push(await take(lab));
    await lab.page().close();
  }
  for (const [{ what, unit, target }, values] of taken)
    report(`  ${what} (worst page ${Math.max(...values).toFixed(0)})`, median(values), unit, target);
}

/** The charts are the tab that these labs open on, and the events are the costliest. */
const underEachTab = (figure: Figure): Figure[] =>
  ['charts', 'events'].map((tab) => ({
    ...figure,
    what: `${figure.what}, with the ${tab}`,
    async take(lab) {
      await lab.locator(`[data-part="${tab}-tab"]`).click();
      return figure.take(lab);
    },
  }));

const framesFrom = (share: number): Figure[] =>
  underEachTab({
    what: 'late frames',
    unit: '%',
    target: 5,
    take: (lab) => seek(lab, share).then(() => lateFrames(lab, PLAYED_FOR)),
  });
const scrubs = underEachTab({ what: 'slowest scrub', unit: 'ms', target: 50, take: slowestScrub });
const start: Figure = { what: 'from Play to the first message moving', unit: 'ms', target: 300, take: firstMovement };

// The sale opens a second in.
await slowed('10,000 messages a second: operating/flash-sale, solved', undefined, [...framesFrom(0.04), ...scrubs]);
await slowed('520 messages in flight, among 37 things', 'inFlight', framesFrom(0.6));
await slowed('Ten minutes at 500 messages a second, tallied', 'tenMinutes', scrubs);
await slowed('Ten minutes and 9,200 messages, with every event kept', 'tenMinutesKept', [start, ...scrubs]);

const lab = await findLab(browser, site.url, 'halfHourKept');
await openLab(lab);
await lab.locator('[data-part="events-tab"]').click();
const session = await lab.page().context().newCDPSession(lab.page());
async function kilobytesAfter(from: number, to: number): Promise<number> {
  await playThrough(lab, from, to, Math.round(1_200 * (to - from)));
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  return (usedSize + embedderHeapUsedSize) / 1_000;
}
const early = await kilobytesAfter(0, 1 / 6);
const growth = (await kilobytesAfter(1 / 6, 1)) - early;
report(`Half an hour: growth of script and DOM from ${(early / 1_000).toFixed(0)} MB at minute 5`, growth, 'KB', 2_000);

await browser.close();
site.close();
