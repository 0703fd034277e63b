import { type Attempts, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

const cap = (queue: unknown, most: number): Move => `rabbitmqctl set_policy cap '^${queue}$' '{"max-length":${most}}'`;

export function attempts(cause: string, { unread }: Values): Attempts {
  const untouched = 'turned-away';
  if (cause === 'disk-alarm')
    return {
      untouched,
      right: { delete: [`rabbitmqctl delete_queue ${unread}`], cap: [cap(unread, 20)] },
      wrong: {
        purge: { moves: [`rabbitmqctl purge_queue ${unread}`], fails: 'turned-away' },
        'no limit': { moves: ['rabbitmqctl set_disk_free_limit 0'], fails: 'disk-full' },
        'answer first': { moves: [patch('answer-first')], fails: 'unconfirmed' },
      },
    };
  if (cause === 'memory-alarm')
    return {
      untouched,
      right: {
        prefetch: ['rabbitmqctl set_vm_memory_high_watermark 0.6', patch('prefetch')],
        'prefetch alone': [
          {
            type: 'edit',
            service: 'reader',
            file: 'reader.ts',
            find: 'let turn',
            replace: 'ch.prefetch(1);\nlet turn',
          },
        ],
      },
      wrong: {
        'higher watermark': { moves: ['rabbitmqctl set_vm_memory_high_watermark 0.9'], fails: 'memory-climbing' },
        'delete the big queue': { moves: [`rabbitmqctl delete_queue ${unread}`], fails: 'turned-away' },
        'cap the scans': { moves: [patch('prefetch'), cap('returns.scans', 10)], fails: 'scans-dropped' },
      },
    };
  return {
    untouched,
    right: { batch: [patch('batch')], transient: [patch('transient')] },
    wrong: {
      'wait longer': { moves: [patch('more-patience')], fails: 'turned-away' },
      'answer first': { moves: [patch('answer-first')], fails: 'unconfirmed' },
      'stop the tracker': { moves: [{ type: 'scale', service: 'tracker', replicas: 0 }], fails: 'views-stopped' },
    },
  };
}
