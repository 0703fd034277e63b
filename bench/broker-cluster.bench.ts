// What replication costs. Times are of this thread's CPU, and the cluster runs on virtual time.
import { Broker, type BrokerConfig, createContent } from '../broker/index.ts';
import { openChannel, subscribe } from './broker-support.ts';
import { expectCount, median } from './figures.ts';

const ROUNDS = 3;
const BODY = new Uint8Array(100);
const QUORUM = { 'x-queue-type': 'quorum', 'x-quorum-initial-group-size': 5 };
const PUBLISH = { name: 'basic.publish', exchange: '', routingKey: 'q', mandatory: false, immediate: false } as const;

function createCluster(config: Partial<BrokerConfig>): { broker: Broker; pass(ms: number): void } {
  let now = 0;
  let alarm = Infinity;
  const wakeAt = (time: number): void => {
    alarm = time;
  };
  const broker = new Broker({ now: () => now, random: Math.random, wakeAt }, config);
  return {
    broker,
    pass(ms) {
      const end = now + ms;
      while (alarm <= end) {
        [now, alarm] = [Math.max(now, alarm), Infinity];
        broker.tick();
      }
      now = end;
    },
  };
}

/** Publishes ten a millisecond, and acks each. With `outage`, two nodes of three are down until the last is sent. */
function replicate(nodes: string, count: number, outage = false): void {
  const { broker, pass } = createCluster({ nodes: [...nodes] });
  broker.admin.declareQueue({ name: 'q', arguments: QUORUM });
  let delivered = 0;
  const client = openChannel(broker, (method, connection) => {
    if (method.name !== 'basic.deliver') return;
    delivered++;
    connection.receive(1, { name: 'basic.ack', deliveryTag: method.deliveryTag, multiple: false });
  });
  client.receive(1, { name: 'confirm.select', noWait: true });
  subscribe(client, 'q', 100);
  pass(10);
  if (outage) for (const node of 'bc') broker.stop('crash', node);
  for (let i = 1; i <= count; i++) {
    client.receive(1, PUBLISH, createContent({}, BODY));
    if (i % 10 === 0) pass(1);
  }
  broker.start();
  pass(60_000);
  expectCount(`${nodes.length} nodes`, delivered, count);
}

function failOver(queues: number): void {
  const { broker, pass } = createCluster({ nodes: [...'abc'] });
  for (let i = 0; i < queues; i++) broker.admin.declareQueue({ name: `q${i}`, arguments: QUORUM });
  broker.stop('crash', 'a');
  pass(20_000);
  expectCount(
    'queues with a leader',
    broker.admin.list.queues().filter(({ state }) => state === 'running').length,
    queues,
  );
}

function report(what: string, count: number, run: (count: number) => void): void {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = process.threadCpuUsage();
    run(count);
    const { user, system } = process.threadCpuUsage(start);
    return (user + system) / count;
  });
  console.log(`  ${median(rounds).toFixed(1).padStart(6)} µs  ${what}, of ${count.toLocaleString('en')}`);
}

console.log(`Broker cluster: median of ${ROUNDS} rounds`);
for (const count of [30_000, 300_000]) {
  report('a quorum message on 3 nodes', count, (n) => replicate('abc', n));
  report('a quorum message on 5 nodes', count, (n) => replicate('abcde', n));
  report('a quorum message that outwaits a lost majority', count, (n) => replicate('abc', n, true));
}
for (const count of [500, 5000]) report('declaring a quorum queue, and electing its next leader', count, failOver);
report('creating a cluster of 3 nodes', 10_000, (n) => {
  for (let i = 0; i < n; i++) createCluster({ nodes: [...'abc'] });
});
