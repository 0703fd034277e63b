import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { narrate } from '../../src/lab/narration.ts';
import { rewriteHistory } from '../../src/lab/show.ts';
import { plain } from '../../src/lab/words/sentence.ts';
import { Choreography } from '../../src/stage/choreography.ts';
import { graphOf } from '../../src/stage/graph.ts';
import { FAULTY_LABS, interventionsOn } from '../support/arbitraries.ts';
import { CONNECT, openLab, runProgram } from '../support/labs.ts';
import { diagramOf, overlaps, stageOf, texts } from '../support/stage.ts';

describe.each(FAULTY_LABS)('under any faults in %s', (lesson, name, latest) => {
  test('nothing overlaps, and a moment looks the same however it was reached', async () => {
    const lab = await openLab(lesson, name);
    const fractions = fc.array(fc.nat(100), { minLength: 3, maxLength: 3 });
    const property = fc.asyncProperty(
      interventionsOn((await lab.run()).trace, latest),
      fractions,
      async (interventions, stops) => {
        const { trace } = await lab.run({}, interventions);
        for (const direction of ['across', 'down']) expect(overlaps(diagramOf(trace, direction, 1000))).toEqual([]);

        const { draw, choreography } = stageOf(trace);
        expect(choreography.times).toEqual(choreography.times.toSorted((a, b) => a - b));
        const times = stops.map((stop) => (choreography.duration * stop) / 100);
        const scrubbed = times.map(draw).at(-1).innerHTML;
        expect(scrubbed).not.toMatch(/NaN|undefined/);
        expect(scrubbed.length).toBe(stageOf(trace).draw(times.at(-1)).innerHTML.length);
      },
    );
    await fc.assert(property, { seed: 2027, numRuns: 25 });
  });
});

test('acting at a past moment keeps what was seen, and undoes what was done later', async () => {
  const lab = await openLab('home', 'shop');
  const play = async (history) => {
    const { trace } = await lab.run(
      {},
      history.map(({ intervention }) => intervention),
    );
    return {
      history,
      trace,
      choreography: new Choreography(
        trace,
        history.map(({ pin }) => pin),
      ),
    };
  };
  const calm = await play([]);
  const killed = await play(rewriteHistory(calm, 9000, { effect: { type: 'kill', actor: 'picker' } }));
  const rewound = await play(rewriteHistory(killed, 4000, { effect: { type: 'cut', actor: 'texter' } }));

  const seen = calm.choreography.eventsBy(9000);
  expect(killed.trace.events.slice(0, seen)).toEqual(calm.trace.events.slice(0, seen));
  expect(killed.choreography.times.slice(0, seen)).toEqual(calm.choreography.times.slice(0, seen));
  expect(rewound.history.map(({ intervention }) => intervention.effect.type)).toEqual(['cut']);
});

test('half an hour of nothing takes under a second on the stage', async () => {
  const { trace } = await runProgram('console.log("a"); setTimeout(() => console.log("b"), 1_800_000)');
  const { times } = new Choreography(trace);
  expect(trace.events.at(-1).t).toBe(1_800_000);
  expect(times.at(-1)).toBeLessThan(1000);
});

test('a delivered message leaves a ghost, and its ack travels back', async () => {
  const { trace } = await runProgram(`${CONNECT} await ch.prefetch(1);
    for (const body of 'abc') ch.sendToQueue('q', Buffer.from(body));
    ch.consume('q', (message) => setTimeout(() => ch.ack(message), 100));`);
  const { draw, choreography } = stageOf(trace);
  const { start, end } = choreography.flights.find(({ kind }) => kind === 'ack');
  const svg = draw((start + end) / 2);
  expect(texts(svg, '.counts')).toEqual(['Ready 2 · Unacked 1']);
  expect([texts(svg, '.ghost .label'), texts(svg, '.chip.ready .label'), texts(svg, '.ack .label')]).toEqual([
    ['1'],
    ['2', '3'],
    ['ack 1'],
  ]);
  expect(texts(draw(choreography.duration), '.counts')).toEqual(['Ready 0 · Unacked 0']);
});

test('a direct reply leaves from the address that it was routed to', async () => {
  const { trace } = await runProgram(`${CONNECT} const replyTo = 'amq.rabbitmq.reply-to';
    await ch.consume(replyTo, () => {}, { noAck: true });
    await ch.consume('q', ({ content, properties }) => ch.sendToQueue(properties.replyTo, content), { noAck: true });
    ch.sendToQueue('q', Buffer.from('m'), { replyTo });`);
  const queues = graphOf(trace).nodes.filter(({ kind }) => kind === 'queue');
  expect(queues.map(({ name }) => name)).toEqual(['q', trace.messages[1].key]);
});

test('a fast flow is a stream and a deep queue is a bar, and both are soon over', async () => {
  const { trace } = await runProgram(
    `${CONNECT} for (let i = 0; i < 5000; i++) ch.sendToQueue('q', Buffer.from('m'));`,
  );
  const { draw, choreography } = stageOf(trace);
  expect(choreography.duration).toBeLessThan(30_000);
  const midway = draw(choreography.flights[100].start);
  expect(midway.querySelectorAll('.streams path')).toHaveLength(1);
  expect(midway.querySelectorAll('.chip').length).toBeLessThan(15);
  expect(texts(draw(choreography.duration), '.readyBar text')).toEqual(['×5,000']);
});

test('a program that declares hundreds of queues is drawn in part, and says so', async () => {
  const { trace } = await runProgram(`${CONNECT} for (let i = 0; i < 500; i++) await ch.assertQueue('q' + i);`);
  expect(texts(stageOf(trace).draw(0), '.broker .start')).toEqual(['rabbit@mq1 · 462 more not drawn']);
});

test.each(['across', 'down'])(
  'a program that both publishes and consumes stays outside the broker, %s',
  async (direction) => {
    const { trace } = await runProgram(`${CONNECT}
    await ch.assertExchange('front', 'topic'); await ch.assertExchange('back', 'fanout');
    await ch.assertQueue('work', { deadLetterExchange: 'back' });
    await ch.bindQueue('work', 'front', '#'); await ch.bindQueue('q', 'back', ''); await ch.bindExchange('back', 'back', '');
    ch.publish('front', 'k', Buffer.from('m'));
    ch.consume('work', (message) => ch.nack(message, false, false));`);
    expect(overlaps(diagramOf(trace, direction, 680))).toEqual([]);
    const { draw, choreography } = stageOf(trace, direction);
    for (const { start } of choreography.flights) expect(draw(start + 1).innerHTML).not.toMatch(/NaN/);
  },
);

test('actors stay outside the broker, whatever is dead-lettered to where', async () => {
  const exchange = fc.constantFrom('x0', 'x1', 'x2');
  const queue = fc.record({ source: exchange, deadLetters: fc.option(exchange, { freq: 2 }), consumed: fc.boolean() });
  const chain = ['x0', 'x1'].map((source, nth) => ({ source, deadLetters: `x${nth + 1}`, consumed: true }));
  const property = fc.property(fc.array(queue, { minLength: 1, maxLength: 4 }), (queues) => {
    const trace = { nodes: ['n'], events: [], deadLetterExchanges: {} };
    trace.actors = { shop: { kind: 'publisher', exchange: 'x0', keys: ['k'] } };
    for (const [nth, { source, deadLetters, consumed }] of queues.entries()) {
      trace.events.push({ type: 'bound', binding: { source, destination: `q${nth}`, to: 'queue', key: 'k' } });
      if (deadLetters) trace.deadLetterExchanges[`q${nth}`] = deadLetters;
      if (consumed) trace.actors[`c${nth}`] = { kind: 'consumer', queue: `q${nth}` };
    }
    for (const direction of ['across', 'down']) expect(overlaps(diagramOf(trace, direction, 390))).toEqual([]);
  });
  await fc.assert(property, { seed: 2027, numRuns: 60, examples: [[chain]] });
});

test('a binding with no key is not named by empty quotes, unless the key is compared', async () => {
  const { trace } = await runProgram(`${CONNECT} for (const kind of ['fanout', 'direct']) {
    await ch.assertExchange(kind, kind); await ch.bindQueue('q', kind, ''); }
    ch.publish('fanout', 'k', Buffer.from('m'));`);
  const { draw, choreography } = stageOf(trace);
  expect(texts(draw(choreography.duration), '.bindings text')).toEqual(['all', '""']);
  const told = narrate(trace).events.map(({ sentence }) => plain(sentence));
  expect(told).toEqual(expect.arrayContaining(['q was bound to fanout', 'fanout routed it to q']));
});

test.each([
  ['across', 750],
  ['down', 380],
])('loops run through nothing, and fit the stage, %s', async (direction, widest) => {
  const lab = await openLab('reliability/retry-ladder', 'ladder');
  for (const files of [{}, lab.solution]) {
    const diagram = diagramOf((await lab.run(files)).trace, direction, 680);
    const points = [...diagram.edges.values()].flatMap(({ curve }) =>
      Array.from({ length: 200 }, (_, step) => curve.at(step / 200)),
    );
    const pierced = [...diagram.nodes.values()].filter((node) =>
      points.some(([x, y]) => Math.abs(x - node.x) < node.width / 2 - 1 && Math.abs(y - node.y) < node.height / 2 - 1),
    );
    expect([...overlaps(diagram), ...pierced.map(({ id }) => id)]).toEqual([]);
    expect(diagram.viewBox[2]).toBeLessThan(widest);
  }
});

test('four shards fit a phone at the least zoom, and show both their counts', async () => {
  const lab = await openLab('operating/flash-sale', 'door');
  const { trace } = await lab.run({}, [], { shards: '4', overflow: 'reject-publish', limit: 1_000 });
  const diagram = diagramOf(trace, 'down', 390);
  expect(overlaps(diagram)).toEqual([]);
  expect(diagram.viewBox[2]).toBeLessThan(435);
  const { draw, choreography } = stageOf(trace, 'down');
  expect(texts(draw(choreography.duration), '.bar text')).toEqual(Array(4).fill(['×500', '×2']).flat());
});

test('a fifth queue, which only consumers publish to, goes below the other four on a phone', async () => {
  const lab = await openLab('operating/flash-sale', 'sale');
  const diagram = diagramOf((await lab.run(lab.solution)).trace, 'down', 390);
  expect([...diagram.nodes.values()].filter(({ kind }) => kind === 'queue')).toHaveLength(5);
  expect(overlaps(diagram)).toEqual([]);
  expect(diagram.viewBox[2]).toBeLessThan(435);
});

test.each([2, 3])('%i exchanges that all take publishes fit a phone, and still count their drops', async (count) => {
  const names = ['orders', 'payments', 'users'].slice(0, count);
  const { trace } = await runProgram(`${CONNECT} for (const name of ${JSON.stringify(names)}) {
    await ch.assertExchange(name, 'topic'); await ch.bindQueue('q', name, 'new.*');
    for (const key of ['new.v1', 'typo']) ch.publish(name, key, Buffer.from('m')); }`);
  const diagram = diagramOf(trace, 'down', 390);
  expect(overlaps(diagram)).toEqual([]);
  expect(diagram.viewBox[2]).toBeLessThan(380);
  const { draw, choreography } = stageOf(trace, 'down');
  expect(texts(draw(choreography.duration), '.exchanges .alarm')).toEqual(names.map(() => '1 dropped'));
});
