// Each test replays what was done to RabbitMQ 4.2.5, and expects what it did. Times were measured on loopback.
import { describe, expect, test } from 'vitest';
import { createCluster, QUORUM, STREAM } from './cluster.ts';

const [FIRST, SECOND, THIRD] = ['r5810@localhost', 'r5811@localhost', 'r5812@localhost'];

function threeNodes(seed = 1) {
  const world = createCluster({ payments: QUORUM, emails: {} }, { nodes: [FIRST, SECOND, THIRD] }, seed);
  world.admin.declareQueue({ name: 'local', node: THIRD });
  const listed = () =>
    ['emails', 'local', 'payments'].filter((name) => world.cluster.locate(name, { node: THIRD }).answers);
  return { ...world, listed, status: () => world.cluster.raftStatus('payments', { node: THIRD }) };
}

/** The leader is killed 2 s into 495 publishes, one every 20 ms, with a consumer that acks each. */
function loseLeader(seed) {
  const world = threeNodes(seed);
  const [publisher, consumer, mailer, doomed] = [THIRD, THIRD, THIRD, FIRST].map(world.on);
  consumer.send('basic.consume', { queue: 'payments' });
  mailer.send('basic.consume', { queue: 'emails' });
  let [acked, mostUnconfirmed] = [0, 0];
  for (let i = 1; i <= 496; i++) {
    if (i === 100) world.broker.stop('crash', FIRST);
    if (i <= 495) publisher.publish('payments', String(i));
    world.pass(20);
    for (; acked < consumer.all('basic.deliver').length; acked++)
      consumer.send('basic.ack', { deliveryTag: acked + 1 });
    mostUnconfirmed = Math.max(mostUnconfirmed, Math.min(i, 495) - publisher.answers().length);
  }
  return { ...world, publisher, consumer, mailer, doomed, slowestConfirm: mostUnconfirmed * 20 };
}

/** As in the capture, the first election went to the second node, which is killed next. */
function loseMajority() {
  let world = loseLeader(1);
  for (let seed = 2; world.cluster.locate('payments').leader !== SECOND; seed++) world = loseLeader(seed);
  world.broker.stop('crash', SECOND);
  world.pass(1000);
  return world;
}

describe('the leader is killed', () => {
  test('before that, a new queue stands at index 2 in term 1', () => {
    const row = { term: 1, lastIndex: 2, commitIndex: 2, snapshotIndex: -1 };
    expect(threeNodes().status()).toEqual([
      { node: FIRST, role: 'leader', ...row },
      { node: SECOND, role: 'follower', ...row },
      { node: THIRD, role: 'follower', ...row },
    ]);
  });

  test.each([1, 2, 3, 4, 5])('all 495 are confirmed and consumed once, within an election (seed %i)', (seed) => {
    const { publisher, consumer, slowestConfirm, status } = loseLeader(seed);
    const numbers = Array.from({ length: 495 }, (_, i) => String(i + 1));
    expect(publisher.answers()).toEqual(numbers.map((n) => `ack ${n}`));
    expect(consumer.bodies()).toEqual(numbers);
    // RabbitMQ took 405 ms.
    expect(slowestConfirm).toBeGreaterThanOrEqual(100);
    expect(slowestConfirm).toBeLessThanOrEqual(620);
    const [dead, ...living] = status();
    expect(dead).toEqual({ node: FIRST, role: 'nodedown' });
    expect(living.map(({ role }) => role).sort()).toEqual(['follower', 'leader']);
    for (const { term, lastIndex, commitIndex } of living) {
      expect([term, commitIndex]).toEqual([2, lastIndex]);
      // RabbitMQ reached 1,017: an entry for each publish and each ack, and a few of its own.
      expect(Math.abs(lastIndex - 1017)).toBeLessThan(30);
    }
  });

  test('its clients are cut off, and its classic queue goes with it', () => {
    const { doomed, mailer, publisher, listed, cluster, timeUntil } = loseLeader(1);
    expect([doomed.closed, doomed.error(), mailer.all('basic.cancel').length]).toEqual([true, undefined, 1]);
    expect(listed()).toEqual(['local', 'payments']);
    expect(cluster.quorumCritical(THIRD)).toEqual({ queues: [{ vhost: '/', queue: 'payments' }], metadata: true });
    expect(publisher.publish('emails', 'm')).toMatchObject([{ name: 'basic.nack' }]);
    mailer.send('queue.declare', { queue: 'emails', durable: true });
    expect(timeUntil(mailer.error, 1000)).toBe(60_000);
    expect(mailer.error()).toBe(
      "NOT_FOUND - failed to perform operation on queue 'emails' in vhost '/' due to timeout",
    );
  });

  test.each([
    ['queue.bind', { queue: 'emails', exchange: 'amq.direct' }],
    ['queue.delete', { queue: 'emails' }],
    ['queue.declare', { queue: 'new', durable: true, arguments: QUORUM }],
    ['queue.declare', { queue: 'new', durable: true, arguments: STREAM }],
  ])('%s %j still works', (name, fields) => {
    const { mailer, pass } = loseLeader(1);
    mailer.send(name, fields);
    pass(50);
    expect(mailer.received.at(-1).name).toBe(`${name}-ok`);
  });
});

describe('the majority is lost', () => {
  test('the survivor asks for pre-votes and stays in its term, and only its own classic queue is listed', () => {
    const { status, listed, cluster, pass } = loseMajority();
    pass(60_000);
    expect(status().map(({ role, term }) => [role, term])).toEqual([
      ['nodedown', undefined],
      ['nodedown', undefined],
      ['pre_vote', 2],
    ]);
    expect([listed(), cluster.node(THIRD).peers]).toEqual([['local'], []]);
  });

  test('a publish waits with no nack, and is confirmed and delivered once a second node is back', () => {
    const { publisher, consumer, broker, pass, status } = loseMajority();
    const before = consumer.received.length;
    publisher.publish('payments', 'during-outage');
    publisher.publish('local', 'm');
    pass(73_000);
    expect(publisher.answers().slice(495)).toEqual(['ack 497']);
    expect([publisher.error(), consumer.received.length]).toEqual([undefined, before]);
    broker.start(SECOND);
    pass(700);
    expect([publisher.answers().at(-1), consumer.bodies().at(-1)]).toEqual(['ack 496', 'during-outage']);
    expect(status().slice(1)).toMatchObject([
      { role: 'leader', term: 3 },
      { role: 'follower', term: 3 },
    ]);
  });

  const timedOut = `in vhost '/' on node '${THIRD}' because the metadata store operation timed out`;
  test.each([
    ['queue.declare', { queue: 'fresh' }, 30, `Could not declare queue 'fresh' ${timedOut}`],
    [
      'queue.declare',
      { queue: 'q', durable: true, arguments: QUORUM },
      30,
      `Could not declare quorum queue 'q' ${timedOut}`,
    ],
    ['queue.delete', { queue: 'local' }, 30, 'The operation to delete the queue from the metadata store timed out'],
    ['queue.bind', { queue: 'local', exchange: 'amq.direct' }, 30, 'Could not add binding due to timeout'],
    [
      'exchange.declare',
      { exchange: 'e', type: 'direct' },
      30,
      "failed to declare exchange 'e' in vhost '/' because the operation timed out",
    ],
    [
      'basic.get',
      { queue: 'payments' },
      0,
      "Cannot get a message from queue 'queue 'payments' in vhost '/'': nodedown",
    ],
    ['basic.consume', { queue: 'payments' }, 65, "timed out consuming from quorum queue 'payments' in vhost '/'"],
  ])('a new client connects, and %s %j ends its connection after %i s', (name, fields, seconds, text) => {
    const { on, timeUntil } = loseMajority();
    const client = on(THIRD);
    client.send(name, fields);
    expect(timeUntil(client.error, 1000)).toBe(seconds * 1000);
    expect(client.all('connection.close')).toMatchObject([{ replyCode: 541, replyText: `INTERNAL_ERROR - ${text}` }]);
  });

  test('declaring what is there already needs no majority', () => {
    const client = loseMajority().on(THIRD);
    for (const fields of [{ queue: 'local' }, { queue: 'payments', arguments: QUORUM }]) {
      expect(client.send('queue.declare', { ...fields, durable: true })).toMatchObject([{ name: 'queue.declare-ok' }]);
    }
  });

  test('with every node down, the first to be started waits for a second', () => {
    const { broker, cluster, pass } = loseMajority();
    broker.stop('crash');
    broker.start(THIRD);
    pass(40_000);
    expect([cluster.node(THIRD).state, broker.running]).toEqual(['waiting', false]);
    broker.start(SECOND);
    expect(cluster.names.map((name) => cluster.node(name).state)).toEqual(['stopped', 'running', 'running']);
  });
});

// The real node was frozen with SIGSTOP. Its peers held elections after 6.3 to 7.1 s, and gave it up after 68 and 71 s.
test.each([1, 2, 3, 4, 5])(
  'a node that falls silent is replaced in seconds, and given up after a minute (seed %i)',
  (seed) => {
    const { on, isolate, pass, now, timeUntil, cluster } = threeNodes(seed);
    const [frozen, worker, mailer] = [FIRST, THIRD, THIRD].map(on);
    frozen.publish('payments', 'held');
    frozen.send('basic.consume', { queue: 'payments' });
    pass(50);
    worker.send('basic.consume', { queue: 'payments' });
    mailer.send('basic.consume', { queue: 'emails' });
    pass(50);
    const start = now();
    isolate(FIRST);
    mailer.publish('emails', 'm');
    const election = timeUntil(() => cluster.locate('payments').leader !== FIRST);
    expect(election).toBeGreaterThan(5000);
    expect(election).toBeLessThan(11_100);
    pass(start + 60_000 - now());
    expect([worker.bodies(), mailer.all('basic.cancel'), mailer.answers()]).toEqual([[], [], []]);
    pass(15_100);
    expect([worker.bodies(), mailer.all('basic.cancel').length, mailer.answers()]).toEqual([
      ['held again'],
      1,
      ['nack 1'],
    ]);
  },
);

test.each([
  [
    'memory',
    { memoryWatermark: { relative: 0.001 } },
    { memoryWatermark: { relative: 0.6 } },
    25_273_536,
    15_164_121_907,
  ],
  ['disk', { diskFreeLimit: { absolute: 1e12 } }, { diskFreeLimit: { absolute: 50e6 } }, 1e12, 50e6],
])('a %s alarm blocks the publisher alone, until the limit is put back', (resource, tight, usual, low, high) => {
  const { admin, cluster, on, events } = createCluster({ q: {} }, { nodes: [FIRST], totalMemory: 25_273_536_512 });
  const [publisher, consumer] = [on(FIRST), on(FIRST)];
  const states = () => admin.list.connections().map(({ state }) => state);
  for (const n of [0, 1, 2]) publisher.publish('q', `old-${n}`);
  cluster.setLimits(FIRST, tight);
  expect(states()).toEqual(['blocking', 'blocking']);
  expect(publisher.publish('q', 'new')).toMatchObject([{ name: 'connection.blocked', reason: `low on ${resource}` }]);
  consumer.send('basic.consume', { queue: 'q' });
  consumer.send('basic.ack', { deliveryTag: 3, multiple: true });
  expect([consumer.bodies(), admin.queueInfo('q').unacked]).toEqual([['old-0', 'old-1', 'old-2'], 0]);
  expect([states(), cluster.node().alarms]).toEqual([['blocked', 'blocking'], [{ node: FIRST, resource }]]);
  cluster.setLimits(FIRST, usual);
  expect(publisher.received.slice(-2)).toMatchObject([{ name: 'connection.unblocked' }, { name: 'basic.ack' }]);
  expect(consumer.bodies().at(-1)).toBe('new');
  expect(events.filter(({ type }) => type === 'alarm' || type === 'limit-set')).toMatchObject([
    { type: 'limit-set', resource, limit: low },
    { type: 'alarm', resource, raised: true, limit: low },
    { type: 'limit-set', resource, limit: high },
    { type: 'alarm', resource, raised: false, limit: high },
  ]);
});
