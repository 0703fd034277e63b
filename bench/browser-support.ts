import { readFileSync } from 'node:fs';
import type { CDPSession } from '@playwright/test';
import { verdict } from './figures.ts';

/** Playwright's browser, or a bare one. */
export interface Watched {
  newBrowserCDPSession(): Promise<Pick<CDPSession, 'send'>>;
}

export function report(what: string, value: number, unit: string, most: number): void {
  console.log(
    `${what.padEnd(72)}${value.toFixed(0).padStart(6)} ${unit.padEnd(3)} ${verdict(value <= most)} (${most})`,
  );
}

async function renderersOf(browser: Watched): Promise<{ id: number; cpuTime: number }[]> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return processInfo.filter(({ type }) => type === 'renderer');
}

/** Of all the pages' threads, the garbage collector's included. */
export const cpuSeconds = async (browser: Watched): Promise<number> =>
  (await renderersOf(browser)).reduce((sum, { cpuTime }) => sum + cpuTime, 0);

/** The peak of the page's largest process, which has the workers, less the files that all of Chromium shares. */
export async function peakMegabytes(browser: Watched): Promise<number> {
  const peaks = (await renderersOf(browser)).map(({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, 'utf8');
    const kilobytes = (field: string): number => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]);
    return kilobytes('VmHWM') - kilobytes('RssFile');
  });
  return (Math.max(...peaks) * 1024) / 1e6;
}
