import { expect, test } from 'vitest';
import { createContent } from '../../broker/index.ts';
import { createWorld } from './harness.ts';

const types = (events) => events.map(({ type, cause }) => (cause ? `${type} ${cause.kind ?? cause}` : type));

function shop(queueArguments = {}) {
  const world = createWorld();
  world.admin.declareExchange({ name: 'orders', type: 'topic' });
  world.admin.declareQueue({ name: 'payments', arguments: queueArguments });
  world.admin.bind({ source: 'orders', destination: 'payments', to: 'queue', key: 'order.*' });
  const client = world.connect();
  world.news();
  return { ...world, client };
}

test('a new broker says nothing, and nor does a redeclaration', () => {
  expect(createWorld().news()).toEqual([]);
  const { admin, news } = shop();
  admin.declareExchange({ name: 'orders', type: 'topic' });
  admin.declareQueue({ name: 'payments' });
  admin.bind({ source: 'orders', destination: 'payments', to: 'queue', key: 'order.*' });
  expect(news()).toEqual([]);
});

test('a message that goes straight to a consumer is still enqueued, under the number that it came with', () => {
  const { client, news } = shop();
  client.send('basic.consume', { queue: 'payments' });
  news();
  const content = Object.assign(createContent({}, Buffer.from('m')), { id: 42 });
  const [delivery] = client.send('basic.publish', { exchange: 'orders', routingKey: 'order.paid' }, 1, content);
  client.send('basic.ack', { deliveryTag: 1 });
  const binding = { source: 'orders', destination: 'payments', to: 'queue', key: 'order.*' };
  const entry = { vhost: '/', message: 42, entry: 1, queue: 'payments' };
  expect(delivery.content.id).toBe(42);
  expect(news()).toEqual([
    { type: 'published', vhost: '/', message: 42, connection: 1, exchange: 'orders', key: 'order.paid' },
    { type: 'routed', vhost: '/', message: 42, exchange: 'orders', key: 'order.paid', matched: [binding] },
    { type: 'enqueued', ...entry, ahead: 0 },
    { type: 'delivered', ...entry, connection: 1, consumer: 1, redelivered: false, noAck: false },
    { type: 'acked', ...entry, connection: 1 },
  ]);
});

test('a lost connection is reported before the requeues that it causes', () => {
  const { client, news } = shop();
  client.send('basic.consume', { queue: 'payments' });
  client.publish('payments', 'a');
  client.publish('payments', 'b');
  news();
  client.endpoint.peerLost();
  const events = news();
  expect(types(events)).toEqual([
    'connection-closed socket-lost',
    'channel-closed socket-lost',
    'consumer-stopped',
    'requeued connection-closed',
    'requeued connection-closed',
  ]);
  expect(events.slice(-2).map(({ ahead }) => ahead)).toEqual([0, 1]);
});

test('deleting a queue ends its consumers, its entries, held or not, and its bindings', () => {
  const { client, admin, news } = shop();
  client.send('basic.qos', { prefetchCount: 1 });
  client.send('basic.consume', { queue: 'payments' });
  client.publish('payments', 'held');
  client.publish('payments', 'ready');
  news();
  admin.deleteQueue('payments');
  expect(client.send('basic.ack', { deliveryTag: 1 })).toEqual([]);
  expect(types(news())).toEqual([
    'consumer-stopped',
    'discarded queue-deleted',
    'discarded queue-deleted',
    'unbound',
    'queue-deleted deleted',
  ]);
});

test('a dead letter keeps its number, and its routing follows its death', () => {
  const { client, admin, news, pass } = shop({ 'x-message-ttl': 100, 'x-dead-letter-exchange': 'amq.fanout' });
  admin.declareQueue({ name: 'dead' });
  admin.bind({ source: 'amq.fanout', destination: 'dead', to: 'queue', key: '' });
  client.publish('payments', 'm');
  news();
  pass(99);
  expect(news()).toEqual([]);
  pass(1);
  expect(news()).toMatchObject([
    { type: 'discarded', message: 1, entry: 1, cause: 'expired', deadLetterTo: 'amq.fanout' },
    { type: 'routed', message: 1, exchange: 'amq.fanout' },
    { type: 'enqueued', message: 1, entry: 2, queue: 'dead' },
  ]);
});

test.each([
  [
    'topic',
    ['order.paid', 'order.created'],
    'order.creatd',
    'order.created',
    { kind: 'word', word: 2, expected: 'created', got: 'creatd' },
  ],
  [
    'direct',
    ['order.paid', 'order.created'],
    'order.creatd',
    'order.created',
    { kind: 'word', word: 2, expected: 'created', got: 'creatd' },
  ],
  [
    'topic',
    ['order.paid', 'order.created'],
    'ORDER.CREATED',
    'order.created',
    { kind: 'case', word: 1, expected: 'order', got: 'ORDER' },
  ],
  ['topic', ['order.paid'], 'Order.pad', 'order.paid', { kind: 'word', word: 2, expected: 'paid', got: 'pad' }],
  ['direct', ['order.pain', 'order.*'], 'order.paid', 'order.*', { kind: 'wildcard-is-text' }],
  ['topic', ['stock.low', 'order.*'], 'order.eu.paid', 'order.*', { kind: 'length', expected: 2, got: 3 }],
  ['topic', ['order.*.#'], 'order', 'order.*.#', { kind: 'length', expected: 2, got: 1, orMore: true }],
  ['topic', ['#.paid'], 'order.eu.payd', '#.paid', { kind: 'word', word: 3, expected: 'paid', got: 'payd' }],
  ['topic', ['#.paid'], 'order.paid.x', '#.paid', { kind: 'word', word: 3, expected: 'paid', got: 'x' }],
  ['topic', ['order.#'], 'eu.order.paid', 'order.#', { kind: 'word', word: 1, expected: 'order', got: 'eu' }],
  ['topic', ['a.b.c'], 'b.c.d', 'a.b.c', { kind: 'word', word: 1, expected: 'a', got: 'b' }],
])('on a %s exchange with %j, %j was meant for %j', (type, keys, key, meant, mismatch) => {
  const { admin, connect, news } = createWorld();
  admin.declareQueue({ name: 'q' });
  for (const each of keys) admin.bind({ source: `amq.${type}`, destination: 'q', to: 'queue', key: each });
  connect().publish(key, 'm', { exchange: `amq.${type}` });
  const last = news().at(-1);
  expect(last).toMatchObject({ type: 'unroutable', returned: false, nearest: { binding: { key: meant } } });
  expect(last.nearest.mismatch).toEqual(mismatch);
});

test('the default exchange suggests a queue, and a headers exchange names the header', () => {
  const { admin, client, news } = shop();
  admin.declareQueue({ name: 'emails' });
  admin.bind({ source: 'amq.headers', destination: 'emails', to: 'queue', key: '', arguments: { a: 1, b: 2 } });
  client.publish('payment', 'm', { mandatory: true });
  client.publish('', 'm', { exchange: 'amq.headers', headers: { a: 1, b: '2' } });
  expect(news().filter(({ type }) => type === 'unroutable')).toMatchObject([
    { returned: true, nearest: { binding: { source: '', destination: 'payments' } } },
    { nearest: { mismatch: { kind: 'header', name: 'b' } } },
  ]);
});
