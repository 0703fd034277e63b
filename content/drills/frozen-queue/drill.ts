import {
  backlogWatch,
  type Clue,
  changing,
  DAY,
  defineDrill,
  drillTest,
  HOUR,
  listing,
  MINUTE,
  noneDoubled,
  noneLost,
  noneOverdue,
  noRelapse,
  SECOND,
} from '../../../src/authoring/drills.ts';
import { type Effect, endpoint, type ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'worker.ts';
const BOOK = '  const label = await carrier.book(order.id);\n';
const COLLECTED = '    console.log(`${order.id} ready at the counter`);\n';
const COLLECT = `  if (order.delivery === 'collect') {
    await orders.markReady(order.id, order.store);
${COLLECTED}    return;
  }
`;

/** Longer than the gap between two orders, and shorter than a call takes meanwhile. */
const SLOW_SPELL = 3 * SECOND;

/** While `unwell`, some calls get no answer. While `slow`, all take four seconds. */
function carrier(unwell: () => boolean, slow: () => boolean): ServiceSpec {
  const unanswered = new Set<unknown>();
  return {
    counts: 'booked',
    latency(_load, _operation, [order, options]) {
      if (slow()) return SLOW_SPELL + SECOND;
      if (!unwell()) return 400;
      unanswered.add(order);
      return Number((options as { timeoutMs?: unknown } | null)?.timeoutMs) || 365 * DAY;
    },
    start: () => ({
      book: (order) =>
        unanswered.delete(order)
          ? { error: `carrier.book(${order}) timed out` }
          : { effect: { kind: 'booked', subject: String(order) }, result: `label-${order}` },
    }),
  };
}

/** More slots only put the freeze off, so the test looks for the leak itself. */
const noneHeld = (queue: string) =>
  drillTest(['leaking'], ({ query }) => {
    const [count = 0] = query(`min_over_time(rabbitmq_queue_messages_unacked{queue="${queue}"}[2m])`);
    return count > 1 ? { code: 'leaking', values: { count } } : undefined;
  });

// Both flaws are in the code whatever the cause, so reading it is not enough: the evidence says which one is at work.
export default defineDrill({
  causes: ['call-hangs', 'ack-missed'],
  build({ cause, dice, is }) {
    const [service, queue] = dice.pick([
      ['dispatcher', 'orders.dispatch'],
      ['shipper', 'shipping.orders'],
      ['fulfilment', 'orders.paid'],
    ]);
    const replicas = dice.between(2, 3);
    const prefetch = dice.between(4, 6);
    const firstOrder = dice.between(20_000, 80_000);
    const threshold = dice.pick([40, 50, 60]);
    // So that every slot is taken about four minutes after a start.
    const oneIn = Math.round(120 / (replicas * prefetch));
    const trouble: Effect = { type: 'set-condition', condition: 'trouble', holds: true };
    const slow = (holds: boolean): Effect => ({ type: 'set-condition', condition: 'slow', holds });
    let calls = 0;
    const unwell = (): boolean => cause === 'call-hangs' && is('trouble') && ++calls % oneIn === 0;
    const edit = changing(service, FILE);
    const higher = 10 * threshold;
    const { monitoring, rules } = backlogWatch(queue, { threshold, higher, within: MINUTE });

    const backedUp: Clue['holds'] = ({ queues }) => queues.some(({ messages_ready }) => messages_ready > 0);
    const confirming: Record<typeof cause, Record<string, Clue>> = {
      'call-hangs': {
        waiting: {
          step: 'confirm',
          leads: [
            {
              at: 'threads',
              service,
              shows: (dumps, now) =>
                dumps.some(({ waits }) => waits.some(({ call, since }) => call && now - since > 10 * SECOND)),
            },
          ],
        },
      },
      'ack-missed': {
        idle: {
          step: 'confirm',
          leads: [
            {
              at: 'threads',
              service,
              shows: (dumps) => dumps.some(({ holding, waits }) => holding > 0 && waits.length === 0),
            },
          ],
        },
        finished: {
          step: 'confirm',
          leads: [
            { at: 'logs', service, shows: /at the counter/ },
            { at: 'source', service },
          ],
        },
      },
    };

    return {
      ...monitoring,
      values: { service, queue, replicas, prefetch, slots: replicas * prefetch, threshold, higher },
      queues: { [queue]: {} },
      actors: {
        checkout: {
          kind: 'publisher',
          exchange: '',
          key: queue,
          every: () => dice.between(1_400, 2_600),
          message(nth) {
            const id = `A-${firstOrder + nth}`;
            const collects = cause === 'ack-missed' && is('trouble') && !is('slow') && nth % oneIn === 0;
            const order = collects ? { id, delivery: 'collect', store: 'Leeds' } : { id, delivery: 'courier' };
            return { messageId: id, body: JSON.stringify(order) };
          },
        },
      },
      services: {
        carrier: carrier(unwell, () => is('slow')),
        orders: endpoint({ markReady: 'ready' }, { latency: 30 }),
      },
      fleet: {
        [service]: {
          files: [FILE, 'services.d.ts'],
          side: 'consumer',
          replicas,
          env: { QUEUE: queue, PREFETCH: prefetch },
        },
      },
      changes: {
        ...rules,
        collect: edit(BOOK, COLLECT + BOOK),
        'log-label': edit('${order.id} ready`', '${order.id} ready with ${label}`'),
        'more-prefetch': { service, env: { PREFETCH: 20 } },
        timeout: edit('carrier.book(order.id)', 'carrier.book(order.id, {\n    timeoutMs: 5_000,\n  })'),
        'ack-collected': edit(COLLECTED, `${COLLECTED}    ch.ack(msg);\n`),
        'ack-finally': edit('  }\n});', '  } finally {\n    ch.ack(msg);\n  }\n});'),
        'drop-failures': edit('ch.nack(msg, false, true)', 'ch.nack(msg, false, false)'),
        'ack-first': {
          service,
          edits: [
            [FILE, '\n  ch.ack(msg);\n}', '\n}'],
            [FILE, '  try {\n', '  ch.ack(msg);\n  try {\n'],
            [FILE, '    ch.nack(msg, false, true);\n', ''],
          ],
        },
      },
      deploys: [
        { at: -dice.between(20, 40) * HOUR, change: 'collect' },
        { at: -dice.between(15, 50) * MINUTE, change: 'log-label' },
      ],
      patches: [
        'more-prefetch',
        'timeout',
        'ack-finally',
        'drop-failures',
        'ack-collected',
        'ack-first',
        ...Object.keys(rules),
      ],
      schedule: [{ at: dice.between(150, 210) * SECOND, effect: trouble }],
      work: { accepted: { publishers: ['checkout'] }, done: { effect: 'ready' }, within: MINUTE },
      betterAlert: {
        name: 'DeliveriesHeld',
        expr: `min_over_time(rabbitmq_queue_messages_unacked{queue="${queue}"}[1m]) > 1`,
        for: '30s',
      },
      clues: {
        held: {
          step: 'observe',
          holds: backedUp,
          leads: [
            { at: 'dashboard', page: 'queues' },
            listing(
              'rabbitmqctl list_queues name messages_ready messages_unacknowledged consumers',
              'messages_unacknowledged',
            ),
          ],
        },
        full: {
          step: 'observe',
          holds: backedUp,
          leads: [
            listing('rabbitmqctl list_channels name prefetch_count messages_unacknowledged', 'prefetch_count'),
            listing('rabbitmqctl list_consumers', 'prefetch_count'),
            { at: 'dashboard', page: 'channels' },
          ],
        },
        ...confirming[cause],
      },
      // The restart finds an order waiting for the carrier, and none between its email and its ack.
      // So acking first loses one, and acking last doubles none.
      recurrence: {
        schedule: [
          { at: 0, effect: trouble },
          { at: 10 * SECOND, effect: slow(true) },
          { at: 10 * SECOND + SLOW_SPELL, effect: { type: 'restart', service } },
          { at: 10 * SECOND + SLOW_SPELL, effect: slow(false) },
        ],
        lasts: 8 * MINUTE,
      },
      tests: [noneLost(), noneOverdue(), noneHeld(queue), noneDoubled(), noRelapse()],
    };
  },
});
