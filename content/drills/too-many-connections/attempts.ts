import { type Attempts, editing, MINUTE, type Move, patch, type Values } from '../../../src/authoring/drills.ts';

export function attempts(cause: string, values: Values): Attempts {
  const service = String(values.service);
  const restart: Move = { type: 'restart', service };
  const edit = editing(service, 'stock.ts');
  const untouched = 'turned-away';
  const higher = { moves: [`rabbitmqctl set_vhost_limits -p / '{"max-connections":500}'`], fails: 'piling-up' };
  // `announce` still closes it, and amqplib throws at each later use.
  const oneChannel = { moves: [patch('one-channel')], fails: 'stock-stopped' };

  if (cause === 'connection-leak')
    return {
      untouched,
      right: {
        finally: [restart, { type: 'wait', for: MINUTE }, patch('tidy-reorder')],
        'quote first': [
          edit('  const price = await supplier.quote(sku);\n', ''),
          edit('  const conn =', '  const price = await supplier.quote(sku);\n  const conn ='),
        ],
      },
      wrong: {
        higher,
        'one channel': oneChannel,
        'the other leak': { moves: [patch('tidy-announce')], fails: 'turned-away' },
        heartbeat: { moves: [patch('short-heartbeat')], fails: 'turned-away' },
        'close the channel': { moves: [patch('reorder-channel')], fails: 'turned-away' },
      },
    };
  return {
    untouched,
    right: {
      close: [patch('tidy-announce')],
      'close, after a patch that did not help': [patch('reorder-channel'), patch('tidy-announce')],
      'ask first': [
        edit('  const ch = await openC', '  if (!(await erp.isOnSale(sku))) return;\n  const ch = await openC'),
      ],
    },
    wrong: {
      higher,
      'one channel': oneChannel,
      'the other leak': { moves: [patch('tidy-reorder')], fails: 'turned-away' },
      'spare checkout': { moves: [restart, patch('one-connection')], fails: 'piling-up' },
      'switch it off': { moves: [{ type: 'scale', service, replicas: 0 }], fails: 'stock-stopped' },
    },
  };
}
