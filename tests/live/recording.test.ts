import { once } from 'node:events';
import amqp from 'amqplib';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../src/cli/broker-server.ts';
import { rateOf } from '../../src/lab/live/live-show.ts';
import { strike } from '../../src/live/faults.ts';
import { Recording, TICK } from '../../src/live/recording.ts';
import { graphOf } from '../../src/stage/graph.ts';
import { audience } from './support.ts';

const BODY = Buffer.from('hello');
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });
const namesIn = (trace) => graphOf(trace).nodes.map(({ name }) => name);

/** Real clients on a real socket, with the recording's clock in the test's hands. */
async function record() {
  const server = await listen(0);
  onTestFinished(() => server.close());
  let now = 0;
  const recording = new Recording(server.broker, server.url, () => now);
  server.intercept((socket, connect) => recording.tracer.admit(socket, connect));
  const later = [];
  const tick = (times = 1) => {
    for (let i = 0; i < times; i++) {
      now += TICK;
      recording.tick();
    }
  };
  return {
    admin: server.broker.admin,
    url: server.url,
    recording,
    tick,
    later,
    strike: (fault) => strike(fault, recording, (_, task) => later.push(task)),
    open() {
      const viewer = audience();
      viewer.leave = recording.watch(viewer.hear);
      tick();
      return viewer;
    },
    async client(name, path = '') {
      const clientProperties = name ? { connection_name: name } : {};
      const connection = await amqp.connect(server.url + path, { clientProperties, noDelay: true });
      const channel = await connection.on('error', () => {}).createConfirmChannel();
      const send = async (queue, count = 1, options = {}) => {
        for (let i = 0; i < count; i++) channel.sendToQueue(queue, BODY, options);
        await channel.waitForConfirms().catch(() => {});
      };
      return Object.assign(
        channel.on('error', () => {}),
        { send, quit: () => connection.close(), gone: new Promise((done) => connection.on('close', done)) },
      );
    },
  };
}

test('a page that opens after the clients have gone still has each story', async () => {
  const { client, open, tick } = await record();
  const [shop, worker] = [await client('shop'), await client('worker')];
  await shop.assertQueue('q');
  await shop.send('q');
  await shop.send('Q', 1, { mandatory: true });
  worker.nack(await worker.get('q'));
  worker.ack(await worker.get('q'));
  await worker.close();
  await Promise.all([shop.quit(), worker.quit()]);
  tick();
  const page = open();
  expect(page.lines(1)).toEqual([
    'shop published it to the default exchange with key q',
    'The default exchange routed it to the queue whose name is its key',
    'Ready in q, at the head',
    "shop got the broker's confirm",
    'Fetched by worker with get; now Unacked',
    'worker sent its nack',
    'Back in q, at the head, because the consumer handed it back',
    'Fetched by worker with get, marked redelivered; now Unacked',
    'worker sent its ack',
    'The ack reached the broker, which deleted it from q',
  ]);
  expect(page.lines(2)).toContain('Returned to shop, which had published it as mandatory');
  expect(page.show().trace.messages[0]).toMatchObject({ body: 'hello', key: 'q' });
});

test('a program that is run again is the same actor, and two at once are two', async () => {
  const { client, open, admin } = await record();
  admin.declareQueue({ name: 'q' });
  for (let i = 0; i < 3; i++) {
    const sender = await client();
    await sender.send('q');
    await sender.quit();
  }
  for (const name of [undefined, undefined, '__proto__', '__proto__'])
    await (await client(name)).consume('q', () => {});
  const names = ['amqplib 1', 'amqplib 2', 'amqplib 3', '__proto__', '__proto__ 4'];
  expect(Object.keys(open().show().trace.actors)).toEqual(names);
});

test('a wrong password and a channel error are shown with the broker’s own words', async () => {
  const { client, open, url } = await record();
  await expect(amqp.connect(url.replace(':guest', ':gest'))).rejects.toThrow('403');
  await expect((await client('typo')).checkQueue('nope')).rejects.toThrow('404');
  const page = open();
  expect(page.lines().join('\n')).toMatch(
    /connection of amqplib 1: 403 ACCESS_REFUSED.*channel of typo: 404 NOT_FOUND/s,
  );
  expect(page.scene().actors.get('amqplib 1').refused).toBe(true);
});

test('a cut before the next ack loses that ack alone, and the message comes again', async () => {
  const { client, open, strike, tick, admin } = await record();
  const page = open();
  const [shop, first] = [await client('shop'), await client('worker')];
  await shop.assertQueue('q');
  await first.consume('q', (message) => first.ack(message));
  expect(strike({ type: 'cut', actor: 'worker', beforeAck: true })).toBe(true);
  await shop.send('q');
  await first.gone;
  expect(admin.queueInfo('q')).toMatchObject({ ready: 1, unacked: 0 });
  expect(strike({ type: 'cut', actor: 'worker' })).toBe(false);

  const second = await client('worker');
  await second.consume('q', (message) => second.ack(message));
  await eventually(() => expect(admin.queueInfo('q')).toMatchObject({ ready: 0, unacked: 0 }));
  tick();
  expect(page.lines(1).slice(-7, -2)).toEqual([
    'worker sent its ack',
    'The ack was lost on the way, when the connection went',
    'The connection of worker was cut before its ack got through',
    'Back in q, at the head, because the connection closed with no ack',
    'Delivered to worker, marked redelivered; now Unacked',
  ]);
  expect(page.scene().actors.get('worker')).toMatchObject({ status: 'running', armed: false });
});

test('after a silent cut, deliveries are lost and stay unacked until heartbeats are missed', async () => {
  const { client, open, strike, tick, admin } = await record();
  const [shop, worker] = [await client('shop'), await client('worker', '?heartbeat=1')];
  const got = [];
  await shop.assertQueue('q');
  await worker.consume('q', (message) => got.push(message));
  strike({ type: 'cut', actor: 'worker', silent: true });
  await shop.send('q');
  await eventually(() => expect(admin.queueInfo('q')).toMatchObject({ ready: 1, consumers: 0 }));
  tick();
  expect(got).toEqual([]);
  expect(open().lines().join('\n')).toMatch(/never reached worker.*it missed its heartbeats/s);
});

test('an alarm blocks a publisher until it is cleared, and a restart keeps only what is persistent', async () => {
  const { client, open, strike, later, admin } = await record();
  const shop = await client('shop');
  await shop.assertQueue('q');
  await shop.send('q');
  strike({ type: 'memory-alarm', raised: true });
  const sent = shop.send('q', 1, { persistent: true });
  await once(shop.connection, 'blocked');
  expect(open().present.memoryAlarm).toBe(true);
  expect(admin.queueInfo('q').ready).toBe(1);
  strike({ type: 'memory-alarm', raised: false });
  await sent;

  strike({ type: 'restart-broker' });
  expect((await shop.gone).code).toBe(320);
  await expect(client()).rejects.toThrow();
  expect(strike({ type: 'restart-broker' })).toBe(false);
  later.pop()();
  const page = open();
  expect(page.lines(1).at(-1)).toBe('Dropped from q: it was not persistent, and the broker restarted');
  expect(page.scene().levelOf('q').first.ready).toMatchObject([{ message: 2 }]);
});

test('a flood is left alone until a page watches, is then counted, and is followed again once it is over', async () => {
  const { client, open, tick, recording } = await record();
  const shop = await client('shop');
  await shop.assertQueue('q');
  await shop.send('q', 5000);
  tick();
  expect(recording.recording).toBe(false);

  const page = open();
  for (let i = 0; i < 12; i++) await shop.send('q', 500).then(() => tick());
  const { trace } = page.show();
  expect(page.scene().levelOf('q').ready).toBe(11_000);
  expect(rateOf(trace, trace.events.length, 'published')).toBe(5000);
  expect(page.bytes).toBeLessThan(50_000);

  tick(15);
  await shop.send('q');
  shop.ack(await shop.get('q'));
  await shop.checkQueue('q');
  tick();
  expect(page.lines(11_001)).toContain('Ready in q, behind 11,000 others');
  expect(page.show().trace.messages[0].body).toBe('hello');
  expect(page.scene().levelOf('q')).toMatchObject({ ready: 11_000, unacked: 0 });
});

test.each([
  ['small messages', {}, 100, 50],
  ['large headers', { headers: { big: 'x'.repeat(60_000) } }, 1, 100],
])('a long run of %s keeps a bounded past, with no gap in it', async (_, options, burst, rounds) => {
  const { client, open, tick } = await record();
  const page = open();
  const shop = await client('shop');
  await shop.assertQueue('q', { maxLength: 3 });
  for (let i = 0; i < rounds; i++) await shop.send('q', burst, options).then(() => tick(10));
  const late = open();
  expect(page.bytes).toBeGreaterThan(2 * late.bytes);
  expect(late.bytes).toBeLessThan(2_600_000);
  expect(late.show().trace).toEqual(page.show().trace);
  const numbers = late.show().trace.events.flatMap((event) => (event.type === 'published' ? event.message : []));
  expect(numbers).toEqual(numbers.map((_, i) => burst * rounds - numbers.length + 1 + i));
  expect(numbers.length).toBeGreaterThan(6 * burst);
});

test('each vhost has a stage of its own, and of a large topology only what is used is drawn', async () => {
  const { client, open, admin } = await record();
  admin.addVhost('shop');
  admin.setPermissions('guest', { vhost: 'shop', configure: '.*', write: '.*', read: '.*' });
  admin.declareQueue({ name: 'q70' });
  for (let i = 0; i < 100; i++) admin.declareQueue({ vhost: 'shop', name: `q${i}` });
  await (await client('till', '/shop')).send('q70');
  const page = open();
  const { trace, unused } = page.show('shop').spotlight.at(0);
  expect([namesIn(trace), unused]).toEqual([['till', 'q70', ''], 99]);
  expect([page.scene('shop'), page.scene('/')].map((scene) => scene.levelOf('q70').ready)).toEqual([1, 0]);
});

test('of many clients that have left, those nearest the playhead are drawn', async () => {
  const { client, open } = await record();
  for (let i = 1; i <= 20; i++) {
    const visitor = await client(`c${i}`);
    await visitor.assertQueue(`q${i}`);
    await visitor.send(`q${i}`);
    await visitor.quit();
  }
  const { trace, spotlight } = open().show();
  expect(namesIn(spotlight.at(0).trace).sort()).toEqual(['', 'c1', 'c2', 'c3', 'q1', 'q2', 'q3']);
  expect(namesIn(spotlight.at(trace.events.length).trace).sort()).toEqual([
    '',
    'c18',
    'c19',
    'c20',
    'q18',
    'q19',
    'q20',
  ]);
});

test('wherever the recording begins, the stage counts what the broker holds', async () => {
  const QUEUES = {
    classic: { maxLength: 60, deadLetterExchange: '', deadLetterRoutingKey: 'quorum' },
    quorum: { arguments: { 'x-queue-type': 'quorum', 'x-delivery-limit': 1 } },
    stream: { arguments: { 'x-queue-type': 'stream' } },
  };
  const deeds = ['send', 'send', 'consume', 'consume', 'ack', 'nack', 'reject', 'purge', 'leave', 'begin', 'begin'];
  const step = fc.tuple(
    fc.constantFrom(...deeds),
    fc.constantFrom(...Object.keys(QUEUES)),
    fc.integer({ min: 1, max: 40 }),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), async (steps) => {
    const { client, open, tick, admin, recording } = await record();
    const page = open();
    const shop = await client('shop');
    for (const [name, options] of Object.entries(QUEUES)) await shop.assertQueue(name, options);
    let [worker, held] = [await client('worker'), []];
    for (const [deed, queue, count] of steps) {
      if (deed === 'send') await shop.send(queue, count);
      else if (deed === 'begin') recording.startOver();
      else if (deed === 'purge') await (queue !== 'stream' && shop.purgeQueue(queue));
      else if (deed === 'leave') [worker, held] = [await worker.quit().then(() => client('worker')), []];
      else if (deed === 'consume') {
        await worker.prefetch(count);
        const from = queue === 'stream' ? { 'x-stream-offset': 'first' } : {};
        await worker.consume(queue, (message) => held.push(message), { arguments: from });
      } else
        for (const message of held.splice(-count))
          deed === 'ack' ? worker.ack(message) : worker.nack(message, false, deed === 'nack');
      await worker.checkQueue(queue);
      tick();
      const scene = page.scene();
      for (const name of Object.keys(QUEUES)) {
        const { ready, unacked } = admin.queueInfo(name);
        expect(scene.levelOf(name), name).toMatchObject({ ready, unacked });
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 25 });
});
