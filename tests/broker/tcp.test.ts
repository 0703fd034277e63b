import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import amqp from 'amqplib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../src/cli/broker-server.ts';
import { encode, OPENING } from './bytes.ts';
import { method } from './commands.ts';

const COMMAND = [join(import.meta.dirname, '../../scripts/tasks.ts'), 'broker'];
const MEGABYTE = Buffer.alloc(2 ** 20);
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

async function serve(config, observe) {
  const server = await listen(0, config, observe);
  onTestFinished(() => server.close());
  const channel = async (options) => {
    const connection = await amqp.connect(server.url, options);
    return connection.on('error', () => {}).createConfirmChannel();
  };
  const port = Number(new URL(server.url).port);
  const raw = () => {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => socket.destroy());
    return socket;
  };
  server.broker.admin.declareQueue({ name: 'q' });
  return { admin: server.broker.admin, port, channel, raw };
}

test('the command says what it is, serves, and tells its clients when it is stopped', async () => {
  const child = spawn(process.execPath, [...COMMAND, '--port', '0']);
  onTestFinished(() => child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  await eventually(() =>
    expect(output).toMatch(/teaching broker.*keeps nothing on disk.*amqp:\/\/guest:guest@127\.0\.0\.1:\d+\n/s),
  );
  const connection = await amqp.connect(/amqp:\S+/.exec(output)[0]);
  child.kill('SIGINT');
  const [[reason], [status]] = await Promise.all([once(connection, 'close'), once(child, 'exit')]);
  expect([reason.code, status]).toEqual([320, 0]);
});

test('a port in use, or a wrong call, gets a message that names the cause', async () => {
  const { port } = await serve();
  const run = (...args) =>
    promisify(execFile)(process.execPath, [...COMMAND, ...args]).catch(({ code, stderr }) => `${code} ${stderr}`);
  const [inUse, badPort, badFlag] = await Promise.all([
    run('--port', String(port)),
    run('--port', 'abc'),
    run('--prot', '1'),
  ]);
  expect(inUse).toContain(`1 Port ${port} is in use`);
  expect(badPort).toContain("2 --port takes a whole number from 0 to 65535, not 'abc'.\nUsage:");
  expect(badFlag).toContain("2 Unknown option '--prot'");
});

test('a burst of publishes is confirmed in batches, with a nack in its place', async () => {
  const { admin, channel } = await serve();
  admin.declareQueue({ name: 'full', arguments: { 'x-max-length': 0, 'x-overflow': 'reject-publish' } });
  const sender = await channel({ credentials: amqp.credentials.amqplain('guest', 'guest') });
  const acks = [];
  sender.on('ack', (ack) => acks.push(ack));
  const send = (i) => new Promise((done) => sender.sendToQueue(i === 70 ? 'full' : 'q', Buffer.from('m'), {}, done));
  const errors = await Promise.all(Array.from({ length: 200 }, (_, i) => send(i)));
  expect(errors.flatMap((error, i) => (error ? i : []))).toEqual([70]);
  expect(acks.length).toBeLessThan(199);
});

test('a consumer that stops reading leaves its messages in the queue, and gets them when it reads again', async () => {
  const { admin, channel, raw } = await serve();
  const stalled = raw().pause();
  stalled.write(Buffer.concat([OPENING, encode(1, method('basic.consume', { queue: 'q', noAck: true }))]));
  await eventually(() => expect(admin.queueInfo('q').consumers).toBe(1));
  const sender = await channel();
  for (let i = 0; i < 80; i++) sender.sendToQueue('q', MEGABYTE);
  await sender.waitForConfirms();
  expect(admin.queueInfo('q').ready).toBeGreaterThan(20);
  stalled.resume();
  await eventually(() => expect(stalled.bytesRead).toBeGreaterThan(80 * MEGABYTE.length));
});

test('a client that asks for more than it reads is no longer heard, until it reads', async () => {
  let delivered = 0;
  const { channel, raw } = await serve({}, ({ type }) => {
    if (type === 'delivered') delivered++;
  });
  const sender = await channel();
  sender.sendToQueue('q', MEGABYTE);
  await sender.waitForConfirms();
  const lap = [encode(1, method('basic.get', { queue: 'q' })), encode(1, method('basic.recover', { requeue: true }))];
  const greedy = raw().pause();
  greedy.write(Buffer.concat([OPENING, ...Array(200).fill(lap).flat()]));
  await eventually(() => expect(delivered).toBeGreaterThan(30));
  await sender.checkQueue('q');
  expect(delivered).toBeLessThan(100);
  greedy.resume();
  await eventually(() => expect(delivered).toBe(200));
});

test('past the memory limit a publisher is blocked and its socket no longer read', async () => {
  const { admin, channel } = await serve({ memoryLimit: 4 * MEGABYTE.length });
  const [sender, receiver] = [await channel(), await channel()];
  const blocked = once(sender.connection, 'blocked');
  for (let i = 0; i < 80; i++) sender.sendToQueue('q', MEGABYTE);
  expect(await blocked).toEqual(['low on memory']);
  // Each round trip is a turn of the broker's loop, in which it could have read more.
  for (let turn = 0; turn < 200; turn++) expect((await receiver.checkQueue('q')).messageCount).toBe(4);
  expect(sender.connection.stream.bytesWritten).toBeLessThan(60 * MEGABYTE.length);
  await receiver.consume('q', (message) => receiver.ack(message));
  await sender.waitForConfirms();
  await eventually(() => expect(admin.status()).toMatchObject({ alarms: [], backlog: 0 }));
});

test('a socket that never speaks is closed, and does not hold up a shutdown', async () => {
  const { raw } = await serve({ handshakeTimeout: 50 });
  const silent = raw().resume();
  await once(silent, 'close');
  expect(silent.bytesRead).toBe(0);

  const patient = await listen(0, { handshakeTimeout: 600_000 });
  const idle = connect(Number(new URL(patient.url).port), '127.0.0.1').resume();
  // Connections are accepted in order, so the idle one is in once this one is.
  await (await amqp.connect(patient.url)).close();
  await Promise.all([patient.close(), once(idle, 'close')]);
});
