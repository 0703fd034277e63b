import { describe, expect, test } from 'vitest';
import { withCode, withSettings } from '../../src/playground/code.ts';
import { add, remove, withNodes } from '../../src/playground/edits.ts';
import { exampleSketch } from '../../src/playground/example.ts';
import { freshThing } from '../../src/playground/fresh.ts';
import { runningPart } from '../../src/playground/reach.ts';
import { dress } from '../../src/playground/scenery.ts';
import { blankSketch, DECLARED } from '../../src/playground/sketch.ts';
import { graphOf } from '../../src/stage/graph.ts';
import { changed, run } from './running.ts';

const shop = { ...exampleSketch('shop'), duration: 4_900 };
const coded = (sketch, name) =>
  withCode(
    sketch,
    sketch.actors.find((actor) => actor.name === name),
  );
const traffic = ({ trace }) => trace.events.slice(trace.setup);
const drawn = (trace) => graphOf(trace).nodes.map(({ id }) => id);

test.each([
  ['producer', 'queue', 'consumer'],
  ['consumer', 'producer', 'queue'],
  ['queue', 'consumer', 'producer'],
])('messages flow after adding a %s, a %s and a %s', async (...kinds) => {
  const sketch = kinds.reduce((each, kind) => add(each, freshThing(each, kind)), blankSketch(''));
  expect((await run(sketch)).all('acked')).toHaveLength(20);
});

test('a blank sketch runs', async () => {
  expect((await run(blankSketch(''))).trace.events).toEqual([]);
});

test('the seed decides a run with chance in it', async () => {
  const uneven = changed(shop, 'checkout', { uneven: true });
  const times = async (seed) => (await run({ ...uneven, seed })).all('published').map(({ t }) => t);
  const first = await times(7);
  expect(await times(7)).toEqual(first);
  expect(await times(8)).not.toEqual(first);
});

test('a run goes on without what the broker refuses, and says why', async () => {
  const sketch = add(shop, {
    section: 'queues',
    item: { ...DECLARED, name: 'bad', arguments: { 'x-max-length': -1 } },
  });
  const outcome = await run(sketch);
  expect(dress(outcome.trace, sketch).refusals).toEqual([
    "invalid arg 'x-max-length' for queue 'bad' in vhost '/': {value_negative,-1}",
  ]);
  expect(traffic(outcome)).toEqual(traffic(await run(shop)));
});

test('a high rate makes a large run, which is not stopped', async () => {
  const { trace } = await run(changed(shop, 'checkout', { every: 0.25 }));
  expect(trace.stopped).toBeUndefined();
  expect(trace.large.published).toBeGreaterThan(19_000);
});

test('on three nodes, clients move to another when theirs is killed', async () => {
  const kill = { at: 1_000, effect: { type: 'stop-node', node: 'rabbit@mq1', crash: true } };
  const outcome = await run({ ...withNodes(shop, 3), duration: 15_000, history: [{ intervention: kill, pin: 0 }] });
  expect(outcome.all('acked', ({ t, queue }) => t > 5_000 && queue === 'shipping').length).toBeGreaterThan(0);
});

describe('an actor replaced with code', () => {
  const fates = (outcome) =>
    ['published', 'delivered', 'acked', 'requeued', 'discarded'].map((type) => outcome.all(type).length);
  const few = { ...changed(shop, 'checkout', { count: 6 }), duration: 30_000 };

  test.each([
    {},
    { noAck: true },
    { consumers: 2, prefetch: 3, arguments: { 'x-priority': 2 } },
    { settle: { fate: 'requeue', nth: 3 } },
    { settle: { fate: 'reject', nth: 1 } },
    { settle: { fate: 'never', nth: 2 }, prefetch: 2 },
  ])('consumes as its settings did: %j', async (settings) => {
    const sketch = changed(few, 'mailer', settings);
    expect(fates(await run(coded(sketch, 'mailer')))).toEqual(fates(await run(sketch)));
  });

  test('publishes the same messages, whatever their text holds', async () => {
    const text = `'"\`\\ \${process.exit(1)} */ \u2028 </script> 订单`;
    const message = {
      body: `${text}\n{n}`,
      messageId: 'm-{n}',
      priority: 3,
      expiration: '9000',
      persistent: false,
      headers: { [text]: text, n: 1 },
    };
    const inVhost = (item) => ({ ...item, vhost: "a/b '" });
    const base = changed(few, 'checkout', { keys: [text, 'order.paid'], message, confirms: true });
    const moved = Object.fromEntries(
      ['exchanges', 'queues', 'bindings', 'actors'].map((list) => [list, base[list].map(inVhost)]),
    );
    const sketch = { ...base, ...moved, vhosts: [{ name: "a/b '" }] };
    const { messages } = (await run(sketch)).trace;
    expect(messages).toHaveLength(6);
    expect((await run(coded(sketch, 'checkout'))).trace.messages).toEqual(messages);
  });

  test('goes back to its settings, and takes its file with it when it goes', () => {
    const sketch = coded(shop, 'mailer');
    const program = sketch.actors.at(-1);
    expect(Object.keys(sketch.files)).toEqual(['mailer.ts']);
    expect(withSettings(sketch, program, program.was)).toEqual(shop);
    expect(remove(sketch, { section: 'actors', item: program }).files).toEqual({});
  });
});

describe('a sketch too large to draw', () => {
  const spare = Array.from({ length: 1_200 }, (_, nth) => `spare-${nth}`);
  const exchange = (name, type = 'direct') => ({ ...DECLARED, name, type, internal: false });
  const bound = (source, destination, key) => ({ vhost: '/', source, destination, to: 'queue', key, arguments: {} });
  const policy = { vhost: '/', name: 'dlx', pattern: '^emails$', priority: 0, applyTo: 'queues', operator: false };
  const large = {
    ...shop,
    duration: 12_000,
    exchanges: [exchange('elsewhere'), exchange('dead', 'fanout'), ...shop.exchanges],
    queues: [...[...spare, 'parked'].map((name) => ({ ...DECLARED, name })), ...shop.queues],
    bindings: [...spare.map((name) => bound('elsewhere', name, name)), bound('dead', 'parked', ''), ...shop.bindings],
    policies: [{ ...policy, definition: { 'dead-letter-exchange': 'dead' } }],
    focus: { vhost: '/', kind: 'queue', name: 'spare-7' },
  };

  test('runs as it would whole, dead letters by policy included', async () => {
    const part = runningPart(large);
    const outcome = await run(part);
    expect(part.queues.map(({ name }) => name)).toEqual(['spare-7', 'parked', 'shipping', 'emails']);
    expect(outcome.level('parked').ready).toBeGreaterThan(0);
    expect(traffic(outcome)).toEqual(traffic(await run(large)));
  });

  test('keeps what a command names', () => {
    const purge = { at: 0, effect: { type: 'purge-queue', queue: 'spare-1' } };
    const { queues } = runningPart({ ...large, history: [{ intervention: purge, pin: 0 }] });
    expect(queues.map(({ name }) => name).slice(0, 2)).toEqual(['spare-1', 'spare-7']);
  });

  test('has the queue whose name a program computes', async () => {
    const sketch = coded(large, 'checkout');
    const code = sketch.files['checkout.ts'].replace("publish('orders', key", "publish('else' + 'where', 'spare-' + n");
    const outcome = await run(runningPart({ ...sketch, files: { 'checkout.ts': code } }));
    expect(outcome.level('spare-3').ready).toBe(1);
  });

  test('draws the focus and what messages touch', async () => {
    const { trace } = dress((await run(large)).trace, large);
    expect(
      drawn(trace)
        .filter((id) => id.startsWith('queue:'))
        .sort(),
    ).toEqual(['queue:emails', 'queue:parked', 'queue:shipping', 'queue:spare-7']);
  });
});

test('the stage shows one vhost, though another has the same names', async () => {
  const queues = ['emails', 'other'].map((name) => ({ ...DECLARED, vhost: 'eu', name }));
  const sketch = { ...shop, vhosts: [{ name: 'eu' }], queues: [...shop.queues, ...queues], focus: { vhost: 'eu' } };
  expect(drawn(dress((await run(runningPart(sketch))).trace, sketch).trace)).toEqual(['queue:emails', 'queue:other']);
});
