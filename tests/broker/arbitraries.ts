// Any method, table or content that the protocol can carry.
import * as fc from 'fast-check';
import { createContent } from '../../broker/index.ts';
import * as domains from '../../broker/wire/domains.ts';
import { carriesContent, METHODS } from '../../broker/wire/methods.ts';
import { decodeText } from '../../broker/wire/text.ts';
import { encode } from './bytes.ts';

const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 60 }),
  fc.uint8Array({ maxLength: 255 }).map((bytes) => decodeText(bytes)),
);
export const unsigned = (bits) => fc.integer({ min: 0, max: 2 ** bits - 1 });
const signed = (bits) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });
const wide = (min, max) =>
  fc.bigInt({ min, max }).map((value) => (Number.isSafeInteger(Number(value)) ? Number(value) : value));
const timestamp = wide(0n, 2n ** 64n - 1n);
const plain = (model, options) => fc.record(model, { noNullPrototype: true, ...options });
export const { table } = fc.letrec((tie) => ({
  table: fc.array(fc.tuple(text, tie('field')), { maxLength: 3 }).map((entries) => new Map(entries)),
  field: fc.oneof(
    { maxDepth: 3 },
    ...Object.entries({
      void: fc.constant(null),
      bool: fc.boolean(),
      byte: signed(8),
      unsignedbyte: unsigned(8),
      short: signed(16),
      unsignedshort: unsigned(16),
      signedint: signed(32),
      unsignedint: unsigned(32),
      long: wide(-(2n ** 63n), 2n ** 63n - 1n),
      timestamp,
      float: fc.float(),
      double: fc.double(),
      decimal: plain({ places: unsigned(8), digits: unsigned(32) }),
      longstr: text,
      binary: fc.uint8Array(),
      array: fc.array(tie('field'), { maxLength: 3 }),
      table: tie('table'),
    }).map(([type, value]) => plain({ type: fc.constant(type), value })),
  ),
}));
const valuesOf = new Map([
  [domains.bit, fc.boolean()],
  [domains.octet, unsigned(8)],
  [domains.short, unsigned(16)],
  [domains.long, unsigned(32)],
  [domains.longlong, fc.maxSafeNat()],
  [domains.shortstr, text],
  [domains.longstr, text],
  [domains.table, table],
  [domains.clientTable, table],
]);
export const anyMethod = fc.oneof(
  ...Object.entries(METHODS).map(([name, [, , fields]]) => {
    const visible = Object.entries(fields).filter(([key]) => !key.startsWith('_'));
    return plain({
      name: fc.constant(name),
      ...Object.fromEntries(visible.map(([key, domain]) => [key, valuesOf.get(domain)])),
    });
  }),
);
const anyProperties = plain(
  { contentType: text, headers: table, priority: unsigned(8), messageId: text, timestamp, clusterId: text },
  { requiredKeys: [] },
);
export const anyContent = fc.tuple(
  anyProperties,
  fc.oneof(
    fc.uint8Array(),
    fc.nat(20_000).map((size) => new Uint8Array(size).map((_, i) => i)),
  ),
);
export const encodeAny = (channel, command, [properties, body]) =>
  encode(channel, command, carriesContent(command) ? createContent(properties, body) : undefined);
