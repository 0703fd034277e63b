import {
  changing,
  defineDrill,
  drillTest,
  listing,
  MINUTE,
  noneLost,
  noneOverdue,
  SECOND,
} from '../../../src/authoring/drills.ts';
import type { Effect, ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'worker.ts';
const rush: Effect = { type: 'set-condition', condition: 'rush', holds: true, lasting: 20 * SECOND };

/** Queries get in each other's way. About ten at once get the most done: five and a half a second. */
const queryTimeUnder = (load: number): number => 750 * (1 + (load / 8) ** 1.6);

function database(spread: () => number): ServiceSpec {
  const reserved = new Set<string>();
  const givenUp = new Set<unknown>();
  return {
    counts: 'reserved',
    forgetsTheDead: true,
    latency(load, _operation, [order, options]) {
      const patience = Number((options as { timeoutMs?: unknown } | null)?.timeoutMs) || Infinity;
      const time = Math.round(queryTimeUnder(load) * spread());
      if (time > patience) givenUp.add(order);
      return Math.min(time, patience);
    },
    start: () => ({
      reserve(order) {
        const subject = String(order);
        if (givenUp.delete(order)) return { error: `database.reserve(${subject}) timed out` };
        if (reserved.has(subject)) return {};
        reserved.add(subject);
        return { effect: { kind: 'reserved', subject } };
      },
    }),
  };
}

/** In the minute after a rush there is always work in hand, so this is the best that the service can do. */
const keepsPace = drillTest(['slow'], ({ pieces, since }) => {
  const count = pieces.filter(({ doneAt: [t = 0] }) => t > since + MINUTE && t <= since + 2 * MINUTE).length;
  return count < 240 ? { code: 'slow', values: { count } } : undefined;
});

export default defineDrill({
  causes: ['swamped'],
  build({ dice, is }) {
    const [service, queue] = dice.pick([
      ['stock', 'stock.reserve'],
      ['allocator', 'orders.allocate'],
      ['inventory', 'inventory.orders'],
    ]);
    const scaled = dice.between(6, 7);
    const firstOrder = dice.between(20_000, 80_000);
    const threshold = dice.pick([150, 200]);
    const rushAt = dice.between(90, 120) * SECOND;
    const edit = changing(service, FILE);
    const waiting = `rabbitmq_queue_messages{queue="${queue}"}`;
    const acks = `rate(rabbitmq_queue_messages_acked_total{queue="${queue}"}[1m])`;
    const consume = 'await ch.consume(String(QUEUE), handle);\n';

    return {
      values: { service, queue, scaled, slots: scaled * 50, threshold },
      queues: { [queue]: {} },
      actors: {
        checkout: {
          kind: 'publisher',
          exchange: '',
          key: queue,
          every: () => (is('rush') ? 50 : dice.between(350, 650)),
          message(nth) {
            const id = `A-${firstOrder + nth}`;
            return { messageId: id, body: JSON.stringify({ id }) };
          },
        },
      },
      services: { database: database(() => dice.between(90, 110) / 100) },
      fleet: { [service]: { files: [FILE, 'services.d.ts'], side: 'consumer', replicas: 2, env: { QUEUE: queue } } },
      changes: {
        nearest: edit("'central'", "'nearest'"),
        'second-consumer': edit(consume, consume + consume),
        'prefetch-500': edit('prefetch(50)', 'prefetch(500)'),
        'prefetch-10': edit('prefetch(50)', 'prefetch(10)'),
        timeout: edit('(order.id, { from:', '(order.id, { timeoutMs: 30_000, from:'),
        'ack-first': {
          service,
          edits: [
            [FILE, '    await reserve(msg);\n    ch.ack(msg);\n', '    ch.ack(msg);\n    await reserve(msg);\n'],
            [FILE, '    ch.nack(msg, false, true);\n', ''],
          ],
        },
      },
      deploys: [{ at: -dice.between(15, 50) * MINUTE, change: 'nearest' }],
      patches: ['second-consumer', 'prefetch-500', 'prefetch-10', 'timeout', 'ack-first'],
      schedule: [
        { at: rushAt, effect: rush },
        { at: rushAt + 2 * MINUTE, effect: { type: 'scale', service, replicas: scaled } },
      ],
      work: { accepted: { publishers: ['checkout'] }, done: { effect: 'reserved' }, within: 2 * MINUTE },
      alert: { name: 'QueueBacklog', expr: `${waiting} > ${threshold}`, for: '5m' },
      betterAlert: { name: 'TooMuchInHand', expr: `rabbitmq_queue_messages_unacked{queue="${queue}"} > 35`, for: '1m' },
      graphs: {
        backlog: { unit: 'count', lines: { waiting } },
        flow: { unit: 'perSecond', lines: { placed: 'rate(work_accepted_total[1m])', acked: acks } },
        workers: { unit: 'count', lines: { up: 'app_replicas_up' } },
      },
      clues: {
        held: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'queues' },
            { at: 'dashboard', page: 'channels' },
            listing('rabbitmqctl list_channels name prefetch_count messages_unacknowledged', 'messages_unacknowledged'),
            listing('rabbitmqctl list_queues name messages_unacknowledged', 'messages_unacknowledged'),
          ],
        },
        crowd: {
          step: 'observe',
          leads: [
            {
              at: 'threads',
              service,
              shows: (dumps) => dumps.some(({ waits }) => waits.filter(({ call }) => call).length > 1),
            },
          ],
        },
        slowing: { step: 'confirm', leads: [{ at: 'logs', service, shows: /reserved in \d{5,} ms/ }] },
      },
      recurrence: { schedule: [{ at: 30 * SECOND, effect: rush }], lasts: 6 * MINUTE },
      tests: [keepsPace, noneLost(), noneOverdue()],
    };
  },
});
