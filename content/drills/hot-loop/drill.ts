import {
  defineDrill,
  listing,
  MINUTE,
  noneDoubled,
  noneLost,
  noneOverdue,
  noneParked,
  noRelapse,
  SECOND,
} from '../../../src/authoring/drills.ts';
import type { Effect } from '../../../src/authoring/index.ts';
import { stillTracked, warehouse } from '../silent-consumer/warehouse.ts';

/** Three bad orders come in this time: enough to take every slot. */
const trouble: Effect = { type: 'set-condition', condition: 'trouble', holds: true, lasting: 90 * SECOND };

export default defineDrill({
  causes: ['poison'],
  build({ dice, is }) {
    const { system, undeliverable } = warehouse(dice, (nth) => is('trouble') && nth % 13 === 0);
    const { service, queue } = system.values;
    const redeliveries = `rate(rabbitmq_queue_messages_redelivered_total{queue="${queue}"}[1m])`;
    return {
      ...system,
      schedule: [{ at: dice.between(120, 180) * SECOND, effect: trouble }],
      betterAlert: { name: 'Redeliveries', expr: `${redeliveries} > 1`, for: '30s' },
      clues: {
        held: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'queues' },
            listing(
              'rabbitmqctl list_queues name messages_ready messages_unacknowledged consumers',
              'messages_unacknowledged',
            ),
          ],
        },
        busy: {
          step: 'observe',
          leads: [
            {
              at: 'threads',
              service,
              shows: (dumps, now) =>
                dumps.some(({ waits }) => waits.some(({ call, since }) => call && now - since < SECOND)),
            },
            {
              at: 'terminal',
              line: 'curl -s localhost:15692/metrics | grep redelivered',
              shows: /redelivered_total|"redeliver"/,
            },
            { at: 'dashboard', page: 'overview' },
          ],
        },
        same: { step: 'confirm', leads: [{ at: 'logs', service, shows: /answered 422/ }] },
      },
      recurrence: { schedule: [{ at: 0, effect: trouble }], lasts: 4 * MINUTE },
      tests: [
        noneLost(),
        noneOverdue(),
        noneParked((order) => undeliverable.has(order)),
        noneDoubled(),
        stillTracked,
        noRelapse(),
      ],
    };
  },
});
