// The core, through its method-level interface, against smqp. Both route, deliver and take an ack for each message.
import { Broker as Smqp } from 'smqp';
import { createContent } from '../broker/index.ts';
import { openCore, subscribe } from './broker-support.ts';
import { collectGarbage, expectCount, median, perSecond, verdict } from './figures.ts';

const ROUNDS = 5;
const PREFETCH = 100;
const BODY = new Uint8Array(64);

interface Workload {
  name: string;
  target: number;
  messages: number;
  /** Topic patterns, each with a queue of its own. Without them there is one queue, on a direct exchange. */
  patterns?: string[];
  /** Each key matches exactly one binding. */
  key(index: number): string;
  /** The consumers start only when everything has been published. */
  backlog?: boolean;
  /** A short workload is repeated on new brokers, so that a round lasts long enough to time. */
  repeats?: number;
  /** Each round starts with no compiled code, on both sides. */
  cold?: boolean;
}

interface Contender {
  bind(queue: string, pattern: string): void;
  consume(queue: string): void;
  publish(key: string): void;
}

type Create = (type: 'direct' | 'topic', onDelivery: () => void) => Contender;

const core: Create = (type, onDelivery) => {
  const { broker, connection } = openCore((method, client) => {
    if (method.name !== 'basic.deliver') return;
    onDelivery();
    client.receive(1, { name: 'basic.ack', deliveryTag: method.deliveryTag, multiple: false });
  });
  broker.admin.declareExchange({ name: 'x', type });
  return {
    bind(name, key) {
      broker.admin.declareQueue({ name });
      broker.admin.bind({ source: 'x', destination: name, to: 'queue', key });
    },
    consume: (queue) => subscribe(connection, queue, PREFETCH),
    publish(routingKey) {
      const method = { name: 'basic.publish', exchange: 'x', routingKey, mandatory: false, immediate: false } as const;
      connection.receive(1, method, createContent({}, BODY));
    },
  };
};

const smqp: Create = (type, onDelivery) => {
  const broker = new Smqp();
  broker.assertExchange('x', type);
  return {
    bind(queue, pattern) {
      broker.assertQueue(queue, { autoDelete: false });
      broker.bindQueue(queue, 'x', pattern);
    },
    consume(queue) {
      const acknowledge = (_: string, message: { ack(): void }): void => {
        onDelivery();
        message.ack();
      };
      broker.consume(queue, acknowledge, { prefetch: PREFETCH });
    },
    publish: (key) => broker.publish('x', key, BODY),
  };
};

/** No two messages share a key, so that nothing is gained by remembering routes. */
function topic(bindings: number): Pick<Workload, 'patterns' | 'key'> {
  const shapes = [(n: number) => `shop${n}.*.paid`, (n: number) => `shop${n}.#`, (n: number) => `shop${n}.*.*`];
  return {
    patterns: Array.from({ length: bindings }, (_, n) => shapes[n % shapes.length]?.(n) as string),
    key: (index) => `shop${index % bindings}.order${index}.paid`,
  };
}

const WORKLOADS: Workload[] = [
  { name: 'publish, deliver, ack', target: 2, messages: 200_000, key: () => 'k' },
  { name: 'topic, 10 bindings', target: 2, messages: 200_000, ...topic(10) },
  { name: 'fill and drain 10,000', target: 2, messages: 10_000, key: () => 'k', backlog: true, repeats: 20 },
  { name: 'the same, cold', target: 2, messages: 10_000, key: () => 'k', backlog: true, repeats: 20, cold: true },
  { name: 'topic, 1,000 bindings', target: 10, messages: 20_000, ...topic(1000) },
  { name: 'fill and drain 100,000', target: 10, messages: 100_000, key: () => 'k', backlog: true },
];

/** Each side's last broker. With none alive, the forced collection throws its compiled code away too. */
const alive = new Map<Create, Contender>();

function measure(create: Create, workload: Workload): number {
  const { messages, repeats = 1 } = workload;
  if (workload.cold) alive.clear();
  collectGarbage();
  let elapsed = 0;
  for (let i = 0; i < repeats; i++) elapsed += timeOnce(create, workload);
  return ((messages * repeats) / elapsed) * 1000;
}

function timeOnce(create: Create, { name, messages, patterns, key, backlog }: Workload): number {
  let delivered = 0;
  const contender = create(patterns ? 'topic' : 'direct', () => delivered++);
  alive.set(create, contender);
  const queues = (patterns ?? ['k']).map((pattern, index) => {
    contender.bind(`q${index}`, pattern);
    return `q${index}`;
  });
  const keys = Array.from({ length: messages }, (_, index) => key(index));
  if (!backlog) for (const queue of queues) contender.consume(queue);
  const start = performance.now();
  for (const each of keys) contender.publish(each);
  if (backlog) for (const queue of queues) contender.consume(queue);
  const elapsed = performance.now() - start;
  expectCount(name, delivered, messages);
  return elapsed;
}

console.log(`Broker core against smqp, in process: median of ${ROUNDS} alternating rounds`);
console.table(
  WORKLOADS.map((workload) => {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: measure(core, workload),
      theirs: measure(smqp, workload),
    }));
    const [ours, theirs] = [median(rounds.map((round) => round.ours)), median(rounds.map((round) => round.theirs))];
    return {
      workload: workload.name,
      core: perSecond(ours),
      smqp: perSecond(theirs),
      ratio: `${(ours / theirs).toFixed(1)}×`,
      target: `${workload.target}× ${verdict(ours / theirs >= workload.target)}`,
    };
  }),
);
