// Measures in Chromium, with the CPU slowed, how a lab plays and scrubs, and whether its memory stays flat.
import { chromium, type Locator } from '@playwright/test';
import { findChromium } from '../scripts/system.ts';
import { serveSite } from '../src/cli/site.ts';
import { report } from './browser-support.ts';
import { findLab, openLab } from './large-page.ts';
import { firstMovement, lateFrames, playThrough, seek, slowestScrub } from './playback-measures.ts';

const SLOWDOWN = 4;
const PLAYED_FOR = 4_000;

const site = await serveSite(0);
const browser = await chromium.launch({ executablePath: findChromium() });

async function slowed(title: string, name: string | undefined, measure: (lab: Locator) => Promise<void>) {
  console.log(`${title}, CPU slowed ${SLOWDOWN}×`);
  const lab = await findLab(browser, site.url, name);
  await openLab(lab);
  const session = await lab.page().context().newCDPSession(lab.page());
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await measure(lab);
  await lab.page().close();
}

/** The charts are the tab that these labs open on, and the events are the costliest. */
async function underEachTab(lab: Locator, measure: (tab: string) => Promise<void>): Promise<void> {
  for (const tab of ['charts', 'events']) {
    await lab.locator(`[data-part="${tab}-tab"]`).click();
    await measure(tab);
  }
}

const reportFrames = (lab: Locator, from: number): Promise<void> =>
  underEachTab(lab, async (tab) => {
    await seek(lab, from);
    report(`  late frames, with the ${tab}`, await lateFrames(lab, PLAYED_FOR), '%', 5);
  });

const reportScrubs = (lab: Locator): Promise<void> =>
  underEachTab(lab, async (tab) => report(`  slowest scrub, with the ${tab}`, await slowestScrub(lab), 'ms', 50));

const reportStart = async (lab: Locator): Promise<void> =>
  report('  from Play to the first message moving', await firstMovement(lab), 'ms', 300);

await slowed('10,000 messages a second: operating/flash-sale, solved', undefined, async (lab) => {
  // The sale opens a second in.
  await reportFrames(lab, 0.04);
  await reportScrubs(lab);
});
await slowed('520 messages in flight, among 37 things', 'inFlight', (lab) => reportFrames(lab, 0.6));
await slowed('Ten minutes at 500 messages a second, tallied', 'tenMinutes', reportScrubs);
await slowed('Ten minutes and 9,200 messages, with every event kept', 'tenMinutesKept', async (lab) => {
  await reportStart(lab);
  await reportScrubs(lab);
});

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
