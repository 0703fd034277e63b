// Time and memory for each message as a backlog grows. Messages arrive as bytes, as they do from a real client.
import { Broker, createContent, type Method, tableFrom, Wire } from '../broker/index.ts';
import { openCore, subscribe } from './broker-support.ts';
import { collectGarbage, expectCount, median, verdict } from './figures.ts';

const ROUNDS = 5;
const BODY_SIZE = 100;
const BATCH = 500;
const PROTOCOL_HEADER = Buffer.from('AMQP\0\0\x09\x01');

/** A batch of persistent publishes, each with a routing key and a message id of its own. It is fed over and over. */
function encodeBatch(): Buffer {
  const chunks: Uint8Array[] = [];
  const encoder = new Wire({ write: (bytes) => chunks.push(bytes), end() {} }, () => {
    throw new Error('This wire only writes.');
  });
  for (let i = 0; i < BATCH; i++) {
    const method: Method = {
      name: 'basic.publish',
      exchange: 'amq.topic',
      routingKey: `order.${i}`,
      mandatory: false,
      immediate: false,
    };
    const properties = { headers: tableFrom(), deliveryMode: 2, messageId: `order-${i}` };
    encoder.send(1, method, createContent(properties, new Uint8Array(BODY_SIZE)));
  }
  return Buffer.concat(chunks);
}

function memoryInUse(): number {
  // Buffers are let go a collection after the objects that held them.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function measure(messages: number, batch: Buffer): { nanoseconds: number; bytes: number } {
  let delivered = 0;
  const { broker, connection } = openCore((method, client) => {
    if (method.name !== 'basic.deliver') return;
    delivered++;
    client.receive(1, { name: 'basic.ack', deliveryTag: method.deliveryTag, multiple: false });
  });
  broker.admin.declareQueue({ name: 'q' });
  broker.admin.bind({ source: 'amq.topic', destination: 'q', to: 'queue', key: 'order.*' });
  const wire = new Wire({ write() {}, end() {} }, () => connection);
  wire.feed(PROTOCOL_HEADER);
  const timed = (action: () => void): number => {
    const start = performance.now();
    action();
    return performance.now() - start;
  };

  const empty = memoryInUse();
  const filling = timed(() => {
    for (let sent = 0; sent < messages; sent += BATCH) wire.feed(batch);
  });
  const bytes = (memoryInUse() - empty) / messages - BODY_SIZE;
  const draining = timed(() => subscribe(connection, 'q', 100));
  expectCount('backlog', delivered, messages);
  return { nanoseconds: ((filling + draining) / messages) * 1e6, bytes };
}

const batch = encodeBatch();
const rounds = Array.from({ length: ROUNDS }, () => ({
  small: measure(100_000, batch),
  large: measure(1_000_000, batch),
}));
const [small, large] = (['small', 'large'] as const).map((size) =>
  median(rounds.map((round) => round[size].nanoseconds)),
) as [number, number];
const bytes = median(rounds.map((round) => round.large.bytes));
console.log(`Broker core, filling and draining one queue: median of ${ROUNDS} alternating rounds`);
console.log(`  ${Math.round(small)} ns a message at 100,000, ${Math.round(large)} ns at 1,000,000`);
console.log(`  growth ${(large / small).toFixed(2)}× (target 1.5× ${verdict(large / small <= 1.5)})`);
console.log(`  ${Math.round(bytes)} bytes a message beyond its body (target 300 ${verdict(bytes < 300)})`);

const brokers = 20_000;
const start = performance.now();
for (let i = 0; i < brokers; i++) new Broker({ now: Date.now, random: Math.random, wakeAt() {} });
console.log(`  ${(((performance.now() - start) / brokers) * 1000).toFixed(1)} µs to create a broker`);
