import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Clock } from '../../src/sim/clock.ts';

test('tasks run by time, then in the order they were set, and cancelled ones never', async () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(20), fc.boolean()), { maxLength: 80, size: 'max' }),
    (plans) => {
      const clock = new Clock();
      const ran = [];
      for (const [nth, [delay, cancelled]] of plans.entries()) {
        clock.after(delay, () => void ran.push([clock.now, nth])).cancelled = cancelled;
      }
      for (let task = clock.advance(15); task; task = clock.advance(15)) task.run();
      const due = plans.flatMap(([delay, cancelled], nth) => (cancelled || delay > 15 ? [] : [[delay, nth]]));
      expect(ran).toEqual(due.sort((a, b) => a[0] - b[0]));
    },
  );
  await fc.assert(property, { seed: 2027 });
});
