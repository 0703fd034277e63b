import { expect, test } from 'vitest';
import { atLeastOnceTo, createCluster, QUORUM, STREAM } from './cluster.ts';

const NET_TICK_PASSED = 76_000;

test('a confirm waits for a majority to have the entry, and an idle cluster does nothing', () => {
  const { on, pass, news, cluster } = createCluster({ q: QUORUM }, { nodeLatency: 10 });
  const client = on('a');
  client.publish('q', 'm');
  const story = () =>
    news().flatMap(({ type, node }) => (/^raft|enq/.test(type) ? `${type} ${node ?? ''}`.trim() : []));
  expect(story()).toEqual(['raft-appended a']);
  pass(10);
  expect([story(), client.answers()]).toEqual([['raft-appended b', 'raft-appended c'], []]);
  pass(10);
  expect([story(), client.answers()]).toEqual([['raft-committed a', 'enqueued'], ['ack 1']]);
  pass(20);
  expect(cluster.busy).toBe(false);
  pass(3_600_000);
  expect(news()).toEqual([]);
});

test('a cut that heals before anyone notices loses nothing, and changes no leader', () => {
  const { on, pass, isolate, rejoin, cluster } = createCluster({ q: QUORUM, plain: {} });
  const client = on('c');
  isolate('a');
  for (const queue of ['plain', 'q']) client.publish(queue, 'm');
  pass(4000);
  expect(client.answers()).toEqual([]);
  rejoin('a');
  pass(60_000);
  expect([client.answers(), cluster.raftStatus('q')[0]]).toMatchObject([
    ['ack 1', 'ack 2'],
    { role: 'leader', term: 1 },
  ]);
});

test('a leader in the minority commits nothing, and gives up its entries to the new one', () => {
  const { on, pass, isolate, rejoin, roles, events } = createCluster({ q: QUORUM });
  const [stranded, safe] = [on('a'), on('b')];
  isolate('a');
  stranded.publish('q', 'minority');
  safe.publish('q', 'majority');
  pass(NET_TICK_PASSED);
  expect([stranded.answers(), safe.answers(), roles('q', 'a')]).toEqual([
    [],
    ['ack 1'],
    ['leader', 'nodedown', 'nodedown'],
  ]);
  rejoin('a');
  safe.send('basic.consume', { queue: 'q' });
  pass(100);
  expect(events.filter(({ type }) => type === 'raft-truncated')).toMatchObject([{ node: 'a', messages: [1] }]);
  expect([stranded.answers(), safe.bodies(), roles('q')[0]]).toEqual([['ack 1'], ['majority', 'minority'], 'follower']);
});

test('a follower that was cut off comes back without unseating the leader', () => {
  const { on, pass, isolate, rejoin, roles, cluster } = createCluster({ q: QUORUM });
  isolate('c');
  on('a').publish('q', 'm');
  pass(20_000);
  expect([roles('q', 'a'), roles('q', 'c')[2]]).toEqual([['leader', 'follower', 'timeout'], 'pre_vote']);
  pass(NET_TICK_PASSED);
  rejoin('c');
  pass(100);
  expect(cluster.raftStatus('q')).toMatchObject(
    ['leader', 'follower', 'follower'].map((role) => ({ role, term: 1, lastIndex: 3 })),
  );
});

test('five members survive the loss of two, and not of three', () => {
  const { on, pass, broker } = createCluster(
    { q: { ...QUORUM, 'x-quorum-initial-group-size': 5 } },
    { nodes: [...'abcde'] },
  );
  const client = on('e');
  const answers = [...'abc'].map((node) => {
    broker.stop('crash', node);
    client.publish('q', 'm');
    pass(20_000);
    return client.answers().length;
  });
  expect(answers).toEqual([1, 2, 2]);
});

test('a single active consumer on a lost node is replaced, and its late ack takes nothing from the next', () => {
  const { on, pass, isolate, rejoin, admin } = createCluster({ q: { ...QUORUM, 'x-single-active-consumer': true } });
  const [first, second] = [on('c'), on('b')];
  for (const client of [first, second]) {
    client.send('basic.consume', { queue: 'q' });
    pass(50);
  }
  second.publish('q', 'm');
  pass(50);
  isolate('c');
  pass(NET_TICK_PASSED);
  rejoin('c');
  first.send('basic.ack', { deliveryTag: 1 });
  pass(100);
  expect([first.bodies(), first.error(), second.bodies()]).toEqual([['m'], undefined, ['m again']]);
  expect(admin.queueInfo('q')).toMatchObject({ unacked: 1, consumers: 2 });
});

test('a stream is read from the local member, as far as that has got', () => {
  const { on, pass, isolate, rejoin } = createCluster({ s: STREAM });
  const [writer, reader] = [on('a'), on('c')];
  writer.publish('s', 'before');
  pass(50);
  isolate('c');
  writer.publish('s', 'during');
  reader.send('basic.qos', { prefetchCount: 10 });
  reader.send('basic.consume', { queue: 's', arguments: { 'x-stream-offset': 'first' } });
  pass(NET_TICK_PASSED);
  expect([writer.answers(), reader.bodies()]).toEqual([['ack 1', 'ack 2'], ['before']]);
  rejoin('c');
  expect(reader.bodies()).toEqual(['before', 'during']);
});

test('a classic queue comes back with its node, and answers whoever was waiting for it', () => {
  const { on, pass, broker, news } = createCluster({ q: {} });
  const [client, waiter] = [on('b'), on('c')];
  client.publish('q', 'kept', { deliveryMode: 2 });
  client.publish('q', 'transient');
  client.send('basic.consume', { queue: 'q' });
  broker.stop('shutdown', 'a');
  waiter.send('basic.consume', { queue: 'q' });
  client.send('basic.ack', { deliveryTag: 1 });
  pass(30_000);
  broker.start('a');
  expect([client.all('basic.cancel').length, client.error(), waiter.bodies()]).toEqual([1, undefined, ['kept again']]);
  expect(news().filter(({ type }) => type === 'queue-availability')).toMatchObject([
    { available: false },
    { available: true },
  ]);
});

test('a waiting channel keeps its commands in order, and holds up no other', () => {
  const { on, pass } = createCluster();
  const client = on('b');
  const before = client.received.length;
  client.send('queue.declare', { queue: 'q', durable: true, arguments: QUORUM });
  client.publish('q', 'm');
  client.send('basic.get', { queue: 'q' });
  client.send('channel.close');
  client.send('channel.open', {}, 2);
  pass(50);
  expect(client.received.slice(before).map(({ name }) => name)).toEqual([
    'channel.open-ok',
    'queue.declare-ok',
    'basic.ack',
    'basic.get-ok',
    'channel.close-ok',
  ]);
});

test('a transaction is committed only once a majority has its messages', () => {
  const { connect, pass, isolate, rejoin } = createCluster({ q: QUORUM });
  const client = connect({ node: 'a' });
  client.send('tx.select');
  client.publish('q', 'm');
  isolate('a');
  client.send('tx.commit');
  pass(3000);
  expect(client.all('tx.commit-ok')).toEqual([]);
  rejoin('a');
  pass(50);
  expect(client.all('tx.commit-ok')).toHaveLength(1);
});

test.each([
  ['at-most-once', 0],
  ['at-least-once', 1],
])('a dead letter for a queue whose node is down: %s leaves %i', (strategy, left) => {
  const { on, pass, admin, broker } = createCluster({
    q: { ...atLeastOnceTo('dead'), 'x-dead-letter-strategy': strategy },
  });
  admin.declareQueue({ name: 'dead', node: 'c' });
  broker.stop('crash', 'c');
  on('a').publish('q', 'm', { expiration: '10' });
  pass(1000);
  broker.start('c');
  pass(200_000);
  expect([admin.queueInfo('q').ready, admin.queueInfo('dead').ready]).toEqual([0, left]);
});

test('an at-least-once dead letter is let go once the quorum queue that it went to has committed it', () => {
  const { on, pass, admin } = createCluster({ dead: QUORUM, q: atLeastOnceTo('dead') });
  const client = on('b');
  for (let i = 0; i < 100; i++) client.publish('q', 'm', { expiration: '10' });
  pass(1000);
  expect([admin.purgeQueue('dead'), admin.status().backlog]).toEqual([100, 0]);
});

test('nothing expires in a quorum queue while it has no majority', () => {
  const { on, pass, admin, broker } = createCluster({ q: { ...QUORUM, 'x-message-ttl': 1000 } });
  on('a').publish('q', 'm');
  pass(50);
  for (const node of 'bc') broker.stop('crash', node);
  pass(5000);
  expect(admin.queueInfo('q').ready).toBe(1);
  broker.start('b');
  expect(admin.queueInfo('q').ready).toBe(0);
});
