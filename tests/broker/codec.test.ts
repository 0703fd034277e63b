import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainTable, tableFrom } from '../../broker/index.ts';
import { carriesContent } from '../../broker/wire/methods.ts';
import { decodeText, encodeText } from '../../broker/wire/text.ts';
import { anyContent, anyMethod, encodeAny, unsigned } from './arbitraries.ts';
import { decode, encode } from './bytes.ts';

const seeded = { seed: 1, numRuns: 500 };

function* chunksOf(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

test('every method round-trips, however the bytes are cut up', async () => {
  const property = fc.property(
    anyMethod.filter((each) => !carriesContent(each)),
    unsigned(16),
    fc.integer({ min: 1, max: 40 }),
    (command, channel, size) => {
      expect(decode(...chunksOf(encode(channel, command), size))).toEqual([[channel, command, undefined]]);
    },
  );
  await fc.assert(property, seeded);
});

test("each client's properties are its own, whoever connected before it", () => {
  for (const properties of [
    { name: 'a' },
    { name: 'a' },
    { name: 'b' },
    {},
    {},
    { name: 'b', more: true },
    { name: 'b' },
  ]) {
    const login = { mechanism: 'PLAIN', response: '', locale: 'en_US' };
    const command = { name: 'connection.start-ok', clientProperties: tableFrom(properties), ...login };
    expect(decode(encode(0, command))).toEqual([[0, command, undefined]]);
  }
});

test('content round-trips, and is sent on byte for byte', async () => {
  const property = fc.property(
    anyMethod.filter(carriesContent),
    anyContent,
    fc.integer({ min: 5, max: 9000 }),
    (command, [properties, body], size) => {
      const bytes = encodeAny(1, command, [properties, body]);
      const [[, decoded, content]] = decode(...chunksOf(bytes, size));
      content.compact();
      expect([decoded, content.properties]).toEqual([command, properties]);
      expect(Buffer.compare(content.body, body)).toBe(0);
      expect(encode(1, decoded, content).equals(bytes)).toBe(true);
    },
  );
  await fc.assert(property, seeded);
});

test('any bytes survive being a string', async () => {
  await fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 100 }),
      (bytes) => Buffer.compare(encodeText(decodeText(bytes)), bytes) === 0,
    ),
    seeded,
  );
});

test('plain objects become tables and come back, whatever their keys', () => {
  const object = {
    ...JSON.parse('{"__proto__": 1}'),
    list: [1.5, 'a', null],
    at: { '!': 'timestamp', value: 5 },
    inner: { big: 2 ** 40 },
  };
  expect(plainTable(tableFrom(object))).toEqual(object);
  expect(() => tableFrom({ f() {} })).toThrow('cannot hold a value of type function');
});
