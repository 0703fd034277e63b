import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createPacer } from '../../src/cli/pacer.ts';

test('the broker rests once a turn in a flood, and never before or after one', async () => {
  let [time, rests] = [0, 0];
  const pace = createPacer(
    () => time,
    () => rests++,
  );
  const restsIn = async (turns, gap, commands) => {
    rests = 0;
    for (let i = 0; i < turns; i++) {
      time += gap;
      pace(commands / 2);
      pace(commands / 2);
      await turn();
    }
    return rests;
  };
  expect(await restsIn(40, 1, 40)).toBe(0);
  await restsIn(20, 1, 100);
  expect(await restsIn(20, 1, 100)).toBe(20);
  expect(await restsIn(5, 1_000, 2)).toBe(0);
});
