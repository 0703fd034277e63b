import { expect, test } from 'vitest';
import { Outcome } from '../../src/grading/outcome.ts';
import { CONNECT, eventsOf, openLab, runProgram, storyOf } from '../support/labs.ts';

const crashLab = await openLab('reliability/crash-mid-ack', 'charge');
const typoLab = await openLab('routing/break-a-routing-key', 'typo');
const kill = { type: 'kill', actor: 'worker' };
const charged = (trace) => eventsOf(trace, 'served').map(({ effect }) => effect.subject);

test('a kill before the next ack doubles the charge, and the story says why', async () => {
  const { trace } = await crashLab.run({}, [{ at: 0, effect: kill, trigger: { actor: 'worker', on: 'ack' } }]);
  expect(eventsOf(trace, 'process-ended')[0].cause.place).toEqual({ file: 'worker.ts', line: 12 });
  expect(storyOf(trace, 1)).toEqual([
    'checkout published it to orders with key charge',
    'orders routed it to payments (bound with charge)',
    'Ready in payments, at the head',
    'Delivered to worker; now Unacked',
    'worker called bank.charge',
    'The bank charged 19.90 for A-1001',
    'worker was killed; its ack was never sent',
    'Back in payments, at the head, because the connection closed with no ack',
    'Delivered to worker #2, marked redelivered; now Unacked',
    'worker #2 called bank.charge',
    'The bank charged 19.90 for A-1001',
    'worker #2 sent its ack',
    'The ack reached the broker, which deleted it from payments',
  ]);
});

test('a call on its way at a kill lands, unless it is lost', async () => {
  const twice = async (effect) =>
    charged((await crashLab.run({}, [{ at: 100, effect }])).trace).filter((id) => id === 'A-1001');
  expect(await twice(kill)).toHaveLength(2);
  expect(await twice({ ...kill, loseCalls: true })).toHaveLength(1);
});

test('an ack already written survives a kill, but not a cut', async () => {
  const at = eventsOf((await crashLab.run()).trace, 'sent').find(({ cargo }) => cargo.kind === 'ack').t + 0.5;
  expect(charged((await crashLab.run({}, [{ at, effect: kill }])).trace)).toHaveLength(4);
  const { trace } = await crashLab.run({}, [{ at, effect: { type: 'cut', actor: 'worker' } }]);
  expect(charged(trace)).toHaveLength(5);
  expect(storyOf(trace, 1)).toContain('The ack was lost on the way, when the connection went');
  expect(eventsOf(trace, 'process-ended')[0].cause.error).toBe('Error: read ECONNRESET');
});

test('after a broker restart the worker comes back, and every order is charged', async () => {
  const { trace } = await crashLab.run({}, [{ at: 400, effect: { type: 'restart-broker' } }]);
  expect(new Set(charged(trace)).size).toBe(4);
  expect(new Outcome(trace).left('payments')).toEqual({ ready: [], unacked: [] });
});

test.each([
  { type: 'delete-queue', queue: 'q' },
  { type: 'purge-queue', queue: 'q' },
  { type: 'declare-exchange', exchange: 'x', kind: 'direct' },
  { type: 'add-user', user: 'shop', password: 'secret' },
])('$type is refused while the broker is down, and done once it is back', async (effect) => {
  const interventions = [
    { at: 100, effect: { type: 'restart-broker' } },
    { at: 200, effect },
    { at: 3_000, effect },
  ];
  const { trace } = await runProgram('', { interventions });
  const [, down, back] = eventsOf(trace, 'struck');
  expect([down.problem, back.problem]).toEqual(['PRECONDITION_FAILED - node_not_running', undefined]);
});

test('a restart keeps persistent messages alone', async () => {
  const code = `${CONNECT} for (const persistent of [false, true]) ch.sendToQueue('q', Buffer.from('m'), { persistent });`;
  const { trace } = await runProgram(code, { interventions: [{ at: 100, effect: { type: 'restart-broker' } }] });
  expect(new Outcome(trace).left('q').ready.map(({ message }) => message)).toEqual([2]);
  expect(storyOf(trace, 1).at(-1)).toBe('Dropped from q: it was not persistent, and the broker restarted');
});

test.each([
  ['order.creatd', 'order.created differs in word 2'],
  ['Order.created', 'order.created differs in word 1, by upper and lower case alone'],
  ['order.created.eu', 'order.created has 2 words, and this key has 3'],
])('the key %s is dropped, and the nearest binding is named', async (key, hint) => {
  const { trace } = await typoLab.run({}, [{ at: 0, effect: { type: 'set-key', actor: 'checkout', key } }]);
  expect(storyOf(trace, 1).at(-1)).toBe(`Dropped: ${key} matched no binding; ${hint}`);
});

test('editing or removing a binding changes where later messages go', async () => {
  const binding = { source: 'orders', destination: 'stock', to: 'queue', key: 'order.created' };
  const keysIn = async (effect) => {
    const run = new Outcome((await typoLab.run({}, [{ at: 1000, effect }])).trace);
    return [
      ...new Set(
        run
          .all('enqueued', ({ queue, t }) => queue === 'stock' && t > 1000)
          .map(({ message }) => run.message(message).key),
      ),
    ];
  };
  expect(await keysIn({ type: 'rebind', binding, key: 'order.shipped' })).toEqual(['order.shipped']);
  expect(await keysIn({ type: 'rebind', binding, key: 'order.created' })).toEqual(['order.created']);
  expect(await keysIn({ type: 'unbind', binding })).toEqual([]);
});

test('confirms, returns, nacks and dead letters are all in a message’s story', async () => {
  const { trace } = await runProgram(`${CONNECT}
    const sure = await conn.createConfirmChannel();
    await sure.assertQueue('work', { deadLetterExchange: '', deadLetterRoutingKey: 'q' });
    sure.sendToQueue('work', Buffer.from('a'));
    sure.sendToQueue('wrok', Buffer.from('b'), { mandatory: true });
    await sure.waitForConfirms();
    ch.nack(await ch.get('work'), false, false);
    ch.on('error', () => {});
    ch.publish('nope', '', Buffer.from('c'));`);
  expect(storyOf(trace, 1).slice(3)).toEqual([
    "app got the broker's confirm",
    'Fetched by app with get; now Unacked',
    'app sent its nack',
    'Dead-lettered from work to the default exchange: the consumer rejected it without requeue',
    'The default exchange routed it to the queue whose name is its key',
    'Ready in q, at the head',
  ]);
  expect(storyOf(trace, 2).slice(1)).toEqual([
    'Sent back: no queue is named wrok; work would have matched',
    'Returned to app, which had published it as mandatory',
    "app got the broker's confirm",
  ]);
  expect(storyOf(trace, 3).at(-1)).toBe(
    "The broker closed the channel of app: 404 NOT_FOUND - no exchange 'nope' in vhost '/'",
  );
});

test('a key too short for a pattern with # is told the least that the pattern needs', async () => {
  const { trace } = await runProgram(
    `${CONNECT} await ch.bindQueue('q', 'amq.topic', 'a.#.*.*'); ch.publish('amq.topic', 'a.b', Buffer.from('m'));`,
  );
  expect(storyOf(trace, 1).at(-1)).toBe(
    'Dropped: a.b matched no binding; a.#.*.* needs at least 3 words, and this key has 2',
  );
});

test('a cut has two workers at one order only if the first had received it', async () => {
  const lab = await openLab('reliability/idempotency', 'points');
  const { t } = eventsOf((await lab.run()).trace, 'delivered')[0];
  const meets = async (at) => (await lab.run({}, [{ at, effect: { type: 'cut', actor: 'worker-a' } }])).chances.length;
  expect([await meets(t + 0.5), await meets(t + 10)]).toEqual([0, 1]);
});
