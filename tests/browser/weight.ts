import { gzipSync } from 'node:zlib';

/** In gzipped bytes: all that is asked for before `load`, and all that it takes to play its labs or open its drill. */
export const BUDGETS = { readable: 110_000, animating: 220_000 };

/** Call before the page is opened. What it gives weighs what the browser has fetched so far. */
export async function scalesOn(page) {
  const bodies = [];
  page.context().on('response', (response) => {
    if (response.url().startsWith('http')) bodies.push([response.url(), response.body()]);
  });
  await page.addInitScript(() => {
    window.shifts = [];
    new PerformanceObserver((list) => {
      for (const { sources, hadRecentInput } of list.getEntries())
        if (!hadRecentInput)
          shifts.push(...sources.map(({ node }) => (node?.outerHTML ?? node?.data ?? '').slice(0, 100)));
    }).observe({ type: 'layout-shift', buffered: true });
  });
  const weigh = async () => {
    const late = await page.evaluate(() => {
      const [{ loadEventStart }] = performance.getEntriesByType('navigation');
      return performance
        .getEntriesByType('resource')
        .flatMap(({ name, startTime }) => (startTime >= loadEventStart ? [name] : []));
    });
    const files = await Promise.all(bodies.map(async ([url, body]) => ({ url, bytes: gzipSync(await body).length })));
    const total = (some) => some.reduce((sum, { bytes }) => sum + bytes, 0);
    return {
      readable: total(files.filter(({ url }) => !late.includes(url))),
      animating: total(files),
      listing: files.map(({ url, bytes }) => `${bytes} ${new URL(url).pathname}`).join('\n'),
    };
  };
  return { weigh, shifted: () => page.evaluate(() => shifts) };
}
