import { format as inNode } from 'node:util';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { format } from '../../src/sim/node/format.ts';

test('words and numbers are formatted as in Node', async () => {
  const text = fc.string({
    unit: fc.constantFrom('%s', '%d', '%', '%j', 's', ' ', '-', '0', '$&', '\n'),
    maxLength: 4,
  });
  const value = fc.oneof(text, fc.double(), fc.constantFrom(0, -0, 7, true, null, undefined));
  await fc.assert(
    fc.property(fc.array(value, { maxLength: 4 }), (values) => {
      expect(format(...values)).toBe(inNode(...values));
    }),
    { seed: 1, numRuns: 5_000 },
  );
});
