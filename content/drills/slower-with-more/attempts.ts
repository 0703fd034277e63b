import { type Attempts, editing, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(_cause: string, values: Values): Attempts {
  const service = String(values.service);
  const scale = (replicas: number): Move => ({ type: 'scale', service, replicas });
  const edit = editing(service, 'worker.ts');
  const inTurn = `let last = Promise.resolve();
await ch.consume(String(QUEUE), (msg) => {
  last = last.then(() => handle(msg));
});`;
  return {
    untouched: 'slow',
    right: {
      'twenty at once': [patch('prefetch-10'), scale(2)],
      'one at a time in each worker': [edit('await ch.consume(String(QUEUE), handle);', inTurn)],
    },
    wrong: {
      'more workers still': { moves: [scale(12)], fails: 'slow' },
      'a lower prefetch, in as many workers': { moves: [patch('prefetch-10')], fails: 'slow' },
      'too few at once': { moves: [edit('prefetch(50)', 'prefetch(1)'), scale(2)], fails: 'slow' },
      purge: { moves: [scale(0), `rabbitmqctl purge_queue ${values.queue}`, scale(2)], fails: 'slow' },
    },
  };
}
