import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONTENT } from '../../src/cli/lessons.ts';
import { atlasOf, search } from '../../src/playground/atlas.ts';
import { journeyOf } from '../../src/playground/journey.ts';
import { TOPICS } from '../../src/playground/review/findings.ts';
import { review } from '../../src/playground/review/review.ts';
import { binding, exchange, imported, queue, sampleText } from './files.ts';

const found = (file) => review(imported(file)).map(({ topic, about }) => `${topic} ${about.name}`);
const diesTo = (key, rest = {}) => ({ 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': key, ...rest });
const TTL = { 'x-message-ttl': 1000 };
const QUORUM = { 'x-queue-type': 'quorum' };
const policy = (name, definition, priority = 0) => ({ name, pattern: '^q', definition, priority });

test('each kind of finding leads to a page of the course', () => {
  for (const { lesson } of Object.values(TOPICS)) expect(existsSync(`${CONTENT}/${lesson}/en.mdx`), lesson).toBe(true);
});

test('the sample has one fault: its policy saves the quorum queue', () => {
  expect(review(imported(sampleText('4.2-cluster')))).toEqual([
    { topic: 'missing-dead-letter-exchange', about: { vhost: '/', kind: 'queue', name: 'sms' }, exchange: 'sms.dead' },
  ]);
});

test('a mirroring policy still outranks the dead-letter policy, on classic queues only', () => {
  expect(found(sampleText('3.8-cluster'))).toEqual([
    'mirroring ha-all',
    'transient-queue emails',
    'drops-at-limit emails',
  ]);
});

test.each([
  [{ exchanges: [exchange('x', 'topic')] }, ['unbound-exchange x']],
  [{ exchanges: [exchange('x', 'topic', { 'alternate-exchange': 'amq.fanout' })] }, ['unbound-exchange amq.fanout']],
  [
    { exchanges: [exchange('x', 'topic', { 'alternate-exchange': 'y' })] },
    ['missing-alternate x', 'unbound-exchange x'],
  ],
  [{ queues: [queue('q')], bindings: [binding('amq.direct', 'q', 'order.*')] }, ['wildcard-in-direct amq.direct']],
  [{ queues: [queue('q', QUORUM)] }, ['drops-poison q']],
  [{ queues: [queue('q', { ...QUORUM, 'x-delivery-limit': -1 })] }, []],
  [{ queues: [queue('q', QUORUM)], policies: [policy('p', { 'delivery-limit': -1 })] }, []],
  [
    { queues: [queue('q')], policies: [policy('p', { 'dead-letter-exchange': 'x' })] },
    ['missing-dead-letter-exchange q'],
  ],
  [{ queues: [queue('q', diesTo('typo'))] }, ['dead-letters-unroutable q']],
  [{ queues: [queue('q', { 'x-dead-letter-exchange': '' })] }, ['dead-letter-loop q']],
  [{ queues: [queue('a', diesTo('b', TTL)), queue('b', diesTo('a', TTL))] }, ['dead-letter-loop a']],
  [{ queues: [queue('a', diesTo('b')), queue('b', diesTo('a', TTL))] }, ['retry-loop a']],
  [{ queues: [queue('q', TTL)] }, ['drops-at-limit q']],
  [{ queues: [queue('q', { 'x-max-length': 1, 'x-overflow': 'reject-publish' })] }, []],
  [{ queues: [queue('q', { 'x-queue-version': 1 }, { durable: false })] }, ['transient-queue q', 'retired-argument q']],
  [
    { queues: [queue('q')], policies: [policy('low', { expires: 1 }), policy('high', { expires: 2 }, 1)] },
    ['idle-policy low'],
  ],
  [{ exchanges: [exchange('x', 'x-plugin')], queues: [queue('q', { 'x-dead-letter-exchange': 'x' })] }, []],
])('review: %#', (file, expected) => {
  expect(found(file)).toEqual(expected);
});

test('a dead letter keeps its key, so one exchange may lead back for one key and not for another', () => {
  const file = (key) => ({
    exchanges: [exchange('work', 'topic'), exchange('retry', 'topic')],
    queues: [
      queue('a', { 'x-dead-letter-exchange': 'retry' }),
      queue('wait', { 'x-dead-letter-exchange': 'work', ...TTL }),
    ],
    bindings: [binding('work', 'a', 'order.*'), binding('retry', 'wait', key)],
  });
  expect(review(imported(file('order.*')))).toMatchObject([{ topic: 'retry-loop', queues: ['a', 'wait'] }]);
  expect(found(file('refund.*'))).toEqual(['dead-letters-unroutable a', 'dead-letters-unroutable wait']);
});

test('a loop of thousands of queues is one finding, and a tangle is given up on', () => {
  const names = Array.from({ length: 8000 }, (_, i) => `q${i}`);
  const ring = names.map((name, i) => queue(name, diesTo(names[(i + 1) % names.length])));
  expect(found({ queues: ring })).toEqual(['retry-loop q0']);
  const some = names.slice(0, 1500);
  const tangle = {
    queues: some.map((name) => queue(name, { ...diesTo(name), 'x-dead-letter-exchange': 'amq.fanout' })),
    bindings: some.map((name) => binding('amq.fanout', name)),
  };
  expect(found(tangle).at(-1)).toBe('loops-unchecked /');
});

test('what the broker refuses in an edited sketch is a finding', () => {
  const sketch = imported({ queues: [queue('q', QUORUM)] });
  const edited = { ...sketch, queues: [{ ...sketch.queues[0], durable: false }] };
  expect(review(edited)).toMatchObject([{ topic: 'refused', reason: expect.stringContaining("'non-durable'") }]);
});

test('a journey goes through exchanges, by headers, and to an alternate that a policy sets', () => {
  const sketch = imported(sampleText('3.8-cluster'));
  const ask = (key, headers, exchange = 'orders') => journeyOf(sketch, 'shop', { exchange, key, headers });
  expect(ask('order.paid', { region: 'eu' })).toMatchObject({
    queues: ['payments', 'emails'],
    hops: [{ exchange: 'orders' }, { exchange: 'by-region' }],
  });
  expect(ask('refund')).toMatchObject({ queues: ['parked'], hops: [{ alternate: 'dead' }, { exchange: 'dead' }] });
  expect(ask('order.new', { region: 'us' })).toMatchObject({ queues: [], nearest: { mismatch: { name: 'region' } } });
  expect(ask('emails', {}, '').queues).toEqual(['emails']);
  expect(ask('', {}, 'nope').refusal).toBe("NOT_FOUND - no exchange 'nope' in vhost 'shop'");
});

test('search finds names in every vhost, the closest first, and then binding keys', () => {
  const atlas = atlasOf(imported(sampleText('3.8-cluster')));
  const names = (query) => search(atlas, query).map(({ vhost, name }) => `${vhost} ${name}`);
  expect(names(' EMAILS')).toEqual(['shop emails', 'staging emails']);
  expect(names('order')).toEqual(['shop orders', 'shop by-region', 'shop payments']);
});
