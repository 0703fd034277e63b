import { type Attempts, MINUTE, type Move, type Values } from '../../../src/authoring/drills.ts';

const patch = (change: string): Move => ({ type: 'patch', change });

export function attempts(_cause: string, values: Values): Attempts {
  const service = String(values.service);
  const restart: Move = { type: 'restart', service };
  const edit = (find: string, replace: string): Move => ({ type: 'edit', service, file: 'worker.ts', find, replace });
  const onError = "ch.on('error', debug);";
  return {
    untouched: 'overdue',
    right: {
      exit: [restart, { type: 'wait', for: MINUTE }, patch('exit-with-channel')],
      reopen: [edit(onError, `${onError} ch.on('close', () => setTimeout(start, 1000));`)],
    },
    wrong: {
      restart: { moves: [restart], fails: 'overdue' },
      'page later': { moves: [patch('longer')], fails: 'overdue' },
      'watch the connection': { moves: [patch('exit-with-connection')], fails: 'overdue' },
      'declare at the start': { moves: [patch('assert-exchange')], fails: 'overdue' },
      'stop publishing': { moves: [edit('ch.publish(', 'void (')], fails: 'untracked' },
    },
  };
}
