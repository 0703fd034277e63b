import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Deque } from '../../broker/deque.ts';
import { compareKeys } from '../../broker/exchanges/key-distance.ts';
import { Timer, Timers } from '../../broker/timers.ts';
import { generateProgram } from '../conformance/programs/generate.ts';
import { playOnModel } from '../conformance/programs/model-target.ts';
import { Accounts } from './accounts.ts';
import { createWorld } from './harness.ts';

const seeded = { seed: 1, numRuns: 300 };

/** With a restart somewhere, and with no tag used twice: RabbitMQ lets a reused tag exceed its prefetch. */
function programFor(seed) {
  const used = new Set();
  const isFresh = ([, verb, fields]) => verb !== 'basic.consume' || used.size < used.add(fields.consumerTag).size;
  const program = generateProgram(seed).filter(isFresh);
  const restart = ['admin', 'restart', { how: seed % 2 ? 'crash' : 'shutdown' }];
  const cleanUp = [0, 1, 2, 3].map((n) => ['d1', 'queue.delete', { queue: `@q${n}` }]);
  return [...program.toSpliced(20 + (seed % 60), 0, restart), ['a1', 'drop'], ['b1', 'drop'], ...cleanUp];
}

test('every message is accounted for, leaves from the front, and no prefetch is exceeded', async () => {
  let delivered = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const accounts = new Accounts();
    let backlog = Number.NaN;
    await playOnModel(programFor(seed), `seed${seed}-`, ({ admin }, events) => {
      for (const event of events) accounts.record(event);
      accounts.checkAgainst(admin);
      ({ backlog } = admin.status());
    });
    expect({ seed, left: accounts.entries.size, backlog }).toEqual({ seed, left: 0, backlog: 0 });
    delivered += accounts.delivered;
  }
  expect(delivered).toBeGreaterThan(1000);
}, 120_000);

test('the same inputs give the same events and names, whatever ran before', async () => {
  const named = [
    ['a1', 'queue.declare'],
    ['a1', 'basic.consume'],
  ];
  const run = async (seed) => JSON.stringify(await playOnModel([...named, ...programFor(seed)]));
  const first = await run(7);
  expect(await run(8)).not.toBe(first);
  expect(await run(7)).toBe(first);
});

const keyOf = (...words) => fc.array(fc.constantFrom(...words), { maxLength: 5 }).map((chosen) => chosen.join('.'));
const wordsOf = (key) => (key === '' ? [] : key.split('.'));

function matches([first, ...pattern], key) {
  if (first === undefined) return key.length === 0;
  if (first === '#') return matches(pattern, key) || (key.length > 0 && matches([first, ...pattern], key.slice(1)));
  return key.length > 0 && (first === '*' || first === key[0]) && matches(pattern, key.slice(1));
}

test('topic routing, and its explanations, agree with the definition as bindings come and go', async () => {
  const patterns = fc.array(fc.tuple(keyOf('a', 'b', '', '*', '#'), fc.boolean()), { maxLength: 12 });
  const property = fc.property(patterns, keyOf('a', 'b', '', '*', '#'), (bindings, key) => {
    const { admin, connect } = createWorld();
    const specs = bindings.map(([pattern], i) => ({
      source: 'amq.topic',
      destination: admin.declareQueue({ name: `q${i}` }),
      to: 'queue',
      key: pattern,
    }));
    for (const spec of specs) admin.bind(spec);
    for (const [i, [, kept]] of bindings.entries()) if (!kept) admin.unbind(specs[i]);
    connect().publish(key, 'm', { exchange: 'amq.topic' });
    for (const [i, [pattern, kept]] of bindings.entries()) {
      const expected = matches(wordsOf(pattern), wordsOf(key));
      expect(admin.queueInfo(`q${i}`).ready).toBe(Number(kept && expected));
      expect(compareKeys(pattern, key, true) === undefined).toBe(expected);
    }
  });
  await fc.assert(property, seeded);
});

test('a pattern of many hashes does not make matching blow up', () => {
  const { admin, connect, news } = createWorld();
  admin.declareQueue({ name: 'q' });
  admin.bind({ source: 'amq.topic', destination: 'q', to: 'queue', key: `${'#.a.'.repeat(60)}b` });
  connect().publish(`${'a.'.repeat(125)}c`, 'm', { exchange: 'amq.topic' });
  expect(news().at(-1)).toMatchObject({ type: 'unroutable', nearest: { mismatch: { expected: 'b', got: 'c' } } });
});

test('a new consistent-hash binding takes its share of keys, and moves no others', () => {
  const { admin, connect, news } = createWorld();
  const client = connect();
  admin.declareExchange({ name: 'x', type: 'x-consistent-hash' });
  const spreadWith = (queue, weight) => {
    admin.bind({ source: 'x', destination: admin.declareQueue({ name: queue }), to: 'queue', key: weight });
    for (let i = 0; i < 2000; i++) client.publish(`user-${i}`, 'm', { exchange: 'x' });
    return news().flatMap((event) => (event.type === 'enqueued' ? event.queue : []));
  };
  spreadWith('a', '1');
  const [before, after] = [spreadWith('b', '1'), spreadWith('c', '2')];
  expect(after.filter((queue, i) => queue !== 'c' && queue !== before[i])).toEqual([]);
  expect(after.filter((queue) => queue === 'c').length / 2000).toBeCloseTo(0.5, 1);
});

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
  await fc.assert(property, seeded);
});

test('timers fire in order of time however they were moved and cleared', async () => {
  const moves = fc.array(fc.tuple(fc.nat(15), fc.oneof(fc.nat(50), fc.constant(Infinity))), { size: 'medium' });
  const property = fc.property(moves, (steps) => {
    const fired = [];
    const dues = new Map(steps);
    const timers = new Timers(() => {});
    const all = Array.from({ length: 16 }, (_, i) => new Timer(timers, () => fired.push(dues.get(i))));
    for (const [i, due] of steps) all[i].set(due);
    timers.fire(40, (action) => action());
    expect(fired).toEqual([...dues.values()].filter((due) => due <= 40).sort((a, b) => a - b));
  });
  await fc.assert(property, seeded);
});
