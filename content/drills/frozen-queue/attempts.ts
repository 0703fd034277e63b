import { type Attempts, editing, MINUTE, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(cause: string, values: Values): Attempts {
  const service = String(values.service);
  const restart: Move = { type: 'restart', service };
  const edit = editing(service, 'worker.ts');
  const wrong = {
    restart: { moves: [restart], fails: 'overdue' },
    // `dispatch` has acked already, and the broker closes a channel that acks a delivery twice.
    'ack in a finally': { moves: [patch('ack-finally')], fails: 'overdue' },
    'ack first': { moves: [patch('ack-first')], fails: 'lost' },
    purge: { moves: [`rabbitmqctl purge_queue ${values.queue}`], fails: 'overdue' },
  };
  const race = `Promise.race([
    carrier.book(order.id),
    new Promise((_, reject) => setTimeout(reject, 3000, new Error('no answer'))),
  ])`;

  if (cause === 'call-hangs')
    return {
      untouched: 'overdue',
      right: {
        timeout: [restart, { type: 'wait', for: MINUTE }, patch('timeout')],
        race: [edit('carrier.book(order.id)', race)],
      },
      wrong: {
        ...wrong,
        'drop what times out': { moves: [patch('timeout'), patch('drop-failures')], fails: 'lost' },
      },
    };
  return {
    untouched: 'overdue',
    right: {
      ack: [patch('ack-collected')],
      'in one place': [
        edit('\n  ch.ack(msg);\n}', '\n}'),
        edit('await dispatch(msg);', 'await dispatch(msg);\n    ch.ack(msg);'),
      ],
      'fall through': [edit('    return;\n  }', '    return ch.ack(msg);\n  }')],
    },
    wrong: {
      ...wrong,
      timeout: { moves: [patch('timeout')], fails: 'overdue' },
      'more slots': { moves: [patch('more-prefetch'), { type: 'scale', service, replicas: 6 }], fails: 'leaking' },
    },
  };
}
