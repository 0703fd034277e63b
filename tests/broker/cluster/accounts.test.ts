import { expect, test } from 'vitest';
import { AmqpError } from '../../../broker/index.ts';
import { Accounts } from '../accounts.ts';
import { playSeeds, seededRandom } from '../harness.ts';
import { atLeastOnceTo, createCluster, deadLetterTo, QUORUM, STREAM } from './cluster.ts';

const NODES = [...'abc'];
const TTL = { 'x-message-ttl': 3000 };
const QUEUES = {
  plain: { durable: true, arguments: { ...deadLetterTo('safe'), ...TTL } },
  fleeting: { autoDelete: true },
  safe: { durable: true, arguments: { ...QUORUM, 'x-delivery-limit': 1, 'x-expires': 50_000 } },
  careful: {
    durable: true,
    arguments: { ...atLeastOnceTo('plain'), ...TTL },
  },
  log: { durable: true, arguments: STREAM },
};

function playFaults(seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const world = createCluster({}, { nodeLatency: 5 }, seed);
  const { admin, broker, cluster, pass } = world;
  const clients = {};
  const client = () => {
    const node = pick(NODES);
    if (clients[node] && !clients[node].closed && !clients[node].error()) return clients[node];
    clients[node]?.endpoint.peerLost();
    clients[node] = world.connect({ node });
    clients[node].send(pick(['confirm.select', 'confirm.select', 'tx.select']));
    clients[node].send('basic.qos', { prefetchCount: 2 });
    return clients[node];
  };
  const name = () => pick(Object.keys(QUEUES));
  const declare = (queue = name()) => client().send('queue.declare', { queue, ...QUEUES[queue] });
  const publish = () => client().publish(name(), 'm', { deliveryMode: pick([1, 2]) });
  const consume = () => client().send(pick(['basic.consume', 'basic.get']), { queue: name() });
  const settle = () =>
    client().send(pick(['basic.ack', 'basic.nack']), { multiple: true, requeue: pick([true, false]) });
  const actions = [
    ...[declare, publish, publish, consume, settle].flatMap((action) => [action, action, action]),
    () => client().send(pick(['queue.delete', 'queue.purge']), { queue: name() }),
    () => client().send('tx.commit'),
    () => client().endpoint.peerLost(),
    () => broker.stop(pick(['crash', 'shutdown']), pick(NODES)),
    () => broker.start(),
    () => world.isolate(pick(NODES)),
    () => NODES.map(world.rejoin),
    () => cluster[pick(['forget', 'join', 'join'])](pick(NODES), pick(NODES)),
  ];
  const accounts = new Accounts();
  for (const queue of Object.keys(QUEUES)) declare(queue);
  for (let step = 0; step < 150; step++) {
    try {
      pick(actions)();
    } catch (error) {
      if (!(error instanceof AmqpError)) throw error;
    }
    pass(pick([0, 0, 0, 5, 10, 50, 50, 1000, pick([0, 0, 80_000])]));
    for (const event of world.news()) accounts.record(event);
  }
  accounts.checkAgainst(admin);
  broker.stop('crash');
  broker.start();
  NODES.map(world.rejoin);
  pass(20_000);
  const metadata = cluster.metadataStatus();
  expect(metadata.map(({ node }) => node).sort()).toEqual(NODES.filter(cluster.isRunning, cluster));
  expect(metadata.filter(({ role }) => role === 'leader')).toHaveLength(1);
  for (const queue of Object.keys(QUEUES)) admin.deleteQueue(queue);
  for (const event of world.news()) accounts.record(event);
  const usage = NODES.map((node) => cluster.node(node)).map(({ memory, disk }) => [memory.used, disk.free]);
  expect([accounts.entries.size, admin.status().backlog, ...usage]).toEqual([0, 0, ...NODES.map(() => [140e6, 50e9])]);
  return accounts.delivered;
}

test('whatever clients do while nodes fail, every message is accounted for, and all memory and disk comes back', () => {
  const delivered = playSeeds(300, playFaults).reduce((sum, count) => sum + count);
  expect(delivered).toBeGreaterThan(500);
});
