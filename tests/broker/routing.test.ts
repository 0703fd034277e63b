import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareKeys } from '../../broker/exchanges/key-distance.ts';
import { createWorld } from './harness.ts';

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
  await fc.assert(property, { seed: 1, numRuns: 300 });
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
