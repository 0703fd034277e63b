import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createContent, tableFrom } from '../../broker/index.ts';
import { anyContent, anyMethod, encodeAny, table, unsigned } from './arbitraries.ts';
import { BAD_FRAMES } from './bad-frames.ts';
import { contentHeader, decode, encode, frame, HEADER, OPENING, publishTo } from './bytes.ts';
import { method } from './commands.ts';
import { createWorld } from './harness.ts';

const seeded = { seed: 1, numRuns: 500 };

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
