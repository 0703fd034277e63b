import * as fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { align } from '../../src/lab/topic-matcher/alignment.ts';
import { drawMatch } from '../../src/lab/topic-matcher/view.ts';
import { createWorld } from '../broker/harness.ts';

function isRouted(pattern, key) {
  const client = createWorld().connect();
  client.send('queue.declare', { queue: 'q', durable: true });
  client.send('queue.bind', { queue: 'q', exchange: 'amq.topic', routingKey: pattern });
  client.publish(key, 'body', { exchange: 'amq.topic' });
  return client.drain('q').length === 1;
}

function drawn(pattern, key) {
  const { document } = parseHTML('<div><ol data-part="steps"></ol><p data-part="conclusion"></p></div>');
  drawMatch(document.documentElement, pattern, key);
  return document;
}

test('it matches just when the broker routes, and shows every part and word once', async () => {
  const dotted = fc.array(fc.constantFrom('a', 'A', 'b', '', '*', '#'), { maxLength: 5 }).map((all) => all.join('.'));
  const property = fc.property(dotted, dotted, (pattern, key) => {
    const { matches, steps } = align(pattern, key);
    expect(matches).toBe(isRouted(pattern, key));
    expect(steps.every(({ kind }) => kind === 'took')).toBe(matches);
    expect(steps.flatMap(({ part }) => part ?? []).join('.')).toBe(pattern);
    expect(steps.flatMap(({ words }) => words).join('.')).toBe(key);
  });
  await fc.assert(property, { numRuns: 2_000, seed: 1 });
});

test('each part takes its own words', () => {
  expect(align('#.a.*.#', 'x.y.a.').steps.map(({ words }) => words)).toEqual([['x', 'y'], ['a'], [''], []]);
});

test.each([
  ['order.*', 'order.eu.placed', 'The pattern has ended, and the key still has placed.'],
  ['order.*', 'order', 'The key has ended, and * still needs a word.'],
  ['*.eu', 'order.EU', 'eu is not EU: upper and lower case count.'],
  ['pay*', 'payment', 'pay* is plain text: a wildcard must be a whole word.'],
  ['#.failed', 'order.eu.placed', 'failed is not placed. It fails however many words # takes.'],
])('it says why %s misses %s', (pattern, key, why) => {
  expect(drawn(pattern, key).querySelector('p').textContent).toBe(`No match. ${why}`);
});

test('typed text stays text', () => {
  const document = drawn('<b>bold</b>', '<i>italic</i>');
  expect(document.querySelector('b, i')).toBeNull();
  expect(document.querySelector('ol').textContent).toContain('<i>italic</i>');
});
