// One random schedule of traffic, crashes and partitions, and all that must hold once the cluster is whole again.
import { deepStrictEqual, ok } from 'node:assert';
import { AmqpError } from '../../../broker/index.ts';
import { seededRandom } from '../harness.ts';
import { createCluster, QUORUM, STREAM } from './cluster.ts';
import { RaftChecker } from './raft-checker.ts';

const STEPS = 60;
const SETTLING_TIME = 150_000;

export function playChaos(seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const nodes = [...pick(['abc', 'abcde'])];
  const nodeLatency = pick([1, 20, 150]);
  const world = createCluster({}, { nodes, nodeLatency, snapshotInterval: pick([5, 4096]) }, seed);
  const { broker, admin, cluster, pass, isolate, rejoin } = world;
  const queues = {
    quorum: {
      ...QUORUM,
      'x-delivery-limit': 1000,
      'x-quorum-initial-group-size': pick([3, 5]),
      'x-single-active-consumer': random() < 0.3,
    },
    ...pick([{ stream: STREAM }, { classic: {} }]),
  };
  const names = Object.keys(queues);
  for (const name of names) admin.declareQueue({ name, arguments: queues[name], node: pick(nodes) });

  const clients = [];
  let published = 0;
  const someClient = () => {
    const node = pick(nodes);
    const open = clients.find((client) => client.node === node && !client.closed && !client.error());
    if (open || !cluster.isRunning(node)) return open;
    const client = Object.assign(world.connect({ node }), { node, sent: [], settled: 0 });
    client.send('confirm.select');
    client.send('basic.qos', { prefetchCount: 3 });
    clients.push(client);
    return client;
  };
  const publish = () => {
    const client = someClient();
    for (let i = pick([1, 1, 4]); client && i > 0; i--) {
      const sent = { queue: pick(['quorum', ...names]), body: String(++published) };
      client.sent.push(sent);
      client.publish(sent.queue, sent.body, { deliveryMode: 2 });
    }
  };
  const settle = () => {
    const client = someClient();
    for (const { deliveryTag } of client?.all('basic.deliver').slice(client.settled) ?? []) {
      client.settled++;
      client.send(pick(['basic.ack', 'basic.ack', 'basic.nack']), { deliveryTag, requeue: true });
    }
  };
  const leader = () => cluster.locate('quorum').leader;
  const links = (node) => nodes.filter((other) => other !== node).map((other) => [node, other]);
  const actions = [
    ...[publish, publish, publish, publish, publish, settle, settle],
    () => someClient()?.send('basic.consume', { queue: pick(names) }),
    () => pick([someClient(), undefined])?.endpoint.peerLost(),
    () => broker.stop(pick(['crash', 'crash', 'shutdown']), pick([leader(), pick(nodes)])),
    () => broker.start(pick(nodes)),
    () => broker.start(),
    () => cluster.cut(...pick(links(pick(nodes)))),
    () => isolate(pick([leader(), pick(nodes)])),
    () => rejoin(pick(nodes)),
    () => nodes.map(rejoin),
    () => cluster[pick(['addMember', 'removeMember', 'transferLeader'])]('quorum', pick(nodes), { node: pick(nodes) }),
  ];
  for (let step = 0; step < STEPS; step++) {
    try {
      pick(actions)();
    } catch (error) {
      if (!(error instanceof AmqpError)) throw error;
    }
    pass(pick([0, 0, nodeLatency, nodeLatency * 2, nodeLatency * 3, 700, 700, 12_000, random() < 0.3 ? 80_000 : 0]));
  }
  broker.start();
  for (const node of nodes) rejoin(node);
  pass(SETTLING_TIME);

  const checkers = checkRaft(world.events);
  checkRecovery(world, clients, names);
  return { ...checkers.get('quorum').seen, confirmed: checkMessages(world, clients, names, checkers) };
}

function checkRaft(events) {
  const checkers = new Map();
  for (const event of events) {
    if (event.members && event.type === 'queue-declared') checkers.set(event.queue, new RaftChecker(event));
    else checkers.get(event.queue)?.record(event);
  }
  return checkers;
}

function checkRecovery({ broker: { cluster } }, clients, names) {
  ok(!cluster.busy, 'the cluster never settles');
  for (const name of names.filter((each) => each !== 'classic')) {
    const status = cluster.raftStatus(name);
    ok(status.filter(({ role }) => role === 'leader').length === 1, `${name} ends without one leader`);
    ok(new Set(status.map((row) => `${row.term} ${row.lastIndex} ${row.commitIndex}`)).size === 1, `${name} diverges`);
  }
  for (const client of clients.filter((each) => !each.closed && !each.error())) {
    const tags = [...client.all('basic.ack'), ...client.all('basic.nack')].map(({ deliveryTag }) => deliveryTag);
    deepStrictEqual(
      tags.sort((a, b) => a - b),
      client.sent.map((_, i) => i + 1),
      'a publish is not answered exactly once',
    );
  }
}

/** Gives how many messages were confirmed. */
function checkMessages(world, clients, names, checkers) {
  const { admin, broker, events, pass } = world;
  for (const client of clients) client.endpoint.peerLost();
  pass(5000);
  const readers = names.map((queue) => {
    const reader = world.connect({ node: broker.cluster.locate(queue).leader });
    reader.send('basic.qos', { prefetchCount: 1000 });
    reader.send('basic.consume', { queue, arguments: queue === 'stream' ? { 'x-stream-offset': 'first' } : {} });
    return reader;
  });
  pass(5000);
  const bodyOf = ({ content }) => String(Buffer.from(content.body));
  const left = new Set(readers.flatMap((reader) => reader.all('basic.deliver').map(bodyOf)));
  const deliveries = [...clients, ...readers].flatMap((client) => client.all('basic.deliver'));
  const ids = new Map(deliveries.map((delivery) => [bodyOf(delivery), delivery.content.id]));
  const about = (type) => events.filter((event) => event.type === type).map(({ message }) => message);
  const [acked, enqueued] = [new Set(about('acked')), about('enqueued')];
  ok(new Set(enqueued).size === enqueued.length, 'a message is enqueued twice');

  let count = 0;
  for (const client of clients) {
    const confirmed = client.all('basic.ack').map(({ deliveryTag }) => client.sent[deliveryTag - 1]);
    for (const { queue, body } of confirmed) {
      ok(left.has(body) || acked.has(ids.get(body)), `confirmed message ${body} is lost from ${queue}`);
      ok(checkers.get(queue)?.committedMessages.has(ids.get(body)) ?? true, `${body} is confirmed but not committed`);
    }
    const order = confirmed
      .filter(({ queue }) => queue === 'quorum')
      .map(({ body }) => enqueued.indexOf(ids.get(body)));
    deepStrictEqual(
      order,
      order.toSorted((a, b) => a - b),
      "a channel's messages are out of order",
    );
    ok(
      client.all('basic.nack').every(({ deliveryTag }) => client.sent[deliveryTag - 1].queue === 'classic'),
      'a replicated queue nacks a publish',
    );
    count += confirmed.length;
  }

  for (const reader of readers) reader.endpoint.peerLost();
  for (const name of names) admin.deleteQueue(name);
  const usage = broker.cluster.names
    .map((name) => broker.cluster.node(name))
    .map(({ memory, disk }) => [memory.used, disk.free]);
  deepStrictEqual(
    [admin.status().backlog, ...usage],
    [0, ...usage.map(() => [140e6, 50e9])],
    'usage is not given back',
  );
  return count;
}
