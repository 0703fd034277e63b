import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runProgram } from '../support/labs.ts';

/** A rejection that is handled only once it has happened makes the engine run a program the careful way. */
const CAREFULLY = 'Promise.reject().catch(() => {});';

const { work } = fc.letrec((tie) => ({
  work: fc.oneof(
    { maxDepth: 6, depthSize: 'xlarge' },
    fc.constantFrom(
      'note()',
      'Promise.resolve().then(note)',
      'new Promise((done) => setTimeout(done, 1)).then(note)',
      'new Promise(process.nextTick)',
    ),
    tie('work').map((inner) => `(async () => { await ${inner}; note(); })()`),
    tie('work').map((inner) => `(async () => ${inner})()`),
    tie('work').map((inner) => `nested(40, () => ${inner})`),
    tie('work').map((inner) => `chained(40, ${inner})`),
    tie('work').map((inner) => `Promise.resolve(${inner}).finally(note)`),
    tie('work').map(
      (inner) => `(async () => { for await (const _ of (async function* () { yield* [${inner}, 1]; })()) note(); })()`,
    ),
    fc
      .tuple(fc.constantFrom('all', 'race', 'allSettled'), tie('work'), tie('work'))
      .map(([how, a, b]) => `Promise.${how}([${a}, ${b}])`),
  ),
}));

test('however its promises are nested, a program does the same the quick way as the careful way', async () => {
  const property = fc.asyncProperty(work, work, async (a, b) => {
    const code = `
      let notes = 0;
      const note = () => console.log(++notes, performance.now());
      const nested = async (depth, last) => (depth === 0 ? last() : await nested(depth - 1, last));
      const chained = (depth, first) => (depth === 0 ? Promise.resolve(first) : chained(depth - 1, first).catch(() => {}));
      setImmediate(() => console.log('immediate'));
      Promise.resolve(${a}).then(() => console.log('a'));
      Promise.resolve(${b}).then(() => console.log('b'));`;
    expect((await runProgram(code)).trace).toEqual((await runProgram(CAREFULLY + code)).trace);
  });
  await fc.assert(property, { seed: 2027, numRuns: 150 });
});

test.each([
  ["new Error('early')", 'Error: early'],
  ["new (class Late extends Error {})('early')", 'Error: early'],
  ["new TypeError('early')", 'TypeError: early'],
  ["'early'", "Uncaught 'early'"],
])('a rejection with %s ends the process, though a later step makes errors and handles it', async (reason, error) => {
  const { ends, logs } = await runProgram(`
    const failing = Promise.reject(${reason});
    await new Promise((done) => setTimeout(done, 5));
    await Promise.reject(new Error('fresh')).catch(() => console.log('fresh'));
    await failing.catch(() => console.log('handled'));`);
  expect({ logs, error: ends[0].error }).toEqual({ logs: [], error });
});

test("one of amqplib's own errors ends the process if it is handled only in a later step", async () => {
  const { ends, logs } = await runProgram(`
    import amqp from 'amqplib';
    const channel = await (await amqp.connect('amqp://localhost')).createChannel();
    await channel.close();
    const failing = channel.close();
    await new Promise((done) => setTimeout(done, 5));
    await failing.catch(() => console.log('handled'));`);
  expect({ logs, error: ends[0].error }).toEqual({ logs: [], error: 'IllegalOperationError: Channel closed' });
});

test('errors look to a program as they do in Node', async () => {
  const { logs } = await runProgram(`
    class Refusal extends Error {}
    const [plain, own] = [new Error('a'), new Refusal()];
    own.message = 'b';
    console.log(plain.constructor === Error, own instanceof Error, Error('c').message, own.message, new Error().message);
    console.log(plain.stack);`);
  expect(logs).toEqual(['true true c b ', 'Error: a\n    at main.ts:3']);
});

test("a patch to amqplib's classes dies with its process", async () => {
  const { logs } = await runProgram(
    `import amqp from 'amqplib';
    const channel = Object.getPrototypeOf(await (await amqp.connect('amqp://localhost')).createChannel());
    console.log(channel.patched);
    channel.patched = true;`,
    { interventions: [{ at: 100, effect: { type: 'kill', actor: 'app' } }], restartAfter: 10 },
  );
  expect(logs).toEqual(['undefined', 'undefined']);
});

test('each connection goes by its own URL, whichever came before it', async () => {
  const { logs } = await runProgram(`import amqp from 'amqplib';
    for (const url of ['localhost?heartbeat=5', 'localhost?heartbeat=5', 'localhost?heartbeat=7', 'nowhere', 'localhost'])
      console.log(await amqp.connect('amqp://' + url).then(({ connection }) => connection.heartbeat, ({ code }) => code));
    process.exit();`);
  expect(logs).toEqual(['5', '5', '7', 'ENOTFOUND', '60']);
});
