import { type Attempts, MINUTE, type Move, patch, type Values } from '../../../src/authoring/drills.ts';
import { patches } from './changes.ts';

export function attempts(_cause: string, { queue }: Values): Attempts {
  const resend: Move = { type: 'scale', service: 'resend', replicas: 1 };
  const quorum = [
    `rabbitmqctl delete_queue ${queue}`,
    `curl -sf -u guest:guest -X PUT -H 'content-type: application/json' -d '{"durable":true,"arguments":{"x-queue-type":"quorum"}}' localhost:15672/api/queues/%2F/${queue}`,
  ];
  return {
    untouched: 'lost',
    right: {
      'camel case': [resend, patch('camel-case')],
      persistent: [resend, patch('persistent')],
      // Deleting the queue loses its backlog, which counts as missed once the next wave is over.
      quorum: [...quorum, { type: 'wait', for: 5 * MINUTE }, resend],
    },
    wrong: {
      'durable, with no expiry': { moves: [resend, patch('durable'), patch('no-expiry')], fails: 'lost' },
      'a header': { moves: [resend, patch('header'), patch('mandatory'), patch('reconnect')], fails: 'lost' },
      // A queue's type cannot be changed, so the broker refuses the declaration and checkout never starts.
      'quorum, over the classic queue': { moves: [resend, patch('quorum')], fails: 'closed' },
      'every patch': { moves: [resend, ...patches.map(patch)], fails: 'closed' },
      lazy: { moves: [resend, `rabbitmqctl set_policy lazy '^${queue}$' '{"queue-mode":"lazy"}'`], fails: 'lost' },
      'forget the lost orders': { moves: [patch('camel-case')], fails: 'not-resent' },
    },
  };
}
