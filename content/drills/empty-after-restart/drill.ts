import {
  DAY,
  defineDrill,
  drillTest,
  HOUR,
  listing,
  MINUTE,
  noneLost,
  noneOverdue,
  SECOND,
  stillOpen,
} from '../../../src/authoring/drills.ts';
import type { Effect } from '../../../src/authoring/index.ts';
import { changes, FILE, patches, service } from './changes.ts';
import { shop, WAVE_EVERY, WAVE_LASTS } from './shop.ts';

const MAINTENANCE: Effect = { type: 'stop-node', node: 'rabbit@mq1', lasting: 8 * SECOND };
/** By then a wave has taken what was published before the fix. */
const AFTER_A_WAVE = WAVE_EVERY + WAVE_LASTS;

/** The shop still has the orders that the broker lost, so here the earlier harm must be mended too. */
const allMadeGood = drillTest(['not-resent'], ({ pieces }) => {
  const [first, ...more] = pieces.filter(({ state }) => state === 'lost');
  return first && { code: 'not-resent', values: { subject: first.subject, count: more.length + 1 } };
});

export default defineDrill({
  causes: ['transient'],
  build({ dice }) {
    const queue = dice.pick(['orders.to-pick', 'warehouse.orders', 'picking']);
    const { storefront, warehouse, missed } = shop(dice.between(20_000, 80_000));
    const level = (metric: string): string => `rabbitmq_queue_${metric}{queue="${queue}"}`;
    const producer = { side: 'producer', calls: ['storefront'], env: { QUEUE: queue } } as const;
    const line = 'rabbitmqctl list_queues name durable arguments policy messages messages_persistent';

    return {
      values: { queue },
      queues: { [queue]: {} },
      actors: { warehouse: { kind: 'consumer', queue, ...warehouse } },
      services: { storefront },
      fleet: {
        [service]: { ...producer, files: [FILE, 'services.d.ts'], replicas: 1 },
        resend: { ...producer, files: ['resend.ts', 'services.d.ts'], replicas: 0, restartAfter: DAY },
      },
      changes,
      deploys: [
        { at: -dice.between(6, 12) * DAY, change: 'content-type' },
        { at: -dice.between(1, 3) * HOUR, change: 'expiry' },
      ],
      patches,
      schedule: [{ at: WAVE_EVERY + dice.between(200, 260) * SECOND, effect: MAINTENANCE }],
      work: { accepted: { effect: 'placed' }, done: { ackedFrom: [queue] }, within: 6 * MINUTE },
      metrics: { orders_missed: () => missed().length },
      alert: { name: 'OrdersMissed', expr: 'orders_missed > 0', for: '30s' },
      betterAlert: {
        name: 'TransientMessages',
        expr: `${level('messages')} - ${level('messages_persistent')} > 0`,
        for: '1m',
      },
      graphs: {
        totals: { unit: 'count', lines: { placed: 'work_accepted_total', picked: 'work_done_total' } },
        backlog: { unit: 'count', lines: { ready: level('messages_ready') } },
      },
      clues: {
        confirmed: { step: 'observe', leads: [{ at: 'logs', service, shows: /confirmed/ }] },
        restarted: {
          step: 'observe',
          leads: [
            { at: 'broker-log', shows: /asked to stop/ },
            // The whole of `status` is run for many reasons, and buries the uptime.
            { at: 'terminal', line: 'rabbitmqctl status | grep Uptime', shows: /^\s*Uptime \(seconds\).*\s*$/ },
          ],
        },
        durable: {
          step: 'confirm',
          leads: [{ at: 'dashboard', page: 'queues' }, listing(line, 'durable')],
        },
        unmarked: {
          step: 'confirm',
          holds: ({ queues }) => queues.some(({ messages, messages_persistent }) => messages > messages_persistent),
          leads: [
            listing(line, 'messages_persistent'),
            {
              at: 'terminal',
              line: 'curl -s localhost:15692/metrics | grep persistent',
              shows: (output, typed) =>
                /persistent/.test(typed) && /^rabbitmq_queue_messages_persistent\b/m.test(output),
            },
            { at: 'dashboard', page: 'queues', detail: true },
          ],
        },
      },
      // Of two restarts, at least one finds a backlog.
      recurrence: {
        schedule: [AFTER_A_WAVE, AFTER_A_WAVE + 100 * SECOND].map((at) => ({ at, effect: MAINTENANCE })),
        lasts: 14 * MINUTE,
      },
      tests: [stillOpen(100), noneLost(), noneOverdue(), allMadeGood],
    };
  },
});
