import { type Attempts, editing, MINUTE, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(_cause: string, values: Values): Attempts {
  const service = String(values.service);
  const edit = editing(service, 'worker.ts');
  const policy = `rabbitmqctl set_policy review '^${values.queue}$' '{"dead-letter-exchange":"review"}' --apply-to queues`;
  const checkFirst = `if (!JSON.parse(msg.content.toString()).postcode) {
      ch.sendToQueue('orders.review', msg.content, msg.properties);
      return ch.ack(msg);
    }
    try {`;
  return {
    untouched: 'overdue',
    right: {
      'dead-letter': [
        { type: 'scale', service, replicas: 6 },
        { type: 'wait', for: MINUTE },
        policy,
        patch('drop-4xx'),
      ],
      'check first': [edit('try {', checkFirst)],
    },
    wrong: {
      'pause before requeueing': { moves: [patch('pause')], fails: 'overdue' },
      'reject with nowhere to go': { moves: [patch('drop-4xx')], fails: 'lost' },
      'dead-letter every failure': { moves: [policy, patch('drop-failures')], fails: 'parked' },
      'stop publishing too': { moves: [policy, patch('drop-4xx'), patch('no-tracking')], fails: 'untracked' },
      'one more try': { moves: [policy, patch('requeue-once')], fails: 'parked' },
    },
  };
}
