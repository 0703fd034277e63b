import {
  type Change,
  type Clue,
  DAY,
  defineDrill,
  drillTest,
  listing,
  MINUTE,
  noneLost,
  noneOverdue,
  SECOND,
  stillOpen,
  storefront,
  type Values,
} from '../../../src/authoring/drills.ts';
import type { Effect, ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'stock.ts';
const CHANNEL_MAX = 8;
const STOCK_QUEUES = ['stock.levels', 'stock.reorders'];
const ANNOUNCE = 'async function announce(sku: string, left: number) {\n';
const OPEN_CHANNEL = 'const ch = await openChannel();\n';
const QUOTE_AND_SEND = `  const price = await supplier.quote(sku);
  await send(ch, 'stock.reorders', { sku, price });
  await conn.close();
`;
const closingAtLast = (what: string): string => `  try {
    const price = await supplier.quote(sku);
    await send(ch, 'stock.reorders', { sku, price });
  } finally {
    await ${what}.close();
  }
`;

/** While `loadingSeason`, most changes are to products that are not yet on sale. */
function erp(loadingSeason: () => boolean): ServiceSpec {
  let changes = 0;
  return {
    latency: (_load, operation) => (operation === 'nextChange' ? 3_000 : 10),
    start: ({ random }) => ({
      nextChange() {
        const left = ++changes % 4 === 0 ? 0 : 1 + Math.floor(random() * 80);
        return { result: { sku: `SKU-${1000 + Math.floor(random() * 9000)}`, left } };
      },
      isOnSale: () => ({ result: !loadingSeason() || changes % 7 === 1 }),
    }),
  };
}

const supplier = (down: () => boolean): ServiceSpec => ({
  latency: 60,
  start: () => ({ quote: () => (down() ? { error: 'the supplier answered 502' } : { result: 1250 }) }),
});

/** A higher limit only puts the refusals off, so the test looks at what each machine is left holding. */
const nothingPilesUp = drillTest(['piling-up'], ({ statistics }) => {
  const open = statistics.at(-1)?.connections ?? [];
  for (const { peer_host: host } of open) {
    const own = open.filter(({ peer_host }) => peer_host === host);
    const channels = own.reduce((sum, connection) => sum + connection.channels, 0);
    if (own.length > 3 || channels > 2 * CHANNEL_MAX)
      return { code: 'piling-up', values: { host, count: own.length, channels } };
  }
  return undefined;
});

const stockFlows = drillTest(['stock-stopped'], ({ query }) => {
  const [sent = 0] = query('increase(rabbitmq_queue_messages_acked_total{queue="stock.levels"}[2m])');
  return sent > 0 ? undefined : { code: 'stock-stopped' };
});

// Both leaks are in the code whatever the cause, and both end at the same limit: the channels tell them apart.
export default defineDrill({
  causes: ['connection-leak', 'channel-leak'],
  build({ cause, dice, is }) {
    const service = dice.pick(['stock-sync', 'inventory', 'erp-bridge']);
    const queue = dice.pick(['orders.new', 'orders.placed', 'shop.orders']);
    const limit = dice.pick([10, 12]);
    const shop = storefront(dice, { every: 6 * SECOND, alertAfter: '1m' });
    const trouble: Effect = { type: 'set-condition', condition: cause, holds: true };
    const edit = (file: string, find: string, replace: string): Change => ({
      service: file === FILE ? service : 'checkout',
      edits: [[file, find, replace]],
    });
    const channelsOnEach: Clue = {
      step: 'confirm',
      leads: [
        listing('rabbitmqctl list_connections peer_host channels channel_max', 'channels'),
        listing('rabbitmqctl list_channels'),
        { at: 'dashboard', page: 'channels' },
      ],
    };
    const source = { at: 'source', service } as const;
    const confirming: Record<typeof cause, Record<string, Clue>> = {
      'connection-leak': {
        'one-each': channelsOnEach,
        thrown: { step: 'confirm', leads: [{ at: 'logs', service, shows: /supplier answered/ }, source] },
      },
      'channel-leak': { 'all-full': channelsOnEach, skipped: { step: 'confirm', leads: [source] } },
    };

    return {
      ...shop.monitoring,
      values: { service, queue, limit, channelMax: CHANNEL_MAX },
      config: { channelMax: CHANNEL_MAX },
      machine: { files: { '/etc/rabbitmq/rabbitmq.conf': `channel_max = ${CHANNEL_MAX}\n` } },
      setup: [{ type: 'update-vhost', vhost: '/', limits: { 'max-connections': limit } }],
      queues: Object.fromEntries([queue, ...STOCK_QUEUES].map((name) => [name, {}])),
      actors: {
        warehouse: { kind: 'consumer', queue, prefetch: 10, work: 80 },
        search: { kind: 'consumer', queue: 'stock.levels', prefetch: 10, work: 20 },
        purchasing: { kind: 'consumer', queue: 'stock.reorders', prefetch: 10, work: 20 },
      },
      services: { web: shop.web, erp: erp(() => is('channel-leak')), supplier: supplier(() => is('connection-leak')) },
      fleet: {
        checkout: {
          files: ['checkout.ts', 'services.d.ts'],
          side: 'producer',
          calls: ['web'],
          replicas: 1,
          env: { QUEUE: queue } as Values,
        },
        [service]: {
          files: [FILE, 'services.d.ts'],
          side: 'producer',
          calls: ['erp', 'supplier'],
          replicas: 1,
          env: { HEARTBEAT: 120 },
        },
      },
      changes: {
        'log-wording': edit('checkout.ts', '${order.id}: ${error}', '${order.id} failed: ${error}'),
        'usual-heartbeat': { service, env: { HEARTBEAT: 60 } },
        'try-again': edit(
          'checkout.ts',
          'const conn = await connect();',
          'const conn = await connect().catch(() =>\n    sleep(500).then(connect),\n  );',
        ),
        'short-heartbeat': { service, env: { HEARTBEAT: 10 } },
        'tidy-announce': edit(FILE, 'left });\n    await ch.close();\n  }\n', 'left });\n  }\n  await ch.close();\n'),
        'one-channel': edit(FILE, `${ANNOUNCE}  ${OPEN_CHANNEL}`, `${OPEN_CHANNEL}\n${ANNOUNCE}`),
        'tidy-reorder': edit(FILE, QUOTE_AND_SEND, closingAtLast('conn')),
        'reorder-channel': edit(FILE, QUOTE_AND_SEND, `${closingAtLast('ch')}  await conn.close();\n`),
        'quote-again': edit(
          FILE,
          'supplier.quote(sku)',
          'supplier\n    .quote(sku)\n    .catch(() => supplier.quote(sku))',
        ),
        'one-connection': {
          service: 'checkout',
          edits: [
            [
              'checkout.ts',
              '  const conn = await connect();\n  try {\n    const ch = await conn.createConfirmChannel();\n',
              '  const ch = await conn.createConfirmChannel();\n  try {\n',
            ],
            ['checkout.ts', 'await conn.close()', 'await ch.close()'],
            ['checkout.ts', 'async function publish', 'const conn = await connect();\n\nasync function publish'],
          ],
        },
      },
      deploys: [
        { at: -dice.between(3, 9) * DAY, change: 'usual-heartbeat' },
        { at: -dice.between(15, 50) * MINUTE, change: 'log-wording' },
      ],
      patches: [
        'one-connection',
        'try-again',
        'reorder-channel',
        'short-heartbeat',
        'one-channel',
        'tidy-announce',
        'quote-again',
        'tidy-reorder',
      ],
      schedule: [{ at: dice.between(120, 160) * SECOND, effect: trouble }],
      work: { accepted: { effect: 'placed' }, done: { ackedFrom: [queue] }, within: 2 * MINUTE },
      betterAlert: { name: 'ConnectionsNearLimit', expr: `rabbitmq_connections > ${limit} * 0.6`, for: '30s' },
      clues: {
        refused: {
          step: 'observe',
          leads: [{ at: 'broker-log', shows: /connection limit \(\d+\) is reached/ }],
        },
        holder: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'connections' },
            listing('rabbitmqctl list_connections', 'peer_host|name|client_properties'),
          ],
        },
        ...confirming[cause],
      },
      recurrence: { schedule: [{ at: 0, effect: trouble }], lasts: 6 * MINUTE },
      tests: [
        stillOpen(20),
        shop.customersServed({ grace: 10 * SECOND, spare: 0 }),
        nothingPilesUp,
        stockFlows,
        noneLost(),
        noneOverdue(),
      ],
    };
  },
});
