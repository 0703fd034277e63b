import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Timer, Timers } from '../../broker/timers.ts';

test('timers fire in order of time, and then of setting, however they were moved and cleared', async () => {
  const moves = fc.array(fc.tuple(fc.nat(15), fc.oneof(fc.nat(50), fc.constant(Infinity))), { size: 'medium' });
  const property = fc.property(moves, (steps) => {
    const fired = [];
    const dues = new Map();
    const timers = new Timers(() => {});
    const all = Array.from({ length: 16 }, (_, i) => new Timer(timers, () => fired.push(i)));
    for (const [i, due] of steps) {
      all[i].set(due);
      // A timer that is set to the time that it has keeps its place.
      if (dues.get(i) !== due) dues.delete(i);
      dues.set(i, due);
    }
    timers.fire(40, (action) => action());
    const expected = [...dues].filter(([, due]) => due <= 40).sort(([, a], [, b]) => a - b);
    expect(fired).toEqual(expected.map(([i]) => i));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
