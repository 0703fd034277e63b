import { type Attempts, editing, patch, type Values } from '../../../src/authoring/drills.ts';
import { FILE, patches } from './changes.ts';

export function attempts(cause: string, values: Values): Attempts {
  const service = String(values.service);
  const edit = editing(service, FILE);
  const probes = edit('HOSTNAME },', 'HOSTNAME }, keepAlive: true, keepAliveDelay: 60_000,');
  const noHeartbeats = patch('no-heartbeat');
  const wrong = {
    'keepalive with its default delay': { moves: [patch('keepalive')], fails: 'lost' },
    'confirms alone': { moves: [patch('confirm')], fails: cause === 'idle-flow' ? 'still-dropping' : 'lost' },
    'every patch': { moves: patches.map(patch), fails: cause === 'idle-flow' ? 'still-dropping' : 'lost' },
  };

  if (cause === 'idle-flow')
    return {
      untouched: 'lost',
      right: { heartbeat: [patch('confirm'), patch('heartbeat')], probes: [probes] },
      wrong: {
        ...wrong,
        'worker thread': { moves: [patch('worker-thread')], fails: 'lost' },
        'a check that comes after the NAT has forgotten': { moves: [patch('health-check')], fails: 'lost' },
      },
    };
  return {
    untouched: 'lost',
    right: {
      'worker thread': [patch('confirm'), patch('worker-thread')],
      'probes for heartbeats': [noHeartbeats, probes],
    },
    wrong: {
      ...wrong,
      'no heartbeats': { moves: [noHeartbeats], fails: 'lost' },
      // amqplib takes the lower of its own timeout and the broker's.
      'a longer heartbeat': { moves: [patch('long-heartbeat')], fails: 'lost' },
      'a yield before the work': { moves: [patch('yield')], fails: 'lost' },
      'a deadline, whose timer is held up too': { moves: [patch('deadline')], fails: 'lost' },
    },
  };
}
