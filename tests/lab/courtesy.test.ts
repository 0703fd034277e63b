import { expect, test, vi } from 'vitest';

const channel = {};
vi.stubGlobal('BroadcastChannel', new Proxy(Object, { construct: () => channel }));
vi.useFakeTimers();
const { courtesy } = await import('../../src/lab/offline/courtesy.ts');

test.each([
  [0, 2000],
  [3000, 3200],
  [60_000, 10_000],
])('with a worker replying for %d ms after load, storing begins at %d ms', async (working, expected) => {
  const loaded = Date.now();
  const began = courtesy()().then(() => Date.now() - loaded);
  for (let time = 0; time < 61_000; time += 100) {
    if (time < working) channel.onmessage();
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(await began).toBe(expected);
});
