import {
  brokerRestarted,
  defineLab,
  disconnected,
  drained,
  endpoint,
  happens,
  invariant,
  killed,
  type Outcome,
  passesCheck,
  remarks,
  type TraceEvent,
} from '../../../src/authoring/index.ts';

const SECOND = 1_000;
const MINUTE = 60 * SECOND;

const faultsIn = (run: Outcome) => run.all('struck');
const by = (name: string) => (event: { actor?: string }) => event.actor === name;

/** The first time after `fault` that the picker wrote this on itself. */
const became = (run: Outcome, title: string, fault: TraceEvent | undefined) =>
  fault && run.first('titled', (event) => event.title === title && event.t >= fault.t);
const subscribedAfter = (run: Outcome, fault: TraceEvent | undefined) =>
  fault && run.first('consumer-started', ({ t }) => t > fault.t);
const lostLink = (run: Outcome) =>
  faultsIn(run).find(({ effect }) => effect.type === 'cut' || effect.type === 'restart-broker');

function silenceNoticed(run: Outcome) {
  const cut = faultsIn(run).find(({ effect }) => effect.type === 'cut' && effect.silent);
  const at = became(run, 'disconnected', cut);
  return cut && at && { at, seconds: Math.round((at.t - cut.t) / SECOND) };
}

export const recovery = defineLab({
  queues: { stock: {} },
  actors: {},
  controls: { subscribe: { options: ['once', 'setup'] }, heartbeat: { options: ['60', '5'] } },
  vary: ({ subscribe, heartbeat }) => ({
    actors: {
      checkout: {
        kind: 'publisher',
        exchange: '',
        key: 'stock',
        startAt: 100,
        every: 20 * SECOND,
        count: 10,
        message: (nth) => ({ body: `A-${1000 + nth}` }),
        restartAfter: 2 * SECOND,
      },
      picker: {
        kind: 'program',
        file: 'picker.ts',
        side: 'consumer',
        env: { SUBSCRIBE: subscribe, HEARTBEAT: heartbeat },
        restartAfter: 2 * SECOND,
      },
    },
  }),
  duration: 4 * MINUTE,
  actions: {
    cut: { type: 'cut', actor: 'picker' },
    silence: { type: 'cut', actor: 'picker', silent: true },
    delete: { type: 'delete-queue', queue: 'stock' },
  },
  remarks: remarks(['noticed', 'cancelled', 'deaf', 'resumed'], (run) => {
    const fault = faultsIn(run).at(-1);
    const silence = silenceNoticed(run);
    if (fault?.effect.type === 'delete-queue' && run.first('consumer-stopped', ({ t }) => t === fault.t))
      return { code: 'cancelled', tone: 'bad', at: fault };
    if (silence && fault?.effect.type === 'cut' && fault.effect.silent) {
      return { code: 'noticed', values: { seconds: silence.seconds }, at: silence.at };
    }
    const back = became(run, 'connected', fault);
    if (!back || fault?.effect.type === 'kill') return undefined;
    return subscribedAfter(run, fault)
      ? { code: 'resumed', tone: 'good', at: back }
      : { code: 'deaf', tone: 'bad', at: back };
  }),
  goals: {
    deaf: happens((run) => (subscribedAfter(run, lostLink(run)) ? undefined : became(run, 'connected', lostLink(run)))),
    resume: happens((run) => (run.settings.subscribe === 'setup' ? subscribedAfter(run, lostLink(run)) : undefined)),
    notice: happens((run) => {
      const silence = silenceNoticed(run);
      return silence && silence.seconds <= 20 ? silence.at : undefined;
    }),
    cancel: happens((run) => (run.settings.subscribe === 'setup' ? run.first('queue-deleted') : undefined)),
  },
});

/** When each order is placed. The last one finds out whether the wrapper still works well after a fault. */
const ORDERS = { 'A-1001': 200, 'A-1002': 201, 'A-1003': 20 * SECOND };
const ordersOf = (count: unknown) => Object.entries(ORDERS).slice(0, Number(count));
const PROCESSES = ['checkout', 'picker'];
const RESUBSCRIBE_WITHIN = 10 * SECOND;
/** Long enough for the broker's answer to reach a client. */
const SETTLED = 10;
const MOST_LINES = 200;

const stillUp = invariant(['died'], (run) => {
  // Checkout may end once its orders are out, if it has no connection to keep it running.
  const ended = run.first(
    'process-ended',
    ({ actor, cause }) =>
      cause.kind === 'crashed' || (cause.kind === 'exited' && (cause.code !== 0 || actor === 'picker')),
  );
  return ended && { code: 'died', values: { actor: ended.actor } };
});

/** No wrapper can save what is deleted with its queue. With two faults, the other process may be halfway through declaring. */
function doomed(run: Outcome, message: number) {
  if (run.first('discarded', (event) => event.message === message && event.cause === 'queue-deleted')) return true;
  const dropped = run.first('unroutable', (event) => event.message === message);
  if (!dropped) return false;
  return faultsIn(run).length > 1 || run.all('queue-deleted').some(({ t }) => dropped.t - t < RESUBSCRIBE_WITHIN);
}

const everyOrderReserved = invariant(['unsent', 'unbound', 'transient', 'unhandled', 'stranded', 'late'], (run) => {
  for (const [order, placed] of ordersOf(run.settings.orders)) {
    const copies = run.all('published', ({ message }) => run.message(message).body.includes(order));
    if (copies.some(({ message }) => doomed(run, message))) continue;
    const message = copies.at(-1)?.message ?? run.messageAbout(order);
    const [reserved] = run.effects('reserved', order);
    if (reserved) {
      const seconds = Math.round((reserved.t - placed) / SECOND);
      if (seconds > 60 * Math.max(1, faultsIn(run).length))
        return { code: 'late', message, values: { order, seconds } };
      continue;
    }
    const itself = (event: { message: number }) => event.message === message;
    const found = { message, values: { order } };
    if (run.first('unroutable', itself)) return { code: 'unbound', ...found };
    if (!run.first('enqueued', itself)) return { code: 'unsent', ...found };
    if (run.first('discarded', itself)) return { code: 'transient', ...found };
    const { ready, unacked } = run.left('stock');
    return { code: [...ready, ...unacked].some(itself) ? 'stranded' : 'unhandled', ...found };
  }
  return undefined;
});

const oneConnectionEach = invariant(['extra-connections'], (run) => {
  for (const actor of PROCESSES) {
    const closed = faultsIn(run).length > 0 ? run.all('connection-closed', by(actor)).length : 0;
    const count = run.all('connection-opened', by(actor)).length - closed;
    if (count > 1) return { code: 'extra-connections', values: { actor } };
  }
  return undefined;
});

const failuresLogged = invariant(['frantic', 'unlogged-loss', 'unlogged-error', 'unlogged-cancel'], (run) => {
  const count = run.all('logged').length;
  if (count > MOST_LINES) return { code: 'frantic', values: { count } };
  // A second fault can swallow the news of the first.
  const [fault, second] = faultsIn(run);
  if (!fault || second || fault.effect.type === 'kill') return undefined;
  for (const actor of PROCESSES) {
    // A recovering connection takes no listeners until it has first been made.
    const working = run.first('published', by(actor)) ?? run.first('consumer-started', by(actor));
    if (!working || working.t + SETTLED > fault.t) continue;
    const lines = run.all('logged', (event) => event.actor === actor && event.t >= fault.t).map(({ text }) => text);
    const values = { actor };
    const lost = run.first('connection-closed', (event) => event.actor === actor && event.cause.kind !== 'by-client');
    const refused = run.first('channel-closed', (event) => event.actor === actor && event.cause.kind === 'error');
    const cancelled = run.first('consumer-stopped', (event) => event.actor === actor);
    if (lost && lines.length === 0) return { code: 'unlogged-loss', values };
    if (!lost && refused && !lines.some((text) => /404|NOT.FOUND/.test(text)))
      return { code: 'unlogged-error', values };
    if (cancelled && lines.length === 0) return { code: 'unlogged-cancel', values };
  }
  return undefined;
});

const program = { kind: 'program', file: 'bus.ts', restartAfter: SECOND } as const;
const deleteExchange = { type: 'delete-exchange', exchange: 'orders' } as const;

export const wrapper = defineLab({
  actors: {},
  controls: { orders: { hidden: true, min: 1, max: 3, initial: 3 } },
  vary: ({ orders }) => ({
    actors: {
      checkout: { ...program, side: 'producer', env: { ORDERS: JSON.stringify(Object.fromEntries(ordersOf(orders))) } },
      picker: { ...program, side: 'consumer' },
    },
  }),
  services: { db: endpoint({ reserve: 'reserved' }, { latency: 100 }) },
  latency: 2,
  duration: 4 * MINUTE,
  edit: ['bus.ts'],
  show: ['shop.ts', 'services.d.ts'],
  actions: { restart: { type: 'restart-broker' }, delete: deleteExchange },
  goals: {
    restart: happens((run) => {
      const back = run.first('node-started', ({ t }) => t > 0);
      const sameProcess = back && !run.first('process-ended', by('picker'));
      return sameProcess ? subscribedAfter(run, back) : undefined;
    }),
    survive: passesCheck(),
  },
  check: {
    faults: [
      ...PROCESSES.map((actor) => disconnected(actor)),
      ...PROCESSES.flatMap((actor) => [brokerRestarted(actor), disconnected(actor, { silent: true })]),
      { actor: 'checkout', effect: deleteExchange },
      { actor: 'picker', effect: { type: 'delete-queue', queue: 'stock' } },
      killed('picker'),
    ],
    small: { orders: 1 },
    invariants: [stillUp, everyOrderReserved, drained('stock'), oneConnectionEach, failuresLogged],
  },
});
