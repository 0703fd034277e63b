// A downloaded project, run as real processes against the core on TCP. tests/real runs them against RabbitMQ.
import amqp from 'amqplib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../src/cli/broker-server.ts';
import { readLesson, readSolution } from '../../src/cli/lessons.ts';
import { kitsOf } from '../../src/components/prepare-kits.ts';
import { projectOf } from '../../src/project/files.ts';
import { CONNECT, runner } from '../support/labs.ts';
import { unpack } from '../support/projects.ts';

const LESSON = 'reliability/crash-mid-ack';
const [kit] = await kitsOf(readLesson(LESSON), runner);
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });
const printed = (run, pattern) => eventually(() => expect(run.output()).toMatch(pattern));

/** The lesson's solution, with `files` laid over it, and a broker to run it on. */
async function stage(files = {}) {
  const events = [];
  const server = await listen(0, {}, (event) => events.push(event));
  const project = unpack(projectOf(kit, { ...readSolution(LESSON), ...files }, {}));
  onTestFinished(async () => {
    await project[Symbol.asyncDispose]();
    await server.close();
  });
  const count = (type) => events.filter((event) => event.type === type).length;
  return { server, project, count, start: (...args) => project.start(server.url, ...args) };
}

/** Replaces the lab by one that has the queue `q` and runs worker.ts. */
function labWith(fields) {
  const app = { kind: 'program', file: 'worker.ts', env: { GREETING: 'hello' } };
  const lab = { queues: { q: {} }, actors: { app }, duration: 60_000, ...fields };
  return { 'warren/lab.js': `export const ${kit.lab} = ${JSON.stringify(lab)};` };
}

test('a worker that is killed comes back, to a bank that remembers it', async () => {
  const worker = `${CONNECT} import { bank, store } from './services.js';
    await ch.prefetch(1);
    await ch.consume('payments', async (msg) => {
      const { orderId, cents } = JSON.parse(msg.content.toString());
      await bank.charge(orderId, cents, { idempotencyKey: orderId });
      if (await store.get('crashed')) return ch.ack(msg);
      await store.set('crashed', 'yes');
      process.kill(process.pid, 'SIGKILL');
    });`;
  const { start, count } = await stage({ 'worker.ts': worker });
  const run = start();
  expect(await run.ended).toBe(0);
  expect(run.output()).toMatch(/charged A-1001.*\(killed; restarts in 0.60 s\).*repeat-ignored A-1001/s);
  expect(run.output().match(/ charged /g)).toHaveLength(4);
  expect(run.output()).toContain('payments: 0 ready, 0 unacked');
  expect([count('queue-deleted'), count('exchange-deleted')]).toEqual([1, 1]);
});

test('Ctrl-C shows what is ready and what is unacked', async () => {
  const worker = `${CONNECT} await ch.prefetch(1); await ch.consume('payments', () => console.log('held'));`;
  const run = (await stage({ 'worker.ts': worker })).start('--stay');
  await printed(run, /nothing more to send/);
  await printed(run, /held/);
  expect(await run.interrupt()).toBe(0);
  expect(run.output()).toContain('payments: 3 ready, 1 unacked\n    {"orderId":"A-1001","cents":1990}');
});

test('a program can be left out, and run by hand', async () => {
  const { start } = await stage();
  const lab = start('--without', 'worker');
  await printed(lab, /nothing more to send/);
  expect(lab.output()).not.toContain('charged');

  const second = start();
  expect(await second.ended).toBe(1);
  expect(second.output()).toContain('already running');

  const worker = start('--only', 'worker');
  await printed(lab, /charged A-1004/);
  await lab.interrupt();
  await worker.ended;
});

test('a program takes what the page takes, and exits when it has nothing left to do', async () => {
  const worker = `import amqp, { Channel } from 'amqplib/callback_api';
    import { Mood } from './mood';
    amqp.connect({ hostname: 'localhost', heartbeat: 7 }, (error, conn) => {
      console.log(process.env.GREETING, Mood.Calm, conn.connection.heartbeat);
      conn.close();
    });`;
  const files = { ...labWith({}), 'worker.ts': worker, 'mood.ts': `export enum Mood { Calm = 'calm' }` };
  await printed((await stage(files)).start('--only', 'app'), /hello calm 7.*exited with code 0/s);
});

test('the schedule is applied, but for what is listed as skipped', async () => {
  const schedule = [
    { at: 10, effect: { type: 'restart-broker' } },
    { at: 20, effect: { type: 'cut', actor: 'app' } },
  ];
  const worker = `${CONNECT} conn.on('error', (error) => console.log('lost', error.code));`;
  const { start, count } = await stage({ ...labWith({ schedule }), 'worker.ts': worker });
  const run = start();
  expect(await run.ended).toBe(0);
  expect(run.output()).toMatch(/Skipped: restart-broker at 0.01 s.*lost ECONNRESET/s);
  expect(count('node-stopped')).toBe(0);
});

test.each([
  ['the lab declares', 'payments', {}],
  ['a program purges', 'theirs', { 'worker.ts': `${CONNECT} await ch.purgeQueue('theirs');` }],
  ['a program publishes to', 'theirs', { 'worker.ts': `${CONNECT} ch.sendToQueue('theirs', Buffer.from('x'));` }],
])('a queue that was already there is left untouched when %s it', async (_, queue, files) => {
  const { server, start } = await stage(files);
  const connection = await amqp.connect(server.url);
  const channel = await connection.createConfirmChannel();
  await channel.assertQueue(queue);
  channel.sendToQueue(queue, Buffer.from('precious'));
  await channel.waitForConfirms();

  const run = start();
  expect(await run.ended).toBe(1);
  expect(run.output()).toContain(`The lab needs the queue '${queue}'`);
  expect((await channel.checkQueue(queue)).messageCount).toBe(1);
  await connection.close();
});

test('a broker that is not there, and a wrong call, get a plain message', async () => {
  const { project, start } = await stage();
  const gone = await listen(0);
  await gone.close();
  for (const [run, message] of [
    [project.start(gone.url), /^Could not connect to RabbitMQ at amqp:\/\/127.0.0.1:\d+: connect ECONNREFUSED/],
    [project.start('rabbit'), /^AMQP_URL must look like/],
    [start('--only', 'nobody'), /^The lab has no program 'nobody'. It has: worker.$/],
    [start('--fast'), /Usage/],
  ]) {
    expect(await run.ended).toBe(1);
    expect(run.output()).toMatch(message);
    expect(run.output()).not.toMatch(/^\s+at /m);
  }
});

test('a cluster lab plays on the one broker, which it does not administer, and says so', async () => {
  const lab = {
    nodes: ['rabbit@mq1', 'rabbit@mq2'],
    setup: [{ type: 'add-vhost', vhost: 'shop' }],
    schedule: [
      { at: 10, effect: { type: 'stop-node', node: 'rabbit@mq1' } },
      { at: 10, effect: { type: 'delete-user', user: 'guest' } },
    ],
  };
  const worker = `import amqp from 'amqplib'; await (await amqp.connect('amqp://mq2')).close(); console.log('reached');`;
  const run = (await stage({ ...labWith(lab), 'worker.ts': worker })).start();
  expect(await run.ended).toBe(0);
  expect(run.output()).toMatch(/nodes mq1, mq2.*add-vhost.*Skipped: stop-node.*Skipped: delete-user.*reached/s);
});
