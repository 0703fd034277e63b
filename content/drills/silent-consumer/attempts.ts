import { type Attempts, editing, MINUTE, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(_cause: string, values: Values): Attempts {
  const service = String(values.service);
  const restart: Move = { type: 'restart', service };
  const edit = editing(service, 'worker.ts');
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
      'drop what fails': { moves: [patch('exit-with-channel'), patch('drop-failures')], fails: 'lost' },
      'stop publishing': { moves: [patch('no-tracking')], fails: 'untracked' },
    },
  };
}
