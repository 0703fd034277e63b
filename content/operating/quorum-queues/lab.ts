import {
  type ActorSpec,
  defineLab,
  happens,
  invariant,
  nodeKilled,
  type Outcome,
  passesCheck,
  remarks,
  type TraceEvent,
} from '../../../src/authoring/index.ts';

const THREE = ['rabbit@mq1', 'rabbit@mq2', 'rabbit@mq3'] as const;
const FIVE = [...THREE, 'rabbit@mq4', 'rabbit@mq5'] as const;

const checkout = (hosts: string): ActorSpec => ({
  kind: 'program',
  file: 'checkout.ts',
  side: 'producer',
  env: { HOSTS: hosts, EVERY: 1_500 },
  restartAfter: 1_000,
});

const answers = (run: Outcome, kind: 'confirm' | 'refusal') => run.all('arrived', ({ cargo }) => cargo.kind === kind);

/** The nodes that are stopped when an event happens. */
function downAt({ trace }: Outcome, moment: TraceEvent): string[] {
  const down = new Set<string>();
  for (const event of trace.events.slice(0, trace.events.indexOf(moment))) {
    if (event.type === 'node-stopped') down.add(event.node);
    if (event.type === 'node-started') down.delete(event.node);
  }
  return [...down];
}

const tally = remarks(['tally'], (run) => {
  const orders = (events: { messages: number[] }[]) =>
    new Set(events.flatMap(({ messages }) => messages.map((message) => run.message(message).body))).size;
  const sent = orders(run.all('sent', ({ cargo }) => cargo.kind === 'publish'));
  return {
    code: 'tally',
    values: { sent, confirmed: orders(answers(run, 'confirm')), nacked: orders(answers(run, 'refusal')) },
  };
});

export const leader = defineLab({
  nodes: THREE,
  actors: {
    checkout: checkout('mq3 mq2 mq1'),
    worker: {
      kind: 'consumer',
      queue: 'payments',
      prefetch: 1,
      work: 200,
      nodes: [THREE[1], THREE[2], THREE[0]],
      restartAfter: 1_000,
    },
  },
  controls: { type: { options: ['classic', 'quorum'] } },
  vary: ({ type }) => ({ queues: { payments: { arguments: { 'x-queue-type': type } } } }),
  duration: 8_500,
  remarks: tally,
  goals: {
    classic: happens((run) => answers(run, 'refusal')[0]),
    elect: happens((run) => run.first('raft-committed', ({ term, messages }) => term > 1 && messages.length > 0)),
    rejoin: happens((run) =>
      run
        .all('node-started')
        .map((start) => run.first('raft-appended', ({ node, t }) => node === start.node && t >= start.t))
        .find(Boolean),
    ),
  },
});

/** The queue's members when an event happens. The terminal can change them. */
const membersAt = (run: Outcome, { t }: TraceEvent) =>
  (run.all('raft-members', (change) => change.t <= t).at(-1) ?? run.first('queue-declared'))?.members ?? [];

/** The stop that left the queue with no majority. */
const stall = (run: Outcome) =>
  run.first('node-stopped', (stop) => {
    const down = [...downAt(run, stop), stop.node];
    const members = membersAt(run, stop);
    return members.filter((member) => !down.includes(member)).length <= members.length / 2;
  });

export const majority = defineLab({
  nodes: FIVE,
  actors: { checkout: checkout('mq5 mq4 mq3 mq2 mq1') },
  controls: { members: { min: 3, max: 5, initial: 3 } },
  vary: ({ members }) => ({
    queues: { payments: { arguments: { 'x-queue-type': 'quorum', 'x-quorum-initial-group-size': members } } },
  }),
  duration: 11_500,
  terminal: {},
  remarks: tally,
  goals: {
    stall: happens((run) => {
      const stop = stall(run);
      return stop && downAt(run, stop).length === 1 ? run.first('published', ({ t }) => t > stop.t) : undefined;
    }),
    resume: happens((run) =>
      answers(run, 'confirm').find(({ t }) =>
        run.first('node-started', (start) => start.t < t && start.t > (stall(run)?.t ?? t)),
      ),
    ),
    survive: happens((run) =>
      run.first(
        'raft-committed',
        (commit) =>
          commit.messages.length > 0 &&
          downAt(run, commit).filter((node) => membersAt(run, commit).includes(node)).length >= 2,
      ),
    ),
  },
});

const ORDERS = ['A-1001', 'A-1002', 'A-1003'];
const DOWNTIME = 30_000;
const DEADLINE = 10_000;

const arrivalsOf = (run: Outcome, order: string) =>
  run.all('enqueued', ({ queue, message }) => queue === 'payments' && run.message(message).body === order);

const allKept = invariant(['lost-with-node', 'never-queued'], (run) => {
  const kept = run.left('payments').ready.map(({ message }) => run.message(message).body);
  const subject = ORDERS.find((order) => !kept.includes(order));
  if (subject === undefined) return undefined;
  const [arrival] = arrivalsOf(run, subject);
  return {
    code: arrival ? 'lost-with-node' : 'never-queued',
    message: arrival?.message ?? run.messageAbout(subject),
    values: { subject },
  };
});

/** With two nodes down there is no majority, and waiting is all that anyone can do. */
const promptly = invariant(['unavailable', 'late'], (run) => {
  if (run.all('node-stopped').length > 1) return undefined;
  const [down, up] = run.all('queue-availability', ({ queue }) => queue === 'payments');
  if (down && (!up || up.t - down.t > DEADLINE)) return { code: 'unavailable' };
  const subject = ORDERS.find((order) => !arrivalsOf(run, order).some(({ t }) => t <= DEADLINE));
  return subject === undefined ? undefined : { code: 'late', message: run.messageAbout(subject), values: { subject } };
});

export const failover = defineLab({
  nodes: THREE,
  actors: { billing: { kind: 'program', file: 'billing.ts', side: 'producer' } },
  services: { shop: { hidden: true, latency: 0, start: () => ({ placedOrders: () => ({ result: ORDERS }) }) } },
  duration: 150_000,
  edit: ['billing.ts'],
  show: ['services.d.ts'],
  goals: {
    copies: happens((run) => run.first('raft-committed', ({ messages }) => messages.length > 0)),
    safe: passesCheck(),
  },
  check: {
    faults: [{ leaderOf: 'payments' }, ...THREE].map((node) => nodeKilled('billing', node, DOWNTIME)),
    invariants: [allKept, promptly],
  },
});
