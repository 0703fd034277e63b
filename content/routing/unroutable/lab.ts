import {
  defineLab,
  happens,
  invariant,
  type Outcome,
  opened,
  passesCheck,
  remarks,
  type Scenario,
  type ServiceSpec,
} from '../../../src/authoring/index.ts';

const returned = (run: Outcome) => run.first('arrived', ({ cargo }) => cargo.kind === 'return');
const caught = (run: Outcome) => run.first('enqueued', ({ queue }) => queue === 'unrouted');
const confirms = (run: Outcome) => run.all('arrived', ({ cargo }) => cargo.kind === 'confirm');
const dropped = (run: Outcome) => run.all('unroutable', (event) => !event.returned);

const TO_COURIER = { exchange: 'parcels', queue: 'courier', key: 'uk' };

const WITH_ALTERNATE = {
  exchanges: {
    parcels: { type: 'direct', arguments: { 'alternate-exchange': 'strays' } },
    strays: { type: 'fanout' },
  },
  queues: { courier: {}, unrouted: {} },
  bindings: [TO_COURIER, { exchange: 'strays', queue: 'unrouted', key: '' }],
};

export const nets = defineLab({
  exchanges: { parcels: { type: 'direct' } },
  queues: { courier: {} },
  bindings: [TO_COURIER],
  actors: {},
  controls: { mandatory: { options: ['off', 'on'] }, alternate: { options: ['none', 'strays'] } },
  vary: ({ mandatory, alternate }) => ({
    ...(alternate === 'strays' && WITH_ALTERNATE),
    actors: { packing: { kind: 'program', file: 'packing.ts', side: 'producer', env: { MANDATORY: mandatory } } },
  }),
  latency: 20,
  duration: 10_000,
  remarks: remarks(['silent', 'returned', 'caught'], (run) => {
    const values = { confirmed: confirms(run).length, dropped: dropped(run).length };
    if (values.dropped > 0) return { code: 'silent', tone: 'bad', values };
    if (returned(run)) return { code: 'returned', tone: 'good' };
    return caught(run) && { code: 'caught', tone: 'good' };
  }),
  goals: {
    read: opened((run) =>
      confirms(run).filter(({ messages }) => dropped(run).some(({ message }) => messages.includes(message))),
    ),
    back: happens(returned),
    keep: happens(caught),
    both: happens((run) => (run.settings.alternate === 'strays' ? returned(run) : undefined)),
  },
});

/** Each order's country, and the countries that the courier serves. */
const DAYS = {
  today: {
    orders: { 'A-1001': 'uk', 'A-1002': 'no', 'A-1003': 'de', 'A-1004': 'uk' },
    served: ['uk', 'de'],
  },
  tomorrow: {
    orders: { 'B-2001': 'de', 'B-2002': 'fr', 'B-2003': 'no', 'B-2004': 'uk', 'B-2005': 'de', 'B-2006': 'ie' },
    served: ['uk', 'ie', 'no'],
  },
};

const dayOf = (name: unknown) => DAYS[name as keyof typeof DAYS];

const database = (orders: Record<string, string>): ServiceSpec => ({
  latency: 20,
  counts: 'sent',
  start: () => ({
    unsent: () => ({ result: Object.entries(orders).map(([id, country]) => ({ id, country })) }),
    markSent: (id) => ({ effect: { kind: 'sent', subject: String(id) } }),
    markStuck: (id) => ({ effect: { kind: 'stuck', subject: String(id) } }),
  }),
});

function warehouse(day: string): Partial<Scenario> {
  const { orders, served } = dayOf(day);
  return {
    bindings: served.map((key) => ({ ...TO_COURIER, key })),
    services: { db: database(orders) },
  };
}

const accountedFor = invariant(
  [
    'not-published',
    'repeated',
    'both',
    'unmarked',
    'return-missed',
    'falsely-sent',
    'falsely-stuck',
    'unconfirmed',
    'rebound',
  ],
  (run) => {
    const { orders } = dayOf(run.settings.day);
    const change = run.trace.events.slice(run.trace.setup).find(({ type }) => type === 'bound' || type === 'unbound');
    if (change) return { code: 'rebound' };

    for (const [order, country] of Object.entries(orders)) {
      const [publish, again] = run.all('published', ({ message }) => run.message(message).body.includes(order));
      const message = publish?.message ?? 0;
      const found = { message: publish?.message, values: { order, country } };
      if (publish?.exchange !== 'parcels' || publish.key !== country) return { code: 'not-published', ...found };
      if (again) return { code: 'repeated', ...found };

      const [[sent], [stuck]] = [run.effects('sent', order), run.effects('stuck', order)];
      const queued = run.first('enqueued', (event) => event.message === message && event.queue === 'courier');
      if (sent && stuck) return { code: 'both', ...found };
      if (!sent && !stuck) return { code: 'unmarked', ...found };
      const sentBack = run.first('unroutable', (event) => event.message === message)?.returned;
      if (sent && !queued) return { code: sentBack ? 'return-missed' : 'falsely-sent', ...found };
      if (stuck && queued) return { code: 'falsely-stuck', ...found };
      if (sent && !confirms(run).some(({ messages, t }) => messages.includes(message) && t <= sent.t)) {
        return { code: 'unconfirmed', ...found };
      }
    }
    return undefined;
  },
);

export const account = defineLab({
  exchanges: { parcels: { type: 'direct' } },
  queues: { courier: {} },
  actors: { dispatch: { kind: 'program', file: 'dispatch.ts', side: 'producer', calls: ['db'] } },
  controls: { day: { options: Object.keys(DAYS), hidden: true } },
  vary: ({ day }) => warehouse(day),
  latency: 20,
  duration: 60_000,
  edit: ['dispatch.ts'],
  show: ['services.d.ts'],
  goals: { back: happens(returned), account: passesCheck() },
  check: { invariants: [accountedFor], cases: [{ settings: { day: 'tomorrow' } }] },
});
