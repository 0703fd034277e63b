import {
  type ActorSpec,
  defineLab,
  depth,
  happens,
  type Outcome,
  rate,
  remarks,
  type Series,
} from '../../../src/authoring/index.ts';

const order = (nth: number) => ({ body: JSON.stringify({ orderId: `A-${1000 + nth}` }) });
const shop = { kind: 'publisher', exchange: '', message: order, restartAfter: 2_000 } as const;

const BATCH = 60;

export const states = defineLab({
  queues: { labels: {} },
  actors: {},
  controls: { consumers: { min: 1, max: 4, initial: 2 }, prefetch: { min: 1, max: 30, initial: 3 } },
  vary: ({ consumers, prefetch }) => ({
    actors: {
      shop: { ...shop, key: 'labels', every: 5, count: BATCH },
      printer: {
        kind: 'consumer',
        queue: 'labels',
        consumers,
        prefetch,
        work: 1_000,
        startAt: 2_000,
        restartAfter: 3_000,
      },
    },
  }),
  latency: 0.25,
  duration: 20_000,
  playsIn: 10_000,
  charts: {
    held: { unit: 'count', lines: { ready: depth('labels'), unacked: depth('labels', 'unacked') } },
    acks: { unit: 'perSecond', lines: { acks: rate((run) => run.all('acked')) } },
  },
  goals: {
    twelve: happens((run) =>
      Number(run.settings.consumers) * Number(run.settings.prefetch) === 12
        ? run.when('labels', ({ unacked }) => unacked.length === 12)
        : undefined,
    ),
    hide: happens((run) => run.when('labels', ({ ready, unacked }) => ready.length === 0 && unacked.length === BATCH)),
    back: happens((run) => run.first('requeued')),
  },
});

const DIAGNOSES = ['healthy', 'draining', 'slow', 'stuck', 'gone', 'hoarding'] as const;
const CONSUMERS = 3;
const PREFETCH = 5;
const HOUR = 3_600_000;

interface Patient {
  diagnosis: (typeof DIAGNOSES)[number];
  /** How many messages are there before the charts begin. */
  backlog?: number;
  worker(queue: string): ActorSpec;
}

const working =
  (work: (now: number) => number, prefetch = PREFETCH): Patient['worker'] =>
  (queue) => ({
    kind: 'consumer',
    queue,
    consumers: CONSUMERS,
    prefetch,
    work: (_, now) => work(now),
    restartAfter: 2_000,
  });

const PATIENTS: Record<string, Patient> = {
  stock: { diagnosis: 'slow', worker: working(() => 500) },
  email: { diagnosis: 'draining', backlog: 600, worker: working(() => 150) },
  refunds: { diagnosis: 'stuck', worker: working((now) => (now < 10_000 ? 200 : HOUR)) },
  search: { diagnosis: 'hoarding', worker: working(() => 500, 0) },
  sms: { diagnosis: 'healthy', worker: working(() => 250) },
  invoices: {
    diagnosis: 'gone',
    worker: (QUEUE) => ({
      kind: 'program',
      file: 'forsaken.ts',
      side: 'consumer',
      env: { QUEUE, CONSUMERS, PREFETCH, WORK: 200 },
      restartAfter: 2_000,
    }),
  },
};

const patient = (queue: unknown) => PATIENTS[String(queue)] as Patient;
const diagnosed = ({ settings }: Outcome): boolean => patient(settings.queue).diagnosis === settings.diagnosis;

const level =
  (state: 'ready' | 'unacked'): Series =>
  (run) =>
    depth(String(run.settings.queue), state)(run);

const arrivals = (run: Outcome) => run.all('published').slice(patient(run.settings.queue).backlog);

export const rounds = defineLab({
  actors: {},
  controls: {
    queue: { options: Object.keys(PATIENTS) },
    diagnosis: { options: ['open', ...DIAGNOSES], about: 'queue' },
  },
  vary({ queue }) {
    const { backlog = 0, worker } = patient(queue);
    return {
      queues: { [queue]: {} },
      actors: { shop: { ...shop, key: queue, every: (_, nth) => (nth <= backlog ? 0 : 100) }, worker: worker(queue) },
    };
  },
  imports: ['forsaken.ts'],
  latency: 0.25,
  duration: 30_000,
  playsIn: 6_000,
  charts: {
    ready: { unit: 'count', lines: { ready: level('ready') } },
    unacked: { unit: 'count', reference: CONSUMERS * PREFETCH, lines: { unacked: level('unacked') } },
    flow: { unit: 'perSecond', lines: { in: rate(arrivals), acks: rate((run) => run.all('acked')) } },
  },
  remarks: remarks([...DIAGNOSES, ...DIAGNOSES.map((name) => `not-${name}`)], (run) => {
    const { diagnosis, queue } = run.settings;
    // A fault of the learner's own makes it another case.
    if (diagnosis === 'open' || run.first('intervened')) return undefined;
    const said = { values: { queue: String(queue) }, at: run.start };
    return diagnosed(run) ? { code: String(diagnosis), tone: 'good', ...said } : { code: `not-${diagnosis}`, ...said };
  }),
  goals: Object.fromEntries(
    Object.keys(PATIENTS).map((queue) => [
      queue,
      happens((run) => (run.settings.queue === queue && diagnosed(run) ? run.start : undefined)),
    ]),
  ),
});
