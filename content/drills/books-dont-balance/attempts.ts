import { type Attempts, MINUTE, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(_cause: string, values: Values): Attempts {
  const service = String(values.service);
  const scale = (replicas: number): Move => ({ type: 'scale', service, replicas });
  const rollBack: Move = { type: 'roll-back', service, version: 41 };
  const requeue: Move = {
    type: 'edit',
    service,
    file: 'worker.ts',
    find: 'record(msg));',
    replace: 'record(msg)).catch(() => ch.nack(msg));',
  };
  return {
    untouched: 'lost',
    right: {
      'pause, then ack after, with a key': [
        scale(0),
        { type: 'wait', for: 5 * MINUTE },
        patch('ack-after'),
        patch('key'),
        scale(1),
      ],
      'roll back and requeue': [rollBack, patch('key'), requeue],
    },
    wrong: {
      'a prefetch of one': { moves: [patch('one-at-a-time')], fails: 'lost' },
      'stop the crashes': { moves: [patch('retry'), patch('stay-up')], fails: 'lost' },
      'roll back': { moves: [rollBack], fails: 'doubled' },
      'skip what comes again': { moves: [patch('ack-after'), patch('skip-redelivered')], fails: 'lost' },
      'skip what comes again, holding one at a time': {
        moves: ['ack-after', 'skip-redelivered', 'one-at-a-time', 'retry'].map(patch),
        fails: 'lost',
      },
      'swallow errors': { moves: [patch('ack-after'), patch('key'), patch('stay-up')], fails: 'overdue' },
    },
  };
}
