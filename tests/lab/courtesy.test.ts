import { expect, test, vi } from 'vitest';

const channel = {};
vi.stubGlobal('BroadcastChannel', new Proxy(Object, { construct: () => channel }));
vi.useFakeTimers();
const { courtesy } = await import('../../src/lab/offline/courtesy.ts');

test.each([
  [0, 2000],
  [3000, 3400],
  [60_000, 10_150],
])('with a page at work for %d ms after load, storing begins at %d ms', async (working, expected) => {
  const loaded = Date.now();
  const began = courtesy()().then(() => Date.now() - loaded);
  for (let time = 0; time < 61_000; time += 100) {
    if (time < working) channel.onmessage();
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(await began).toBe(expected);
});

test.each([
  ['at work', true, [150, 300, 450]],
  ['at rest', false, [0, 0, 0]],
])('after ten seconds, with a page %s, files that wait together are paced to suit', async (_, working, expected) => {
  const giveWay = courtesy();
  await vi.advanceTimersByTimeAsync(10_000);
  if (working) channel.onmessage();
  const asked = Date.now();
  const waited = Promise.all(expected.map(() => giveWay().then(() => Date.now() - asked)));
  await vi.advanceTimersByTimeAsync(1_000);
  expect(await waited).toEqual(expected);
});
