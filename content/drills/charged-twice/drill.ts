import {
  type Change,
  changing,
  DAY,
  defineDrill,
  drillTest,
  MINUTE,
  noneDoubled,
  noneLost,
  noneOverdue,
  SECOND,
} from '../../../src/authoring/drills.ts';
import { bank, type Intervention, type ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'worker.ts';
const WITHIN = 18 * MINUTE;

interface Statement {
  /** The pages that are still to be rendered. */
  missing: Set<number>;
  sent: boolean;
}

const statements = (all: ReadonlyMap<string, Statement>): ServiceSpec => ({
  counts: 'sent',
  latency: (_load, operation) => (operation === 'render' ? 10 * SECOND : 200),
  start: () => ({
    render(invoice, page) {
      all.get(String(invoice))?.missing.delete(Number(page));
      return {};
    },
    send(invoice) {
      const subject = String(invoice);
      const statement = all.get(subject);
      if (statement?.missing.size !== 0) return { error: `the statement for ${subject} is not complete` };
      statement.sent = true;
      return { effect: { kind: 'sent', subject } };
    },
  }),
});

const allSent = (all: ReadonlyMap<string, Statement>) =>
  drillTest(['unsent'], ({ pieces, since, now }) => {
    const due = pieces.filter(({ acceptedAt }) => acceptedAt >= since && now - acceptedAt > WITHIN);
    const unsent = due.find(({ subject, state }) => state === 'done' && !all.get(subject)?.sent);
    return unsent && { code: 'unsent', values: { subject: unsent.subject } };
  });

/** The next invoice is a large account's. */
const largeAccount = (at: number): Intervention => ({
  at,
  effect: { type: 'set-condition', condition: 'large', holds: true, lasting: 45 * SECOND },
});

export default defineDrill({
  causes: ['ack-timeout'],
  build({ dice, is }) {
    const [service, queue] = dice.pick([
      ['billing', 'invoices.due'],
      ['invoicer', 'billing.run'],
      ['accounts', 'accounts.bill'],
    ]);
    const firstInvoice = dice.between(2_000, 8_000);
    const minutes = dice.between(4, 5);
    const firstLarge = dice.between(150, 210) * SECOND;
    const all = new Map<string, Statement>();
    let lastWasLarge = false;
    const edit = changing(service, FILE);
    const keyed = (key: string): Change => edit('(id, cents)', `(id, cents, {\n    idempotencyKey: ${key},\n  })`);

    return {
      values: { service, queue, minutes },
      setup: [
        {
          type: 'set-policy',
          name: 'defaults',
          pattern: '.*',
          applyTo: 'queues',
          definition: { 'consumer-timeout': minutes * MINUTE },
        },
      ],
      queues: { [queue]: {} },
      actors: {
        scheduler: {
          kind: 'publisher',
          exchange: '',
          key: queue,
          every: () => dice.between(25, 44) * SECOND,
          message(nth) {
            const id = `INV-${firstInvoice + nth}`;
            lastWasLarge = is('large') && !lastWasLarge;
            const pages = lastWasLarge ? dice.between(40, 44) : dice.between(1, 2);
            all.set(id, { missing: new Set(Array.from({ length: pages }, (_, i) => i + 1)), sent: false });
            return { messageId: id, body: JSON.stringify({ id, cents: pages * dice.between(9_000, 30_000), pages }) };
          },
        },
      },
      services: { bank: bank({ latency: 300 }), statements: statements(all) },
      fleet: { [service]: { files: [FILE, 'services.d.ts'], side: 'consumer', replicas: 4, env: { QUEUE: queue } } },
      changes: {
        'log-amount': edit('${id} charged`', '${id} charged ${(cents / 100).toFixed(2)}`'),
        'short-heartbeat': edit('heartbeat=30', 'heartbeat=10'),
        'no-heartbeat': edit('heartbeat=10', 'heartbeat=0'),
        'uuid-key': keyed('crypto.randomUUID()'),
        'invoice-key': keyed('id'),
        'skip-redelivered': edit('  try {\n', '  if (msg.fields.redelivered) return ch.ack(msg);\n  try {\n'),
        'drop-failures': edit('ch.nack(msg, false, true)', 'ch.nack(msg, false, false)'),
        'ack-first': {
          service,
          edits: [
            [FILE, '    await bill(msg);\n    ch.ack(msg);\n', '    ch.ack(msg);\n    await bill(msg);\n'],
            [FILE, '    ch.nack(msg, false, true);\n', ''],
          ],
        },
      },
      deploys: [
        { at: -dice.between(3, 9) * DAY, change: 'log-amount' },
        { at: -dice.between(15, 50) * MINUTE, change: 'short-heartbeat' },
      ],
      patches: ['no-heartbeat', 'uuid-key', 'invoice-key', 'skip-redelivered', 'drop-failures', 'ack-first'],
      schedule: [largeAccount(firstLarge), largeAccount(firstLarge + 2 * MINUTE)],
      work: { accepted: { publishers: ['scheduler'] }, done: { effect: 'charged' }, within: WITHIN },
      alert: { name: 'RepeatedCharges', expr: 'increase(work_repeated_total[7m]) > 0', for: '3m' },
      betterAlert: {
        name: 'DeliveryHeldLong',
        expr: `min_over_time(rabbitmq_queue_messages_unacked{queue="${queue}"}[3m]) > 0`,
        for: '30s',
      },
      graphs: {
        charges: { unit: 'count', lines: { first: 'work_done_total', repeated: 'work_repeated_total' } },
        backlog: { unit: 'count', lines: { ready: `rabbitmq_queue_messages_ready{queue="${queue}"}` } },
      },
      clues: {
        again: { step: 'observe', leads: [{ at: 'logs', service, shows: /lost the broker/ }] },
        working: {
          step: 'observe',
          leads: [
            {
              at: 'threads',
              service,
              shows: (dumps) =>
                dumps.some(({ waits }) => waits.some(({ call = '' }) => /render.*,(\d\d|[3-9])\)/.test(call))),
            },
          ],
        },
        closed: { step: 'confirm', leads: [{ at: 'broker-log', shows: /acknowledgement on channel \d+ timed out/ }] },
      },
      recurrence: {
        schedule: [largeAccount(15 * SECOND), { at: 3 * MINUTE, effect: { type: 'restart', service } }],
        lasts: 20 * MINUTE,
      },
      tests: [noneDoubled(), allSent(all), noneLost(), noneOverdue()],
    };
  },
});
