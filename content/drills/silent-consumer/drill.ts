import {
  defineDrill,
  listing,
  MINUTE,
  noneLost,
  noneOverdue,
  noneParked,
  noRelapse,
  SECOND,
} from '../../../src/authoring/drills.ts';
import type { Intervention } from '../../../src/authoring/index.ts';
import { stillTracked, warehouse } from './warehouse.ts';

/** Another team's release deletes their exchange, and declares it again. */
const trackingRelease = (at: number): Intervention[] => [
  { at, effect: { type: 'delete-exchange', exchange: 'tracking' } },
  { at: at + 15 * SECOND, effect: { type: 'declare-exchange', exchange: 'tracking', kind: 'fanout' } },
  {
    at: at + 15 * SECOND,
    effect: { type: 'bind', binding: { source: 'tracking', destination: 'tracking.events', to: 'queue', key: '' } },
  },
];

export default defineDrill({
  causes: ['no-consumer'],
  build({ dice }) {
    const { system } = warehouse(dice);
    const { queue } = system.values;
    return {
      ...system,
      schedule: trackingRelease(dice.between(150, 210) * SECOND),
      betterAlert: { name: 'NoConsumers', expr: `rabbitmq_queue_consumers{queue="${queue}"} == 0`, for: '30s' },
      clues: {
        unattended: {
          step: 'observe',
          holds: ({ consumers }) => !consumers.some((consumer) => consumer.queue === queue),
          leads: [
            { at: 'dashboard', page: 'queues' },
            listing('rabbitmqctl list_queues name messages_ready messages_unacknowledged consumers', 'consumers'),
            listing('rabbitmqctl list_consumers'),
          ],
        },
        connected: {
          step: 'observe',
          holds: ({ connections }) => connections.some(({ channels }) => channels === 0),
          leads: [
            listing('rabbitmqctl list_connections peer_host state channels', 'channels'),
            { at: 'dashboard', page: 'connections' },
            { at: 'dashboard', page: 'channels' },
          ],
        },
        closed: { step: 'confirm', leads: [{ at: 'broker-log', shows: /channel exception not_found/ }] },
      },
      recurrence: { schedule: [...trackingRelease(MINUTE), ...trackingRelease(4 * MINUTE)], lasts: 7 * MINUTE },
      tests: [noneLost(), noneOverdue(), noneParked(), stillTracked, noRelapse()],
    };
  },
});
