import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createContent, plainTable, tableFrom } from '../../broker/index.ts';
import * as domains from '../../broker/wire/domains.ts';
import { carriesContent, METHODS } from '../../broker/wire/methods.ts';
import { decodeText, encodeText } from '../../broker/wire/text.ts';
import { BAD_FRAMES } from './bad-frames.ts';
import { contentHeader, decode, encode, frame, HEADER, OPENING, publishTo } from './bytes.ts';
import { method } from './commands.ts';
import { createWorld } from './harness.ts';

const seeded = { seed: 1, numRuns: 500 };

const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 60 }),
  fc.uint8Array({ maxLength: 255 }).map((bytes) => decodeText(bytes)),
);
const unsigned = (bits) => fc.integer({ min: 0, max: 2 ** bits - 1 });
const signed = (bits) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });
const wide = (min, max) =>
  fc.bigInt({ min, max }).map((value) => (Number.isSafeInteger(Number(value)) ? Number(value) : value));
const timestamp = wide(0n, 2n ** 64n - 1n);
const plain = (model, options) => fc.record(model, { noNullPrototype: true, ...options });
const { table } = fc.letrec((tie) => ({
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
]);
const anyMethod = fc.oneof(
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
const anyContent = fc.tuple(
  anyProperties,
  fc.oneof(
    fc.uint8Array(),
    fc.nat(20_000).map((size) => new Uint8Array(size).map((_, i) => i)),
  ),
);
const encodeAny = (channel, command, [properties, body]) =>
  encode(channel, command, carriesContent(command) ? createContent(properties, body) : undefined);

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

/** A raw client beside a well-behaved one. */
function victim(config) {
  const world = createWorld(config);
  const state = { written: [], ended: false };
  const end = () => {
    state.ended = true;
  };
  const { wire, connection } = world.dial({ write: (bytes) => state.written.push(bytes), end }, config);
  const bystander = world.connect();
  return {
    ...world,
    state,
    connection,
    feed: (...chunks) => wire.feed(Buffer.concat(chunks)),
    last: () => decode(...state.written).at(-1)[1],
    expectOthersToCarryOn() {
      const [{ queue }] = bystander.send('queue.declare', { exclusive: true });
      bystander.publish(queue, 'still here');
      expect(bystander.drain(queue)).toEqual(['still here']);
    },
  };
}

test.for(BAD_FRAMES)('$name ends that connection with $code', ({ bytes, code }) => {
  const { admin, feed, last, pass, state, expectOthersToCarryOn } = victim();
  admin.declareQueue({ name: 'q' });
  feed(
    OPENING,
    encode(1, method('basic.consume', { queue: 'q' })),
    publishTo('q', 'held'),
    bytes,
    publishTo('q', 'too late'),
  );
  expect(last()).toMatchObject({ name: 'connection.close', replyCode: code });
  expect(admin.queueInfo('q')).toMatchObject({ ready: 1, unacked: 0, consumers: 0 });
  pass(30_000);
  expect(state.ended).toBe(true);
  expectOthersToCarryOn();
});

test('another protocol is told which one we speak', () => {
  const { feed, state } = victim();
  feed(Buffer.from('GET / HTTP/1.1\r\n\r\n'));
  expect([Buffer.concat(state.written), state.ended]).toEqual([HEADER, true]);
});

test('a message past the size limit closes its channel before its body has come, and the body is skipped', () => {
  const { feed, last } = victim({ maxMessageSize: 10 });
  feed(OPENING, encode(1, method('basic.publish')), contentHeader(11));
  expect(last().replyText).toBe('PRECONDITION_FAILED - message size 11 is larger than configured max size 10');
  feed(frame(3, 1, 'x'.repeat(11)), encode(1, method('channel.close-ok')), encode(1, method('channel.open')));
  expect(last().name).toBe('channel.open-ok');
});

test('half-sent messages on many channels cannot add up without limit', () => {
  const { feed, last } = victim({ maxMessageSize: 100_000 });
  feed(OPENING);
  for (let channel = 1; channel <= 5; channel++) {
    expect(last().name).toBe('channel.open-ok');
    feed(encode(channel, method('basic.publish')), contentHeader(100_000, [0, 0], channel));
  }
  expect(last()).toMatchObject({ name: 'connection.close', replyCode: 506 });
});

const session = Buffer.concat([
  OPENING,
  encode(1, method('queue.declare', { queue: 'q', arguments: { 'x-max-length': 5, nested: { list: [1, 'a'] } } })),
  encode(1, method('basic.consume', { queue: 'q' })),
  encode(
    1,
    method('basic.publish', { routingKey: 'q' }),
    createContent({ expiration: '50', headers: tableFrom({ CC: ['k'] }) }, Buffer.from('m')),
  ),
  encode(1, method('basic.nack', { deliveryTag: 1, requeue: true })),
]);

/** Gives the names of the methods that the broker sent. */
function expectToSurvive(...chunks) {
  const { feed, pass, state, connection, admin, expectOthersToCarryOn } = victim();
  feed(...chunks);
  pass(60_000);
  // Whatever it was sent, what it answers must decode.
  const answers = connection() ? decode(...state.written).map(([, { name }]) => name) : [];
  if (connection()) expect(answers[0]).toBe('connection.start');
  expectOthersToCarryOn();
  connection()?.peerLost();
  expect(admin.status().connections).toBe(1);
  return answers;
}

test('no damage to a session, anywhere in it, harms the broker', async () => {
  const damage = fc.array(fc.tuple(fc.nat(session.length - 1), fc.oneof(unsigned(8), fc.constantFrom(0, 255))), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(damage, fc.option(fc.nat(session.length)), (changes, cut) => {
    const bytes = Buffer.from(session);
    for (const [position, value] of changes) bytes[position] = value;
    expectToSurvive(bytes.subarray(0, cut ?? bytes.length));
  });
  await fc.assert(property, { ...seeded, numRuns: 2000 });
});

test('no well-formed commands, in any order and on any channel, harm the broker', async () => {
  const commands = fc.array(fc.tuple(fc.constantFrom(0, 1, 1, 1, 2), anyMethod, anyContent), { maxLength: 4 });
  const property = fc.property(fc.constantFrom(HEADER, OPENING, session), commands, (start, rest) => {
    expectToSurvive(start, ...rest.map((command) => encodeAny(...command)));
  });
  await fc.assert(property, seeded);
});

test('no arguments or headers, of any type, harm the broker', async () => {
  const known = fc.constantFrom(
    ...'x-queue-type x-max-priority x-expires x-delivery-limit x-consumer-timeout x-stream-filter-size-bytes x-stream-offset x-stream-filter x-stream-filter-value x-priority x-match x-death CC hash-header hash-property'.split(
      ' ',
    ),
  );
  const args = fc
    .tuple(table, fc.array(known, { minLength: 3 }))
    .map(([fields, names]) => new Map([...fields.values()].map((field, i) => [names[i], field])));
  const types = fc.tuple(
    fc.constantFrom('classic', 'quorum', 'stream'),
    fc.constantFrom('headers', 'x-consistent-hash'),
  );
  const deliveredBy = new Set();
  const property = fc.property(types, args, fc.nat(4), ([kind, type], odd, place) => {
    const at = (index, rest = {}) => new Map([...tableFrom(rest), ...(index === place ? odd : [])]);
    const deadLettering = kind !== 'stream' && { 'x-dead-letter-exchange': 'x' };
    const answers = expectToSurvive(
      OPENING,
      encode(
        1,
        method('queue.declare', {
          queue: 'q',
          durable: true,
          arguments: at(0, { 'x-queue-type': kind, ...deadLettering }),
        }),
      ),
      encode(1, method('exchange.declare', { exchange: 'x', type, arguments: at(1) })),
      encode(1, method('queue.bind', { queue: 'q', exchange: 'x', routingKey: '1', arguments: at(2) })),
      encode(1, method('basic.qos', { prefetchCount: 1 })),
      encode(1, method('basic.consume', { queue: 'q', arguments: at(3) })),
      encode(1, method('basic.publish', { exchange: 'x' }), createContent({ headers: at(4) }, Buffer.from('m'))),
      encode(1, method('basic.reject', { deliveryTag: 1 })),
    );
    if (answers.includes('basic.deliver')) deliveredBy.add(`${kind} ${type}`);
  });
  await fc.assert(property, seeded);
  // A refusal early in the session would keep the odd values from all that follows it.
  expect(deliveredBy.size).toBe(6);
});
