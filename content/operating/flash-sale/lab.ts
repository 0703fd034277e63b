import {
  type ActorSpec,
  brokerRestarted,
  defineLab,
  depth,
  disconnected,
  endpoint,
  happens,
  killed,
  type Outcome,
  opened,
  passesCheck,
  remarks,
  total,
} from '../../../src/authoring/index.ts';
import { allAnswered, answers, DEADLINE, ITEMS, isRequests, OPENING, RULES, refusals, soldOut } from './rules.ts';
import { stock } from './stock.ts';

const BUYERS = 100_000;

/** 10,000 a second, which the web servers hand over every 10 ms. */
const buyers = (count: number, startAt: number): ActorSpec => ({
  kind: 'publisher',
  exchange: 'sale',
  key: 'buy',
  confirms: true,
  startAt,
  count,
  every: (_, nth) => (nth % 100 === 0 ? 10 : 0),
  message: (nth) => ({ body: `{"buyer":"B-${nth}"}`, messageId: `B-${nth}` }),
  restartAfter: 500,
});

const common = {
  exchanges: { sale: { type: 'x-consistent-hash', arguments: { 'hash-property': 'message_id' } } },
  actors: {},
  duration: DEADLINE + 1_000,
  charts: {
    sold: { unit: 'count', lines: { sold: total((run) => run.effects('sold')) } },
    buyers: { unit: 'count', lines: { waiting: depth(isRequests), refused: total(refusals) } },
  },
} as const;

const large = { messages: 2 * BUYERS, effects: ['sold', 'shipped'], playsIn: 20_000 };

const lastSale = (run: Outcome) => (soldOut.check(run) ? undefined : run.effects('sold').at(-1));
const lastAnswer = (run: Outcome) => (lastSale(run) && !allAnswered.check(run) ? answers(run).at(-1) : undefined);

export const door = defineLab({
  ...common,
  large,
  controls: {
    shards: { options: ['1', '2', '4'] },
    overflow: { options: ['unlimited', 'drop-head', 'reject-publish'] },
    limit: { min: 50, max: 1_000, step: 50, initial: 1_000 },
  },
  vary({ shards, overflow, limit }) {
    const names = Array.from({ length: Number(shards) }, (_, shard) => `buy.${shard}`);
    const bound = overflow === 'unlimited' ? {} : { 'x-max-length': limit, 'x-overflow': overflow };
    return {
      queues: Object.fromEntries(names.map((name) => [name, { arguments: bound }])),
      bindings: names.map((queue) => ({ exchange: 'sale', queue, key: '1' })),
      actors: {
        buyers: buyers(BUYERS, OPENING),
        seller: { kind: 'program', file: 'seller.ts', side: 'consumer', env: { SHARDS: shards }, restartAfter: 500 },
      },
      services: { stock: stock(ITEMS, names.length) },
    };
  },
  remarks: remarks(['unsold', 'dropped', 'waiting', 'ignored', 'done'], (run) => {
    const last = lastAnswer(run);
    if (last) return { code: 'done', tone: 'good', values: { seconds: Math.ceil(last.t / 1_000) }, at: last.event };
    const wrong = soldOut.check(run) ?? allAnswered.check(run);
    return wrong && { ...wrong, code: wrong.code as 'unsold', tone: 'bad' };
  }),
  goals: {
    sell: happens(lastSale),
    answer: happens((run) => lastAnswer(run)?.event),
    // The run keeps the story that is being read, so any buyer who was turned away will do.
    story: opened((run) => run.trace.events.filter(({ type }) => type === 'refused')),
  },
});

export const sale = defineLab({
  ...common,
  queues: { orders: {} },
  controls: { size: { options: ['full', 'rehearsal'] } },
  vary({ size }) {
    const full = size === 'full';
    const SHARDS = full ? 4 : 1;
    return {
      actors: {
        buyers: full ? buyers(BUYERS, OPENING) : buyers(2, 8_000),
        worker: {
          kind: 'program',
          file: 'worker.ts',
          side: 'consumer',
          calls: ['stock'],
          env: { SHARDS },
          restartAfter: 500,
        },
        shipping: {
          kind: 'program',
          file: 'shipping.ts',
          side: 'consumer',
          calls: [],
          startAt: 14_000,
          restartAfter: 500,
        },
      },
      services: {
        stock: stock(full ? ITEMS : 1, SHARDS),
        warehouse: endpoint({ ship: 'shipped' }, { latency: 0, hidden: true }),
      },
      ...(full && {
        large,
        schedule: [
          { at: 4_000, effect: { type: 'kill', actor: 'worker' } },
          { at: 7_000, effect: { type: 'restart-broker', crash: true } },
        ],
      }),
    };
  },
  edit: ['worker.ts'],
  show: ['services.d.ts'],
  goals: { sell: passesCheck() },
  check: {
    faults: [killed('worker'), disconnected('worker'), brokerRestarted('worker', { crash: true })],
    small: { size: 'rehearsal' },
    sample: 2,
    invariants: RULES,
  },
});
