import {
  changing,
  DAY,
  defineDrill,
  HOUR,
  listing,
  MINUTE,
  noneDoubled,
  noneLost,
  noneOverdue,
  SECOND,
} from '../../../src/authoring/drills.ts';
import type { Outgoing, ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'worker.ts';
const RECORD = 'function record(msg: ConsumeMessage) {\n';
const LOG = '  console.log(`posted ${id}`);\n';
const ACK = '  ch.ack(msg);\n';
const AUTOMATIC = 'receive, { noAck: true });';
/** While it is busy, the ledger refuses one call in this many. */
const ONE_IN = 28;
/** Without this, clearing a backlog would crash the worker so often that its supervisor gave up. */
const RESPITE = 20 * SECOND;
/** Reconciliation looks at the payments between these two ages. */
const [SETTLED, RECENT] = [30 * SECOND, 5 * MINUTE];

/** The ledger, the payments that should be in it, and the check of one against the other. */
function books(busy: () => boolean) {
  const unposted = new Map<unknown, number>();
  let clock = (): number => 0;
  const ledger: ServiceSpec = {
    latency: 150,
    capacity: 1,
    counts: 'posted',
    start({ now }) {
      clock = now;
      const keys = new Set<unknown>();
      let [calls, refusedAt] = [0, 0];
      return {
        post(id, _cents, options) {
          const key = (options as { key?: unknown } | null)?.key;
          if (busy() && ++calls % ONE_IN === 0 && now() > refusedAt + RESPITE) {
            refusedAt = now();
            return { error: 'deadlock detected' };
          }
          if (key !== undefined && keys.has(key)) return {};
          keys.add(key);
          unposted.delete(id);
          return { effect: { kind: 'posted', subject: String(id) } };
        },
      };
    },
  };
  return {
    ledger,
    take: (id: string): unknown => unposted.set(id, clock()),
    unmatched: (): number =>
      [...unposted.values()].filter((at) => at < clock() - SETTLED && at > clock() - RECENT).length,
  };
}

export default defineDrill({
  causes: ['auto-ack'],
  build({ dice, is }) {
    const [service, queue] = dice.pick([
      ['bookkeeper', 'payments.captured'],
      ['accounts', 'ledger.entries'],
      ['ledger-sync', 'payments'],
    ]);
    const threshold = dice.pick([8, 10]);
    let number = dice.between(200_000, 800_000);
    let leftInBatch = 0;
    const busy = { type: 'set-condition', condition: 'busy', holds: true } as const;
    const kill = { type: 'kill', actor: `${service}-1`, loseCalls: true } as const;
    const { ledger, take, unmatched } = books(() => is('busy'));
    const payment = (): Outgoing => {
      const id = `P-${++number}`;
      take(id);
      return { messageId: id, body: JSON.stringify({ id, cents: dice.between(500, 20_000) }) };
    };
    const inBatches = (): number => {
      if (leftInBatch === 0) leftInBatch = dice.between(10, 14);
      return --leftInBatch > 0 ? 5 : dice.between(18_000, 22_000);
    };
    const publisher = { kind: 'publisher', exchange: '', key: queue, confirms: true, message: payment } as const;
    const edit = changing(service, FILE);
    const level = (metric: string): string => `rabbitmq_queue_messages_${metric}{queue="${queue}"}`;

    return {
      values: { service, queue, threshold },
      queues: { [queue]: {} },
      actors: {
        cards: { ...publisher, every: inBatches },
        transfers: { ...publisher, every: 5, count: 30, startAt: Number.POSITIVE_INFINITY },
      },
      services: { ledger },
      fleet: {
        [service]: {
          files: [FILE, 'services.d.ts'],
          side: 'consumer',
          replicas: 1,
          env: { QUEUE: queue, PREFETCH: 5 },
        },
      },
      changes: {
        'no-duplicates': {
          service,
          edits: [
            [FILE, ACK, ''],
            [FILE, 'receive);', AUTOMATIC],
          ],
        },
        'log-amount': edit(
          '= JSON.parse(msg.content.toString());\n',
          '= JSON.parse(msg.content.toString());\n  console.log(`posting ${id}, ${cents} cents`);\n',
        ),
        'more-prefetch': { service, env: { PREFETCH: 20 } },
        'one-at-a-time': { service, env: { PREFETCH: 1 } },
        'stay-up': edit('));\n}', '));\n  turn = turn.catch(console.error);\n}'),
        key: edit('post(id, cents)', 'post(id, cents, { key: id })'),
        'skip-redelivered': edit(RECORD, `${RECORD}  if (msg.fields.redelivered) return ch.ack(msg);\n`),
        retry: edit('() => record(msg)', '() => record(msg).catch(() => record(msg))'),
        'ack-after': {
          service,
          edits: [
            [FILE, LOG, LOG + ACK],
            [FILE, AUTOMATIC, 'receive);'],
          ],
        },
      },
      deploys: [
        { at: -dice.between(12, 20) * DAY, change: 'no-duplicates' },
        { at: -dice.between(3, 6) * DAY, change: 'log-amount' },
        { at: -dice.between(1, 3) * HOUR, change: 'more-prefetch' },
      ],
      patches: ['one-at-a-time', 'retry', 'skip-redelivered', 'key', 'ack-after', 'stay-up'],
      schedule: [{ at: dice.between(120, 180) * SECOND, effect: busy }],
      work: { accepted: { publishers: ['cards', 'transfers'] }, done: { effect: 'posted' }, within: MINUTE },
      metrics: { payments_unmatched: unmatched },
      alert: { name: 'BooksDoNotBalance', expr: `payments_unmatched > ${threshold}`, for: '1m' },
      betterAlert: { name: 'DeliveredWithoutAcks', expr: `rate(${level('delivered_total')}[1m]) > 0`, for: '1m' },
      graphs: {
        totals: { unit: 'count', lines: { taken: 'work_accepted_total', posted: 'work_done_total' } },
        backlog: { unit: 'count', lines: { ready: level('ready'), unacked: level('unacked') } },
      },
      clues: {
        delivered: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'queues' },
            listing('rabbitmqctl list_queues name messages consumers', 'messages|messages_ready', 'consumers'),
          ],
        },
        crashes: {
          step: 'confirm',
          leads: [
            { at: 'logs', service, shows: /deadlock/ },
            { at: 'broker-log', shows: /unexpectedly closed/ },
          ],
        },
        automatic: {
          step: 'confirm',
          leads: [
            {
              at: 'terminal',
              line: 'rabbitmqctl list_consumers',
              shows: /ack_required[\s\S]*\sfalse|"ack_required": ?false/,
            },
            { at: 'dashboard', page: 'queues', detail: true },
            { at: 'source', service },
          ],
        },
      },
      // The kills and the restart come in the middle of a batch, so that catching the ledger's errors is not enough.
      recurrence: {
        schedule: [
          { at: 0, effect: { ...busy, holds: false } },
          { at: 20 * SECOND, effect: { type: 'start-actor', actor: 'transfers', env: {} } },
          { at: 21 * SECOND, effect: kill },
          { at: 24 * SECOND, effect: { type: 'restart', service } },
          // The first call after that restart has not reached the ledger yet, so even a prefetch of 1 leaves one undone.
          { at: 26 * SECOND + 50, effect: kill },
          { at: 30 * SECOND, effect: busy },
        ],
        lasts: 6 * MINUTE,
      },
      tests: [noneLost(), noneOverdue(), noneDoubled()],
    };
  },
});
