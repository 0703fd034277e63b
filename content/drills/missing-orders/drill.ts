import {
  changing,
  DAY,
  defineDrill,
  drillTest,
  listing,
  MINUTE,
  noneDoubled,
  noneLost,
  noneOverdue,
  noneParked,
  SECOND,
  stillOpen,
} from '../../../src/authoring/drills.ts';
import type { ServiceSpec } from '../../../src/authoring/index.ts';

const FILE = 'checkout.ts';
const service = 'checkout';
const REVIEW = 'orders.review';
const SERVED = ['uk', 'eu'];
const ORDER_EVERY = 2 * SECOND;
const PERSISTENT = '    persistent: true,\n';
const CHANNEL = 'createConfirmChannel();\n';
const ON_RETURN = `
ch.on('return', ({ content, properties }) => {
  ch.sendToQueue('${REVIEW}', content, properties);
});
`;
const RETRY = `  try {
    await ch.waitForConfirms();
  } catch {
    return announce(order);
  }
`;

const storefront = (next: () => { id: string }): ServiceSpec => ({
  // With no time on the way, a deploy cannot catch an order between the storefront and checkout.
  latency: 0,
  counts: 'placed',
  start({ now }) {
    let due = 0;
    return {
      nextOrder() {
        if (now() < due) return { result: null };
        due = now() + ORDER_EVERY;
        const order = next();
        return { effect: { kind: 'placed', subject: order.id }, result: order };
      },
    };
  },
});

// The deploys and the source are the same whatever the cause: only the zones that the carrier gives differ.
export default defineDrill({
  causes: ['key-case', 'key-depth'],
  build({ cause, dice, is }) {
    const [exchange, queue] = dice.pick([
      ['shop.events', 'warehouse.orders'],
      ['sales', 'orders.to-pick'],
      ['orders', 'fulfilment'],
    ]);
    let number = dice.between(20_000, 80_000);
    const deployed = dice.between(170, 230) * SECOND;
    const strays = new Set<string | undefined>();
    const nextOrder = () => {
      const id = `A-${++number}`;
      const region = is('new-country') && number % 10 === 0 ? 'ch' : dice.pick(SERVED);
      if (!SERVED.includes(region)) strays.add(id);
      const zone = cause === 'key-case' ? region.toUpperCase() : `${region}.${dice.pick(['north', 'south', 'west'])}`;
      return { id, region, zone, speed: dice.pick(['standard', 'standard', 'express']) };
    };
    const edit = changing(service, FILE);
    const recent = (counter: string): string => `increase(${counter}[2m])`;

    // Mending today's key leaves the next one that matches nothing to vanish in the same way.
    const straysKept = drillTest(['unguarded'], ({ pieces }) => {
      const [first, ...more] = pieces.filter(({ subject, state }) => strays.has(subject) && state === 'lost');
      return first && { code: 'unguarded', values: { subject: first.subject, count: more.length + 1 } };
    });
    const ofServed = (test: ReturnType<typeof noneLost>): typeof test => ({
      ...test,
      check: (run) => test.check({ ...run, eachPiece: run.pieces.filter(({ subject }) => !strays.has(subject)) }),
    });

    return {
      values: { exchange, queue, review: REVIEW },
      exchanges: { [exchange]: { type: 'topic' }, review: { type: 'fanout' } },
      queues: { [queue]: {}, [REVIEW]: {} },
      bindings: [
        ...SERVED.map((region) => ({ exchange, key: `order.${region}.*`, queue })),
        { exchange: 'review', key: '', queue: REVIEW },
      ],
      actors: {
        warehouse: {
          kind: 'consumer',
          queue,
          prefetch: 10,
          work: 300,
          settle: ({ messageId }) => (strays.has(messageId) ? 'reject' : 'ack'),
        },
      },
      services: { storefront: storefront(nextOrder) },
      fleet: {
        [service]: {
          files: [FILE, 'services.d.ts'],
          side: 'producer',
          calls: ['storefront'],
          replicas: 1,
          env: { EXCHANGE: exchange },
        },
      },
      changes: {
        'content-type': edit('order.id,\n', "order.id,\n    contentType: 'application/json',\n"),
        zones: edit('order.region', 'order.zone'),
        expiry: edit(PERSISTENT, `${PERSISTENT}    expiration: 86_400_000,\n`),
        'no-expiry': edit('    expiration: 86_400_000,\n', ''),
        retry: edit('  await ch.waitForConfirms();\n', RETRY),
        'lower-case': edit('order.zone', 'order.zone.toLowerCase()'),
        'first-part': edit("'order', area,", "'order', area.split('.')[0],"),
        direct: edit('ch.publish(String(EXCHANGE), key,', `ch.sendToQueue('${queue}',`),
        returns: {
          service,
          edits: [
            [FILE, CHANNEL, CHANNEL + ON_RETURN],
            [FILE, 'body, {\n', 'body, {\n    mandatory: true,\n'],
          ],
        },
      },
      deploys: [
        { at: -dice.between(2, 6) * DAY, change: 'content-type' },
        { at: deployed, change: 'zones' },
        { at: deployed + dice.between(15, 25) * SECOND, change: 'expiry' },
      ],
      patches: ['no-expiry', 'retry', 'first-part', 'direct', 'returns', 'lower-case'],
      work: { accepted: { effect: 'placed' }, done: { ackedFrom: [queue] }, within: MINUTE, parking: [REVIEW] },
      alert: {
        name: 'OrdersUnaccountedFor',
        expr: `${recent('work_accepted_total')} - ${recent('work_done_total')} > 25`,
        for: '1m',
      },
      betterAlert: {
        name: 'MessagesUnroutable',
        expr: 'increase(rabbitmq_global_messages_unroutable_dropped_total[1m]) > 0',
        for: '15s',
      },
      graphs: {
        totals: { unit: 'count', lines: { placed: 'work_accepted_total', taken: 'work_done_total' } },
        backlog: { unit: 'count', lines: { ready: `rabbitmq_queue_messages_ready{queue="${queue}"}` } },
      },
      clues: {
        starved: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'queues' },
            listing('rabbitmqctl list_queues name messages consumers', 'messages|messages_ready', 'consumers'),
          ],
        },
        dropped: {
          step: 'observe',
          leads: [
            { at: 'dashboard', page: 'channels' },
            { at: 'dashboard', page: 'overview' },
            {
              at: 'terminal',
              line: 'curl -s localhost:15692/metrics | grep unroutable',
              shows: /unroutable_dropped_total\S* [1-9]|"drop_unroutable": ?[1-9]/,
            },
          ],
        },
        bindings: {
          step: 'confirm',
          leads: [{ at: 'terminal', line: 'rabbitmqctl list_bindings', shows: /order\.uk\.\*/ }],
        },
        key: { step: 'confirm', leads: [{ at: 'source', service }, { at: 'deploys' }] },
        zones: { step: 'confirm', leads: [{ at: 'logs', service, shows: /"zone"/ }] },
      },
      recurrence: {
        schedule: [{ at: 0, effect: { type: 'set-condition', condition: 'new-country', holds: true } }],
        lasts: 4 * MINUTE,
      },
      tests: [stillOpen(60), ...[noneLost(), noneParked(), noneOverdue()].map(ofServed), noneDoubled(), straysKept],
    };
  },
});
