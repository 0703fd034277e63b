import { backlogWatch, changing, DAY, defineDrill, drillTest, listing, MINUTE } from '../../../src/authoring/drills.ts';
import type { ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'scheduler.ts';
const service = 'scheduler';
/** A job's emails are published this many at a time, twice a second. */
const CHUNK = 1_000;
const DEADLINE = 15 * MINUTE;
/** Verifying lets the backlog clear first, and then stops the mailers for as long as a page may take. */
const [OUTAGE_AT, PAGE_WITHIN] = [9 * MINUTE, 10 * MINUTE];
/** Last comes the next batch, which the queue must keep. */
const BATCH_AT = OUTAGE_AT + PAGE_WITHIN;

export default defineDrill({
  causes: ['batch'],
  build({ dice, is }) {
    const queue = dice.pick(['emails', 'mail.outgoing', 'notifications']);
    const threshold = dice.pick([10_000, 15_000, 20_000]);
    const batch = dice.between(137_000, 141_000);
    const sizes = new Map<unknown, number>([
      ['loyalty-points', batch],
      ['basket-reminders', dice.between(20, 40)],
      ['stock-report', 3],
    ]);
    let unsent = 0;
    let lastStart = 0;
    let sentAgain = false;
    const runner: ServiceSpec = {
      latency: 20,
      counts: 'started',
      start: ({ now }) => ({
        start(job) {
          const emails = sizes.get(job);
          if (emails === undefined) return { error: `no job is called ${job}` };
          unsent += emails;
          lastStart = now();
          const lastRun = Math.round((emails * dice.between(98, 101)) / 100);
          return { effect: { kind: 'started', subject: String(job) }, result: { emails, lastRun } };
        },
      }),
    };
    const pause = (): number => {
      if (!sentAgain && is('next-batch')) [unsent, sentAgain] = [unsent + batch, true];
      if (unsent === 0) return dice.between(1_400, 2_600);
      return --unsent % CHUNK === 0 ? 500 : 0;
    };

    const higher = 200_000;
    const { monitoring, rules, acks, tooLong } = backlogWatch(queue, { threshold, higher, within: DEADLINE });
    const edit = changing(service, FILE);

    const allKept = drillTest(['capped'], ({ eachPiece, since }) => {
      for (const piece of eachPiece)
        if (piece.acceptedAt >= since && piece.state !== 'done' && piece.queue !== queue) return { code: 'capped' };
      return undefined;
    });
    const jobsRun = drillTest(['jobs-stopped'], ({ since }) =>
      lastStart > since ? undefined : { code: 'jobs-stopped' },
    );
    // The deployed rules are tried on the whole run, this morning's batch included.
    const pagesRightly = drillTest(['false-alarm', 'silent'], ({ firing, since, query }) => {
      const outage = since + OUTAGE_AT;
      if (firing.some((t) => t <= outage && query(`${acks} > 0`, t).length > 0)) return { code: 'false-alarm' };
      return firing.some((t) => t > outage && t <= since + BATCH_AT) ? undefined : { code: 'silent' };
    });

    return {
      ...monitoring,
      values: { queue, threshold, higher },
      queues: { [queue]: {} },
      actors: {
        shop: {
          kind: 'publisher',
          exchange: '',
          key: queue,
          every: pause,
          message: (nth) => ({ messageId: `E-${nth}`, body: `{"customer":${nth}}` }),
        },
        mailers: {
          kind: 'consumer',
          queue,
          consumers: 10,
          prefetch: 5,
          work: () => (is('outage') ? DAY : 40),
        },
      },
      services: { runner },
      fleet: { [service]: { files: [FILE, 'services.d.ts'], side: 'producer', calls: ['runner'], replicas: 1 } },
      changes: {
        ...rules,
        'later-report': edit('17:30', '18:00'),
        'pause-jobs': edit('await runDue(', '// await runDue('),
        'at-night': edit('09:02', '03:02'),
        'fewer-reminders': edit('/[05]$/', '/0$/'),
        'no-report': edit("  'stock-report'", "  // 'stock-report'"),
        'one-job': edit('    );\n', '    );\n    break;\n'),
      },
      deploys: [{ at: -dice.between(2, 4) * DAY, change: 'later-report' }],
      patches: ['fewer-reminders', 'at-night', 'one-job', 'no-report', 'pause-jobs', ...Object.keys(rules)],
      work: { accepted: { publishers: ['shop'] }, done: { ackedFrom: [queue] }, within: DEADLINE },
      betterAlert: { name: 'BacklogWillBeLate', expr: tooLong, for: '3m' },
      clues: {
        working: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'queues' },
            listing(
              'rabbitmqctl list_queues name messages_ready messages_unacknowledged consumers',
              'messages_unacknowledged',
            ),
          ],
        },
        draining: {
          step: 'confirm',
          leads: [
            { at: 'dashboard', page: 'overview' },
            { at: 'dashboard', page: 'queues' },
            { at: 'dashboard', page: 'channels' },
            { at: 'terminal', line: 'curl -s -u guest:guest localhost:15672/api/queues', shows: /ack_details/ },
          ],
        },
        usual: { step: 'confirm', leads: [{ at: 'logs', service, shows: /loyalty-points/ }] },
      },
      recurrence: {
        schedule: [
          { at: OUTAGE_AT, effect: { type: 'set-condition', condition: 'outage', holds: true } },
          { at: BATCH_AT, effect: { type: 'set-condition', condition: 'next-batch', holds: true } },
        ],
        lasts: BATCH_AT + 2 * MINUTE,
      },
      tests: [allKept, jobsRun, pagesRightly],
    };
  },
});
