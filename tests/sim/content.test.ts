import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOf } from '../../src/sim/traffic/content.ts';

test('each body of a burst is its own text, whatever the characters, and later bursts leave it alone', async () => {
  const body = fc.oneof(
    fc.string(),
    fc.string({ unit: 'binary' }),
    fc.constantFrom('x'.repeat(40_000), '\ud83d', '\ude00'),
  );
  const hex = (bytes) => Buffer.from(bytes).toString('hex');
  await fc.assert(
    fc.property(fc.array(fc.array(body, { maxLength: 5 }), { maxLength: 4 }), (bursts) => {
      const contents = bursts.flatMap((bodies) => contentsOf(bodies.map((each) => ({ body: each }))));
      expect(contents.map((content) => hex(content.body))).toEqual(bursts.flat().map(hex));
    }),
    { seed: 1 },
  );
});
