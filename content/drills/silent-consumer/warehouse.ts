// The system of silent-consumer and hot-loop. Its code has the flaws of both, so only evidence tells them apart.
import { backlogWatch, changing, type defineDrill, drillTest, HOUR, MINUTE } from '../../../src/authoring/drills.ts';
import { endpoint, type ServiceSpec } from '../../../src/authoring/index.ts';

type Build = Parameters<typeof defineDrill>[0]['build'];

const FILE = 'worker.ts';
const NACK = 'ch.nack(msg, false, true);';
const PUBLISH = `      ch.publish('tracking', 'ready', msg.content, {
        contentType: 'application/json',
      });
`;
const ON_ERROR = "  ch.on('error', debug);\n";

/** It is busy for the first two calls about every sixtieth order, and never takes one that is `undeliverable`. */
function carrier(undeliverable: ReadonlySet<string>): ServiceSpec {
  const calls = new Map<string, number>();
  return {
    counts: 'booked',
    latency: 500,
    start: () => ({
      book(order) {
        const subject = String(order);
        if (undeliverable.has(subject)) return { error: 'carrier answered 422' };
        calls.set(subject, (calls.get(subject) ?? 0) + 1);
        if (Number(subject.slice(2)) % 60 === 0 && Number(calls.get(subject)) <= 2)
          return { error: 'carrier answered 503' };
        return { effect: { kind: 'booked', subject }, result: `label-${subject}` };
      },
    }),
  };
}

/** Taking the publish out spares the channel, at another team's cost. */
export const stillTracked = drillTest(['untracked'], ({ query }) => {
  const [rate = 0] = query('rate(rabbitmq_queue_messages_acked_total{queue="tracking.events"}[1m])');
  return rate > 0 ? undefined : { code: 'untracked' };
});

/** `badAddress` is asked once for each order. */
export function warehouse(dice: Parameters<Build>[0]['dice'], badAddress: (nth: number) => boolean = () => false) {
  const [service, queue] = dice.pick([
    ['dispatcher', 'orders.dispatch'],
    ['shipper', 'shipping.orders'],
    ['fulfilment', 'orders.paid'],
  ]);
  const replicas = dice.between(2, 3);
  const firstOrder = dice.between(20_000, 80_000);
  const threshold = dice.pick([40, 50, 60]);
  const undeliverable = new Set<string>();
  const edit = changing(service, FILE);
  const higher = 10 * threshold;
  const { monitoring, rules } = backlogWatch(queue, { threshold, higher, within: MINUTE });

  const system = {
    ...monitoring,
    values: { service, queue, replicas, threshold, higher },
    exchanges: { tracking: { type: 'fanout' }, review: { type: 'fanout' } },
    queues: { [queue]: {}, 'tracking.events': {}, 'orders.review': {} },
    bindings: [
      { exchange: 'tracking', key: '', queue: 'tracking.events' },
      { exchange: 'review', key: '', queue: 'orders.review' },
    ],
    actors: {
      checkout: {
        kind: 'publisher',
        exchange: '',
        key: queue,
        every: () => dice.between(1_400, 2_600),
        message(nth) {
          const id = `A-${firstOrder + nth}`;
          if (badAddress(nth)) undeliverable.add(id);
          const postcode = undeliverable.has(id) ? '' : `LS${1 + (nth % 28)} 4AP`;
          return { messageId: id, body: JSON.stringify({ id, postcode }) };
        },
      },
      tracker: { kind: 'consumer', queue: 'tracking.events', prefetch: 10, work: 5 },
    },
    services: { carrier: carrier(undeliverable), orders: endpoint({ markReady: 'ready' }, { latency: 30 }) },
    fleet: {
      [service]: { files: [FILE, 'services.d.ts'], side: 'consumer', replicas, env: { QUEUE: queue, PREFETCH: 1 } },
    },
    changes: {
      ...rules,
      'log-label': edit('${order.id} ready`', '${order.id} ready with ${label}`'),
      'json-events': edit(
        "'ready', msg.content)",
        "'ready', msg.content, {\n        contentType: 'application/json',\n      })",
      ),
      'more-prefetch': { service, env: { PREFETCH: 20 } },
      timeout: edit('carrier.book(order.id)', 'carrier.book(order.id, {\n    timeoutMs: 5_000,\n  })'),
      'exit-with-connection': edit('\nfunction debug', "conn.on('close', () => process.exit(1));\n\nfunction debug"),
      'exit-with-channel': edit(ON_ERROR, `${ON_ERROR}  ch.on('close', () => process.exit(1));\n`),
      'assert-exchange': edit(
        '  await ch.prefetch',
        "  await ch.assertExchange('tracking', 'fanout');\n  await ch.prefetch",
      ),
      'no-tracking': edit(PUBLISH, ''),
      pause: edit('      ch.nack(', '      await new Promise((go) => setTimeout(go, 2_000));\n      ch.nack('),
      'drop-failures': edit(NACK, 'ch.nack(msg, false, false);'),
      'requeue-once': edit(NACK, 'ch.nack(msg, false, !msg.fields.redelivered);'),
      'drop-4xx': edit(NACK, 'ch.nack(msg, false, !/ 4\\d\\d$/.test(String(error)));'),
    },
    deploys: [
      { at: -dice.between(20, 40) * HOUR, change: 'json-events' },
      { at: -dice.between(15, 50) * MINUTE, change: 'log-label' },
    ],
    patches: [
      'more-prefetch',
      'timeout',
      'exit-with-connection',
      'exit-with-channel',
      'assert-exchange',
      'no-tracking',
      'pause',
      'drop-failures',
      'drop-4xx',
      'requeue-once',
      ...Object.keys(rules),
    ],
    work: {
      accepted: { publishers: ['checkout'] },
      done: { effect: 'ready' },
      within: MINUTE,
      parking: ['orders.review'],
    },
  } satisfies Partial<ReturnType<Build>>;
  return { system, undeliverable };
}
