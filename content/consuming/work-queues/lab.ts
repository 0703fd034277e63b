import {
  type ActorSpec,
  defineLab,
  drained,
  endpoint,
  happens,
  invariant,
  nothingLost,
  nothingTwice,
  type Outcome,
  passesCheck,
  remarks,
} from '../../../src/authoring/index.ts';

const orderId = (nth: number) => `A-${1000 + nth}`;
const seconds = (ms: number) => (ms / 1_000).toFixed(1);

const INVOICES = 10;
const PAGE_TIME = 200;

const lastInvoice = (run: Outcome) => run.all('acked')[INVOICES - 1];
const ackedBy = (run: Outcome, worker: string) => run.all('acked', ({ actor }) => actor === worker);

export const deal = defineLab({
  queues: { invoices: {} },
  actors: {},
  controls: { help: { options: ['none', 'third'] }, prefetch: { options: ['unlimited', 'one'] } },
  vary({ help, prefetch }) {
    const worker: ActorSpec = {
      kind: 'consumer',
      queue: 'invoices',
      prefetch: prefetch === 'one' ? 1 : 0,
      work: ({ body }) => JSON.parse(body).pages * PAGE_TIME,
      restartAfter: 1_000,
    };
    return {
      actors: {
        checkout: {
          kind: 'publisher',
          exchange: '',
          key: 'invoices',
          startAt: 20,
          every: 20,
          count: INVOICES,
          message: (nth) => ({ body: JSON.stringify({ orderId: orderId(nth), pages: nth % 2 ? 5 : 1 }) }),
        },
        'pdf-1': worker,
        'pdf-2': worker,
        ...(help === 'third' && { 'pdf-3': { ...worker, startAt: 500 } }),
      },
    };
  },
  duration: 10_000,
  remarks: remarks(['finished'], (run) => {
    const last = lastInvoice(run);
    if (!last) return undefined;
    const workers = Object.keys(run.trace.actors).filter((name) => name !== 'checkout');
    const shares = workers.map((worker) => `${worker} × ${ackedBy(run, worker).length}`).join(', ');
    return { code: 'finished', values: { seconds: seconds(last.t), shares }, at: last };
  }),
  goals: {
    idle: happens((run) =>
      run.settings.help === 'third' && ackedBy(run, 'pdf-3').length === 0 ? lastInvoice(run) : undefined,
    ),
    share: happens((run) => ackedBy(run, 'pdf-3')[0]),
  },
});

const LABELS = Array.from({ length: 12 }, (_, index) => orderId(index + 1));
const DEADLINE = 3_500;
const PRINTER_OF: Record<string, string> = { 'desk-1': 'laser', 'desk-2': 'inkjet' };
/** Milliseconds a label. The check tries each, so that favouring one desk is no answer. */
const PACES = {
  usual: { laser: 200, inkjet: 1_000 },
  swapped: { laser: 1_000, inkjet: 200 },
  level: { laser: 450, inkjet: 450 },
};

const desk = (printer: string): ActorSpec => ({
  kind: 'program',
  file: 'desk.ts',
  side: 'consumer',
  env: { PRINTER: printer },
  calls: [printer],
  restartAfter: 600,
});

const printer = (latency: number) => endpoint({ print: 'printed' }, { latency, capacity: 1 });

const ownPrinter = invariant(['wrong-printer'], (run) => {
  const stray = run.first('served', ({ actor, service }) => PRINTER_OF[actor] !== service);
  return stray && { code: 'wrong-printer', values: { desk: stray.actor, printer: stray.service } };
});

const heldUntilPrinted = invariant(['auto-acked', 'acked-early'], (run) => {
  const forgotten = run.first('delivered', ({ noAck }) => noAck);
  if (forgotten) return { code: 'auto-acked', message: forgotten.message };
  const early = run.first('acked', ({ message, t }) => {
    const [printed] = run.effects('printed', run.message(message).subject);
    return printed !== undefined && printed.t > t;
  });
  return early && { code: 'acked-early', message: early.message };
});

const printedInTime = invariant(['late'], (run) => {
  const printed = run.effects('printed').at(-1);
  if (!printed || printed.t <= DEADLINE) return undefined;
  const count = run.effects('printed').filter(({ service }) => service === printed.service).length;
  const pace = PACES[run.settings.pace as keyof typeof PACES][printed.service as 'laser' | 'inkjet'];
  const values = { seconds: seconds(printed.t), printer: printed.service, count, pace };
  return { code: 'late', message: printed.message, values };
});

export const labels = defineLab({
  queues: { labels: {} },
  actors: {
    shipping: {
      kind: 'publisher',
      exchange: '',
      key: 'labels',
      startAt: 30,
      every: 10,
      count: LABELS.length,
      message: (nth) => ({ body: JSON.stringify({ orderId: orderId(nth) }), subject: orderId(nth) }),
    },
    ...Object.fromEntries(Object.entries(PRINTER_OF).map(([name, printer]) => [name, desk(printer)])),
  },
  controls: { pace: { options: Object.keys(PACES), hidden: true } },
  vary({ pace }) {
    const { laser, inkjet } = PACES[pace as keyof typeof PACES];
    return { services: { laser: printer(laser), inkjet: printer(inkjet) } };
  },
  duration: 20_000,
  edit: ['desk.ts'],
  show: ['printer.ts', 'services.d.ts'],
  goals: {
    wait: happens((run) => run.when('labels', ({ ready, unacked }) => ready.length >= 3 && unacked.length > 0)),
    fair: passesCheck(),
  },
  check: {
    cases: [{ settings: { pace: 'swapped' } }, { settings: { pace: 'level' } }],
    invariants: [
      drained('labels'),
      nothingLost('printed', LABELS),
      nothingTwice('printed', LABELS),
      ownPrinter,
      heldUntilPrinted,
      printedInTime,
    ],
  },
});
