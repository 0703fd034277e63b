import {
  type Aftermath,
  type Clue,
  DAY,
  defineDrill,
  drillTest,
  HOUR,
  listing,
  MINUTE,
  noneLost,
  noneOverdue,
  SECOND,
  stillOpen,
  storefront,
} from '../../../src/authoring/drills.ts';
import { type Effect, endpoint, type ServiceSpec } from '../../../src/authoring/index.ts';

const MB = 1e6;
const SCANS = 'returns.scans';
const VIEWS = 'site.views';
const SNAPSHOT = { body: '', blank: 12 * MB };
const LASTS = 6 * MINUTE;
const CONF = 'vm_memory_high_watermark.relative = 0.4\ndisk_free_limit.absolute = 1GB\n';

const site: ServiceSpec = {
  latency: 4,
  start({ now }) {
    let asked = 0;
    return {
      latestViews() {
        const length = Math.min(50, Math.round((now() - asked) / 350));
        asked = now();
        return { result: Array.from({ length }, (_, i) => `/products/${(asked + 37 * i) % 900}`) };
      },
    };
  },
};

/** How much a figure rose over the last part of the recurrence. */
function growth({ query, now }: Aftermath, expr: string, over: number): number {
  const [before = 0, after = 0] = [now - over, now].map((at) => query(expr, at)[0]);
  return after - before;
}

/** Orders must not be saved at the cost of the broker's other users. */
const othersServed = drillTest(['scans-dropped', 'views-stopped'], (run) => {
  const rise = (expr: string): number => growth(run, expr, LASTS - MINUTE);
  const sent = rise('rabbitmq_exchange_messages_published_total{exchange="returns"}');
  const read = rise(`rabbitmq_queue_messages_acked_total{queue="${SCANS}"}`);
  if (read <= 0 || read + rise(`rabbitmq_queue_messages{queue="${SCANS}"}`) < sent) return { code: 'scans-dropped' };
  const views = rise(`rabbitmq_queue_messages_delivered_total{queue="${VIEWS}"}`);
  return views > 0 ? undefined : { code: 'views-stopped' };
});

/** Moving a limit silences its alarm, and leaves the node to run out. */
const roomLeft = drillTest(['disk-full', 'memory-climbing'], (run) => {
  const [free = 0] = run.query('rabbitmq_disk_space_available_bytes');
  if (free < 50 * MB) return { code: 'disk-full' };
  const count = Math.round(growth(run, 'rabbitmq_process_resident_memory_bytes', 3 * MINUTE) / MB);
  return count > 15 ? { code: 'memory-climbing', values: { count } } : undefined;
});

// The unread queue, the consumer with no prefetch and the chatty publisher are there whatever the cause.
export default defineDrill({
  causes: ['disk-alarm', 'memory-alarm', 'slow-disk'],
  build({ cause, dice, is }) {
    const queue = dice.pick(['orders.new', 'orders.placed', 'shop.orders']);
    const unread = dice.pick(['catalogue.feeds', 'catalogue.partners', 'catalogue.mobile']);
    const stored = dice.between(320, 400);
    const shop = storefront(dice, { every: 2 * SECOND, alertAfter: '1m' });
    const rush = (lasting: number): Effect => ({ type: 'set-condition', condition: cause, holds: true, lasting });
    const throttle: Effect = { type: 'set-limits', node: 'rabbit@mq1', limits: { diskWriteTime: 400 } };
    const fault = (lasting: number): Effect => (cause === 'slow-disk' ? throttle : rush(lasting));
    const capped: Effect = {
      type: 'set-policy',
      name: 'keep-latest',
      pattern: `^${unread}$`,
      definition: { 'max-length': stored },
    };
    const alarm = (shows: RegExp): Clue => ({
      step: 'confirm',
      leads: [
        { at: 'terminal', line: 'rabbitmq-diagnostics alarms', shows },
        { at: 'broker-log', shows },
        { at: 'dashboard', page: 'overview' },
      ],
    });
    const inQueues = (columns: string, telling: string): Clue => ({
      step: 'confirm',
      leads: [listing(`rabbitmqctl list_queues name ${columns}`, telling), { at: 'dashboard', page: 'queues' }],
    });

    const confirming: Record<typeof cause, Record<string, Clue>> = {
      'disk-alarm': {
        'low-disk': alarm(/disk space alarm|disk resource limit alarm/i),
        hoard: inQueues('consumers messages message_bytes', 'message_bytes|consumers'),
      },
      'memory-alarm': {
        'low-memory': alarm(/memory alarm|memory resource limit alarm/i),
        held: inQueues(
          'messages_unacknowledged message_bytes_unacknowledged',
          'messages_unacknowledged|message_bytes_unacknowledged',
        ),
      },
      'slow-disk': {
        unconfirmed: {
          step: 'confirm',
          leads: [
            listing('rabbitmqctl list_channels name messages_unconfirmed', 'messages_unconfirmed'),
            { at: 'dashboard', page: 'channels' },
          ],
        },
        saturated: { step: 'confirm', leads: [{ at: 'terminal', line: 'iostat -x', shows: /w_await/ }] },
      },
    };
    const betterAlerts = {
      'disk-alarm': {
        name: 'UnreadQueueGrowing',
        expr: 'delta(rabbitmq_queue_messages_bytes[2m]) > 0 and rabbitmq_queue_consumers == 0',
        for: '1m',
      },
      'memory-alarm': {
        name: 'MemoryNearLimit',
        expr: 'rabbitmq_process_resident_memory_bytes / rabbitmq_resident_memory_limit_bytes > 0.8',
        for: '30s',
      },
      'slow-disk': {
        name: 'ConfirmsWaiting',
        expr: 'sum(avg_over_time(rabbitmq_channel_messages_unconfirmed[1m])) > 2',
        for: '15s',
      },
    };

    return {
      ...shop.monitoring,
      values: { queue, unread },
      config: {
        totalMemory: 2 ** 29,
        memoryWatermark: { relative: 0.4 },
        diskFreeLimit: { absolute: 1000 * MB },
        diskSpace: stored * SNAPSHOT.blank + (cause === 'disk-alarm' ? 2_000 : 9_000) * MB,
        diskWriteTime: 1,
      },
      machine: { files: { '/etc/rabbitmq/rabbitmq.conf': CONF } },
      setup: [
        ...(cause === 'disk-alarm' ? [] : [capped]),
        { type: 'declare-queue', queue: unread },
        { type: 'store-messages', queue: unread, messages: Array(stored).fill(SNAPSHOT) },
      ],
      exchanges: { catalogue: { type: 'fanout' }, returns: { type: 'fanout' } },
      queues: {
        [queue]: { arguments: { 'x-queue-type': 'quorum' } },
        [VIEWS]: {},
        [SCANS]: {},
        'catalogue.search': {},
        [unread]: {},
      },
      bindings: [
        { exchange: 'catalogue', key: '', queue: 'catalogue.search' },
        { exchange: 'catalogue', key: '', queue: unread },
        { exchange: 'returns', key: '', queue: SCANS },
      ],
      actors: {
        warehouse: { kind: 'consumer', queue, prefetch: 10, work: 80, restartAfter: 2 * SECOND },
        analytics: { kind: 'consumer', queue: VIEWS, prefetch: 0, work: 0, noAck: true },
        search: { kind: 'consumer', queue: 'catalogue.search', prefetch: 0, work: 0, noAck: true },
        exporter: {
          kind: 'publisher',
          exchange: 'catalogue',
          key: '',
          every: () => (is('disk-alarm') ? 400 : 10 * SECOND),
          message: () => SNAPSHOT,
        },
        scanner: {
          kind: 'publisher',
          exchange: 'returns',
          key: '',
          every: () => (is('memory-alarm') ? 1_500 : 40 * SECOND),
          message: (nth) => ({ messageId: `scan-${nth}`, body: '', blank: 0.5 * MB }),
        },
      },
      services: { web: shop.web, site, ocr: endpoint({ read: 'read' }, { latency: 15 * SECOND }) },
      fleet: {
        checkout: {
          files: ['checkout.ts', 'services.d.ts'],
          side: 'producer',
          calls: ['web'],
          replicas: 1,
          env: { QUEUE: queue, TIMEOUT_MS: 2_500 },
        },
        tracker: { files: ['tracker.ts', 'services.d.ts'], side: 'producer', calls: ['site'], replicas: 1 },
        reader: { files: ['reader.ts', 'services.d.ts'], side: 'consumer', calls: ['ocr'], replicas: 1 },
      },
      changes: {
        'less-patience': { service: 'checkout', env: { TIMEOUT_MS: 2_000 } },
        'log-wording': {
          service: 'reader',
          edits: [['reader.ts', 'read ${messageId}`', '${messageId} has been read`']],
        },
        'more-patience': { service: 'checkout', env: { TIMEOUT_MS: 60_000 } },
        'answer-first': {
          service: 'checkout',
          edits: [['checkout.ts', 'await publish(order);', 'publish(order).catch(() => {});']],
        },
        transient: { service: 'tracker', edits: [['tracker.ts', 'persistent: true', 'persistent: false']] },
        batch: {
          service: 'tracker',
          edits: [['tracker.ts', 'for (const page of pages) send([page]);', 'send(pages);']],
        },
        prefetch: {
          service: 'reader',
          edits: [['reader.ts', 'createChannel();\n', 'createChannel();\nawait ch.prefetch(2);\n']],
        },
      },
      deploys: [
        { at: -dice.between(2, 6) * DAY, change: 'log-wording' },
        { at: -dice.between(1, 3) * HOUR, change: 'less-patience' },
      ],
      patches: ['more-patience', 'answer-first', 'transient', 'batch', 'prefetch'],
      schedule: [{ at: dice.between(150, 210) * SECOND, effect: fault(cause === 'disk-alarm' ? MINUTE : DAY) }],
      work: { accepted: { effect: 'placed' }, done: { ackedFrom: [queue] }, within: 2 * MINUTE },
      betterAlert: betterAlerts[cause],
      clues: {
        timeouts: { step: 'observe', leads: [{ at: 'logs', service: 'checkout', shows: /confirm timed out/ }] },
        states: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'connections' },
            listing('rabbitmqctl list_connections peer_host state', 'state'),
          ],
        },
        ...confirming[cause],
      },
      recurrence: { schedule: [{ at: 0, effect: fault(DAY) }], lasts: LASTS },
      tests: [
        stillOpen(60),
        shop.customersServed({ grace: MINUTE, spare: 0 }),
        roomLeft,
        othersServed,
        noneLost(),
        noneOverdue(),
      ],
    };
  },
});
