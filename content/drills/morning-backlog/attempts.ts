import { type Attempts, MONITORING, type Move, patch, RULES_FILE, type Values } from '../../../src/authoring/drills.ts';

export function attempts(_cause: string, { queue, threshold }: Values): Attempts {
  const noAcks: Move = {
    type: 'edit',
    service: MONITORING,
    file: RULES_FILE,
    find: `> ${threshold}`,
    replace: '> 0 and rate(rabbitmq_queue_messages_acked_total[2m]) == 0',
  };
  const purge = `rabbitmqctl purge_queue ${queue}`;
  return {
    untouched: 'false-alarm',
    clearsAlone: true,
    right: { 'time to clear': [patch('time-to-clear')], 'no acks': [noAcks] },
    wrong: {
      'purge, and raise the threshold': { moves: [purge, patch('higher')], fails: 'silent' },
      'cap the queue': {
        moves: [`rabbitmqctl set_policy cap '^${queue}$' '{"max-length-bytes":1000000}'`],
        fails: 'capped',
      },
      'purge, and pause the jobs': { moves: [purge, patch('pause-jobs')], fails: 'jobs-stopped' },
    },
  };
}
