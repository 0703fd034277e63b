import {
  type ActorSpec,
  defineLab,
  disconnected,
  drained,
  endpoint,
  happens,
  invariant,
  killed,
  nothingLost,
  nothingTwice,
  type Outcome,
  opened,
  passesCheck,
  serviceBroken,
  type TraceEvent,
} from '../../../src/authoring/index.ts';
import { cache, ledger, tracking } from './services.ts';

const WORKERS = ['worker-a', 'worker-b'];
const KILLS_AND_CUTS = WORKERS.flatMap((worker) => [killed(worker), disconnected(worker)]);
const COMMON = { duration: 2 * 60_000, show: ['services.d.ts', 'subscribe.ts'] };

const workers = (file: string): Record<string, ActorSpec> =>
  Object.fromEntries(WORKERS.map((name) => [name, { kind: 'program', file, side: 'consumer', restartAfter: 600 }]));

const publisher = (
  queue: string,
  bodies: { orderId: string }[],
  every: number | ((now: number, nth: number) => number),
): ActorSpec => ({
  kind: 'publisher',
  exchange: '',
  key: queue,
  startAt: 50,
  every,
  count: bodies.length,
  message: (nth) => ({ body: JSON.stringify(bodies[nth - 1]), subject: bodies[nth - 1]?.orderId ?? '' }),
  restartAfter: 600,
});

// Two orders share a customer and an amount, so neither is any use as a key.
const PURCHASES = [
  { orderId: 'A-1001', customer: 'C-7', points: 20 },
  { orderId: 'A-1002', customer: 'C-9', points: 45 },
  { orderId: 'A-1003', customer: 'C-7', points: 20 },
];
const purchased = (run: Outcome) => PURCHASES.slice(0, Number(run.settings.orders)).map(({ orderId }) => orderId);

const creditedAsAsked = invariant(['wrong-credit'], (run) => {
  const wrong = run
    .effects('credited')
    .find(({ effect }) => !PURCHASES.some((due) => due.orderId === effect.subject && due.points === effect.points));
  return wrong && { code: 'wrong-credit', values: { subject: wrong.effect.subject, points: wrong.effect.points } };
});

export const points = defineLab({
  ...COMMON,
  queues: { points: {} },
  actors: {},
  controls: { orders: { hidden: true, min: 1, max: PURCHASES.length, initial: PURCHASES.length } },
  vary: ({ orders }) => ({
    actors: { checkout: publisher('points', PURCHASES.slice(0, orders), 250), ...workers('points.ts') },
  }),
  services: { ledger: ledger({ latency: 100 }) },
  edit: ['points.ts'],
  goals: {
    both: happens((run) => {
      const cut = run.first('struck', ({ effect }) => effect.type === 'cut');
      if (!cut) return undefined;
      // A delivery that was still on its way is redelivered too, but only one worker ever sees it.
      const begun = run
        .all('arrived', ({ cargo, t }) => cargo.kind === 'deliver' && t <= cut.t)
        .flatMap(({ messages }) => messages);
      return run.first(
        'delivered',
        ({ t, redelivered, message }) => redelivered && t >= cut.t && begun.includes(message),
      );
    }),
    once: passesCheck(),
  },
  check: {
    faults: [...KILLS_AND_CUTS, ...WORKERS.map((worker) => serviceBroken(worker, 'ledger', 'failing', 500))],
    small: { orders: 2 },
    invariants: [
      drained('points'),
      creditedAsAsked,
      nothingLost('credited', purchased),
      nothingTwice('credited', purchased),
    ],
  },
});

const PARCELS = ['A-1001', 'A-1002'];
const SEND_TIME = { usual: 400, worst: 4_100 };
/** How long after the provider's answer a worker may take to write down that it has sent. */
const TIME_TO_RECORD = 100;

/** Whether a text's sender was killed before it could record it: the one repeat that no program can prevent. */
function diedSending(run: Outcome, text: TraceEvent & { actor: string }): boolean {
  // A call has its effect halfway between its start and its answer.
  const half = Number(run.settings.sendTime) / 2;
  const during = (t: number) => t >= text.t - half && t <= text.t + half + TIME_TO_RECORD;
  return run
    .all('process-ended')
    .some(({ actor, cause, t }) => actor === text.actor && cause.kind === 'killed' && during(t));
}

const noNeedlessText = invariant(['doubled'], (run) => {
  const subject = PARCELS.find((parcel) =>
    run
      .effects('texted', parcel)
      .slice(0, -1)
      .some((text) => !diedSending(run, text)),
  );
  return subject === undefined
    ? undefined
    : { code: 'doubled', message: run.messageAbout(subject), values: { subject } };
});

export const texts = defineLab({
  ...COMMON,
  queues: { texts: {} },
  actors: {},
  controls: {
    sendTime: { hidden: true, min: SEND_TIME.usual, max: SEND_TIME.worst, initial: SEND_TIME.usual },
    parcels: { hidden: true, min: 1, max: PARCELS.length, initial: PARCELS.length },
    repeats: { hidden: true, min: 0, max: 1, initial: 0 },
  },
  vary: ({ sendTime, parcels, repeats }) => {
    const bodies = [...PARCELS.slice(0, parcels), ...PARCELS.slice(0, repeats)].map((orderId) => ({ orderId }));
    const pause = (_: number, nth: number) => (nth < parcels || !repeats ? 600 : 90_000);
    return {
      actors: { shipping: publisher('texts', bodies, pause), ...workers('texts.ts') },
      services: { cache: cache({ latency: 10 }), sms: endpoint({ send: 'texted' }, { latency: sendTime }) },
    };
  },
  edit: ['texts.ts'],
  goals: {
    never: passesCheck(),
    gap: happens(
      (run) =>
        PARCELS.map((parcel) => run.effects('texted', parcel)).find(
          ([first, second]) => first && second && diedSending(run, first),
        )?.[1],
    ),
  },
  check: {
    faults: KILLS_AND_CUTS,
    small: { parcels: 1 },
    cases: [{ settings: { sendTime: SEND_TIME.worst }, sample: 100 }, { settings: { repeats: 1 } }],
    invariants: [
      drained('texts'),
      nothingLost('texted', (run) => PARCELS.slice(0, Number(run.settings.parcels))),
      noNeedlessText,
    ],
  },
});

const STATUSES = ['paid', 'packed', 'shipped', 'delivered'];

const onlyForwards = invariant(['went-back', 'stale'], (run) => {
  let shown = -1;
  for (const { effect } of run.effects('updated', 'A-1001')) {
    const place = STATUSES.indexOf(String(effect.status));
    if (place >= 0 && place < shown) {
      return { code: 'went-back', message: place + 1, values: { from: STATUSES[shown], to: effect.status } };
    }
    shown = place;
  }
  const last = Number(run.settings.updates);
  return shown === last - 1 ? undefined : { code: 'stale', message: last, values: { status: STATUSES[last - 1] } };
});

export const status = defineLab({
  ...COMMON,
  queues: { status: {} },
  actors: {},
  controls: { updates: { hidden: true, min: 1, max: STATUSES.length, initial: 3 } },
  vary: ({ updates }) => {
    const bodies = STATUSES.slice(0, updates).map((status, nth) => ({ orderId: 'A-1001', status, version: nth + 1 }));
    return { actors: { orders: publisher('status', bodies, 300), ...workers('status.ts') } };
  },
  services: {
    // One write is held up, as by a busy network, so that the next overtakes it.
    tracking: tracking({
      latency: (_load, _operation, args) => (JSON.stringify(args).includes('packed') ? 1_200 : 100),
    }),
  },
  edit: ['status.ts'],
  goals: {
    forwards: passesCheck(),
    refused: opened((run) => run.effects('not-updated')),
  },
  check: {
    faults: [...KILLS_AND_CUTS, ...WORKERS.map((worker) => serviceBroken(worker, 'tracking', 'slow', 50))],
    small: { updates: 2 },
    cases: [{ settings: { updates: 4 }, sample: 20 }],
    invariants: [drained('status'), onlyForwards],
  },
});
