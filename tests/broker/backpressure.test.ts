import { expect, test } from 'vitest';
import { createWorld } from './harness.ts';

test('a backlog past the memory limit blocks publishers until consumers have drained it, and nothing is lost', () => {
  const { admin, connect, news } = createWorld({ memoryLimit: 10_000 });
  admin.declareQueue({ name: 'q' });
  const [publisher, consumer] = [connect(), connect()];
  const bodies = Array.from({ length: 100 }, (_, i) => String(i).padEnd(700));
  for (const body of bodies) publisher.publish('q', body);
  expect([admin.queueInfo('q').ready, admin.status().alarms]).toEqual([11, ['memory']]);
  expect(publisher.received.at(-1)).toMatchObject({ name: 'connection.blocked', reason: 'low on memory' });
  expect(news().filter(({ type }) => /alarm|blocked/.test(type))).toMatchObject([{ raised: true }, { blocked: true }]);
  consumer.send('basic.consume', { queue: 'q', noAck: true });
  expect(consumer.bodies()).toEqual(bodies);
  expect([publisher.received.at(-1).name, admin.status().backlog]).toEqual(['connection.unblocked', 0]);
});

test('an open transaction counts towards the memory limit', () => {
  const { admin, connect } = createWorld({ memoryLimit: 10_000 });
  const client = connect();
  client.send('tx.select');
  for (let i = 0; i < 50; i++) client.publish('nowhere', 'm');
  expect(admin.status().alarms).toEqual(['memory']);
  client.endpoint.peerLost();
  expect(admin.status()).toEqual({ alarms: [], backlog: 0, connections: 0 });
});

test.each(['classic', 'quorum', 'stream'])('a %s queue holds its messages while the socket is full', (type) => {
  const { admin, connect } = createWorld();
  admin.declareQueue({ name: 'q', arguments: { 'x-queue-type': type } });
  const client = connect();
  client.send('basic.qos', { prefetchCount: 10 });
  client.send('basic.consume', { queue: 'q' });
  client.endpoint.setWritable(false);
  for (const body of 'ab') client.publish('q', body);
  expect(client.bodies()).toEqual([]);
  client.endpoint.setWritable(true);
  expect(client.bodies()).toEqual(['a', 'b']);
});
