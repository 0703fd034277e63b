import { createWorld, START } from '../harness.ts';

export const QUORUM = { 'x-queue-type': 'quorum' };
export const STREAM = { 'x-queue-type': 'stream' };

export const deadLetterTo = (queue) => ({ 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': queue });
export const atLeastOnceTo = (queue) => ({
  ...QUORUM,
  ...deadLetterTo(queue),
  'x-dead-letter-strategy': 'at-least-once',
  'x-overflow': 'reject-publish',
});

/** `queues` are declared on the first node. */
export function createCluster(queues = {}, config = {}, seed = 1) {
  const world = createWorld({ nodes: ['a', 'b', 'c'], ...config }, START, seed);
  const { cluster } = world.broker;
  for (const [name, args] of Object.entries(queues)) world.admin.declareQueue({ name, arguments: args });
  const links = (node) => cluster.names.filter((other) => other !== node);
  return {
    ...world,
    cluster,
    /** A client in confirm mode. */
    on(node) {
      const client = world.connect({ node });
      client.send('confirm.select');
      client.answers = () =>
        client.received
          .filter(({ name }) => /^basic\.n?ack/.test(name))
          .map((it) => `${it.name.slice(6)} ${it.deliveryTag}`);
      return client;
    },
    isolate: (node) => links(node).map((other) => cluster.cut(node, other)),
    rejoin: (node) => links(node).map((other) => cluster.heal(node, other)),
    roles: (queue, node) => cluster.raftStatus(queue, { node }).map(({ role }) => role),
    /** Lets time pass until `met` holds, and gives how long that took. */
    timeUntil(met, step = 10) {
      const start = world.now();
      while (!met()) {
        if (world.now() - start > 600_000) return Infinity;
        world.pass(step);
      }
      return world.now() - start;
    },
  };
}
