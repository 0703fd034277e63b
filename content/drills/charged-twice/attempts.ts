import { type Attempts, editing, MINUTE, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(_cause: string, values: Values): Attempts {
  const service = String(values.service);
  const edit = editing(service, 'worker.ts');
  const policy = `rabbitmqctl set_policy long-jobs '^${values.queue}$' '{"consumer-timeout":1800000}' --priority 1 --apply-to queues`;
  const pagesTogether = edit(
    'await statements.render(id, page);',
    'const done = statements.render(id, page); if (page % 10 === 0 || page === pages) await done;',
  );
  return {
    untouched: 'doubled',
    right: {
      'a key, and more time': [policy, { type: 'wait', for: 8 * MINUTE }, patch('invoice-key')],
      'a key, and a shorter job': [patch('invoice-key'), pagesTogether],
    },
    wrong: {
      'more time alone': { moves: [policy], fails: 'doubled' },
      'a key alone': { moves: [patch('invoice-key')], fails: 'unsent' },
      'a new key each time': { moves: [patch('uuid-key'), policy], fails: 'doubled' },
      'no heartbeats': { moves: [patch('no-heartbeat')], fails: 'doubled' },
      'ack first': { moves: [patch('ack-first')], fails: 'unsent' },
      'skip what comes again': { moves: [patch('skip-redelivered')], fails: 'unsent' },
    },
  };
}
