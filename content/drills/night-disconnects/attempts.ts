import { type Attempts, editing, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(cause: string, values: Values): Attempts {
  const service = String(values.service);
  const edit = editing(service, 'main.ts');
  const probes = edit('HOSTNAME },', 'HOSTNAME }, keepAlive: true, keepAliveDelay: 60_000,');
  const noHeartbeats = edit('${HEARTBEAT}', '0');
  const wrong = {
    'keepalive with its default delay': { moves: [patch('keepalive')], fails: 'lost' },
    'confirms alone': { moves: [patch('confirm')], fails: cause === 'idle-flow' ? 'still-dropping' : 'lost' },
  };

  if (cause === 'idle-flow')
    return {
      untouched: 'lost',
      right: { heartbeat: [patch('confirm'), patch('heartbeat')], probes: [probes] },
      wrong: { ...wrong, 'worker thread': { moves: [patch('worker-thread')], fails: 'lost' } },
    };
  return {
    untouched: 'lost',
    right: {
      'worker thread': [patch('confirm'), patch('worker-thread')],
      'probes for heartbeats': [noHeartbeats, probes],
    },
    wrong: { ...wrong, 'no heartbeats': { moves: [noHeartbeats], fails: 'lost' } },
  };
}
