import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Deque } from '../../broker/deque.ts';

test('a deque behaves as an array', async () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.constantFrom('push', 'shift', 'insert'), fc.nat()), { size: 'large' }),
    (steps) => {
      const [deque, array] = [new Deque(), []];
      for (const [verb, value] of steps) {
        const index = verb === 'push' ? array.length : value % (array.length + 1);
        if (verb === 'shift') expect(deque.shift()).toBe(array.shift());
        else array.splice(index, 0, value);
        if (verb === 'push') deque.push(value);
        if (verb === 'insert') deque.insert(index, value);
      }
      expect(deque.takeAll()).toEqual(array);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a long deque keeps its order as it gives its room back', () => {
  const items = [...Array(20_000).keys()];
  const deque = new Deque();
  for (const item of items) deque.push(item);
  expect(deque.takeAll()).toEqual(items);
});
