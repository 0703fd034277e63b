// Long and crowded runs. Each stands in for the first lab of operating/flash-sale.
import { type ActorSpec, defineLab, depth, endpoint, type Scenario, total } from '../src/authoring/index.ts';

const MINUTE = 60_000;
const LARGE = { large: { messages: 1_100_000, playsIn: 20_000 } };

const shop = (every: (now: number, nth: number) => number, count?: number, key = 'buy.0'): ActorSpec => ({
  kind: 'publisher',
  exchange: '',
  key,
  every,
  ...(count && { count }),
  message: (nth) => ({ body: `{"buyer":"B-${nth}","basket":"${'x'.repeat(70)}"}`, messageId: `B-${nth}` }),
});

const background = (work: number): ActorSpec => ({ kind: 'consumer', queue: 'buy.0', prefetch: 10, work });

const program: ActorSpec = { kind: 'program', file: 'seller.ts', side: 'consumer', env: { SHARDS: 1 } };

const labOf = (duration: number, actors: Scenario['actors'], more: Partial<Scenario> = LARGE) =>
  defineLab({
    queues: { 'buy.0': {} },
    actors,
    services: { stock: endpoint({ take: 'sold' }, { latency: 40 }) },
    duration,
    ...more,
    charts: {
      sold: { unit: 'count', lines: { sold: total((run) => run.tally({ type: 'acked' })) } },
      buyers: { unit: 'count', lines: { waiting: depth('buy.0') } },
    },
    goals: {},
  });

export const backlog = labOf(MINUTE, { shop: shop(() => 0, 1_000_000), seller: program });
export const backgroundHour = labOf(60 * MINUTE, { shop: shop(() => 20), seller: background(15) });
export const programHour = labOf(60 * MINUTE, { shop: shop(() => 200), seller: program });
export const tenMinutes = labOf(10 * MINUTE, { shop: shop((_, nth) => (nth % 50 ? 0 : 100)), seller: background(3) });

// These keep every event, and come close to the most that such a run may have.
export const tenMinutesKept = labOf(10 * MINUTE, { shop: shop(() => 65), seller: background(50) }, {});
export const halfHourKept = labOf(30 * MINUTE, { shop: shop(() => 200), seller: background(150) }, {});

/** Twelve lines of 16.7 messages a second, each 1.3 s on the way in and again on the way out: 520 in flight. */
const lines = Array.from({ length: 12 }, (_, nth) => `buy.${nth}`);
export const inFlight = labOf(
  20_000,
  Object.fromEntries(
    lines.flatMap((queue, nth) => [
      [`shop-${nth}`, shop(() => 60, undefined, queue)],
      [`seller-${nth}`, { kind: 'consumer', queue, prefetch: 100, work: 10 }],
    ]),
  ),
  { queues: Object.fromEntries(lines.map((queue) => [queue, {}])), latency: 1_300 },
);
