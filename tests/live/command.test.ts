import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import amqp from 'amqplib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { BROKER, startBroker } from './support.ts';

const EVERYTHING = { configure: '.*', write: '.*', read: '.*' };
const EXPORT = {
  // The example of RabbitMQ's guide to passwords: salt 908DC60A, password test12.
  users: [{ name: 'till', password_hash: 'kI3GCqW5JLMJa4iX1lo7X4D6XbYqlLgxIs30+P6tENUV2POR', tags: [] }],
  vhosts: [{ name: 'shop' }],
  permissions: [{ user: 'till', vhost: 'shop', ...EVERYTHING }],
  parameters: [{ vhost: 'shop', component: 'shovel', name: 'move', value: { 'src-uri': 'amqp://a:secret@b' } }],
  exchanges: [
    { vhost: 'shop', name: 'orders', type: 'topic' },
    { vhost: 'shop', name: 'later\u001b[2J', type: 'x-delayed-message' },
  ],
  queues: [{ vhost: 'shop', name: 'payments', durable: true }],
  bindings: [{ vhost: 'shop', source: 'orders', destination: 'payments', destination_type: 'queue', routing_key: '#' }],
};

describe('the stage’s server', () => {
  let broker: Awaited<ReturnType<typeof startBroker>>;
  beforeAll(async () => {
    broker = await startBroker();
  });
  afterAll(() => broker.stop());

  async function statusOf(method, path, headers = {}, body = undefined) {
    const [response] = await once(request(broker.stage + path, { method, headers }).end(body), 'response');
    response.destroy();
    return response.statusCode;
  }

  test('is on loopback, and answers its own page under either name', async () => {
    const { hostname, port } = new URL(broker.stage);
    expect(hostname).toBe('127.0.0.1');
    const local = { host: `localhost:${port}`, origin: `http://localhost:${port}` };
    const paths = ['', 'zh-cn/', 'live.js', 'feed', 'package.json'];
    expect(await Promise.all(paths.map((path) => statusOf('GET', path, local)))).toEqual([200, 200, 200, 200, 404]);
  });

  test('refuses every other origin and host, and does nothing for them', async () => {
    const { port } = new URL(broker.stage);
    const connection = await amqp.connect(broker.url);
    const strangers = [
      { origin: 'https://other.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1:1' },
      { host: `other.example:${port}` },
      { host: `other.example:${port}`, origin: `http://other.example:${port}` },
      { host: `localhost.other.example:${port}` },
    ];
    for (const headers of strangers) {
      expect(await statusOf('POST', 'fault', headers, '{"type":"restart-broker"}')).toBe(403);
      for (const path of ['', 'feed']) expect(await statusOf('GET', path, headers)).toBe(403);
    }
    await connection.createChannel();
    await connection.close();
  });

  test('refuses a fault that is broken, unknown, too long or aimed at nothing', async () => {
    const bodies = ['{', '{"type":"delete-user"}', ' '.repeat(300_000), '{"type":"cut","actor":"nobody"}'];
    expect(await Promise.all(bodies.map((body) => statusOf('POST', 'fault', {}, body)))).toEqual([400, 400, 413, 409]);
  });
});

test('--definitions loads vhosts, users and passwords, however the file was saved, and lists the rest', async () => {
  using folder = folderWith({ 'export.json': `\uFEFF${JSON.stringify(EXPORT, null, 2).replaceAll('\n', '\r\n')}` });
  const env = { ...process.env, INIT_CWD: folder.path };
  const { output, url, stop } = await startBroker(['--definitions', 'export.json'], BROKER, { env });
  onTestFinished(stop);
  expect(output).toMatch(
    /2 vhosts, 2 users, 1 queue\.\n.*shovel parameter move.*\n.*exchange later \[2J.*x-delayed-message/,
  );
  expect(output).not.toContain('secret');

  const as = (login) => amqp.connect(`${url.replace('guest:guest', login)}/shop`);
  await expect(as('till:wrong')).rejects.toThrow('403');
  const [till, guest] = [await as('till:test12'), await as('guest:guest')];
  const channel = await till.createChannel();
  channel.publish('orders', 'order.paid', Buffer.from('1'));
  expect(await channel.checkQueue('payments')).toMatchObject({ messageCount: 1 });
  await Promise.all([till.close(), guest.close()]);
});

test('the address that is printed works with an export whose hashes were removed', async () => {
  using folder = folderWith({ 'cleaned.json': JSON.stringify({ users: [{ name: 'guest', password_hash: '' }] }) });
  const { url, stop } = await startBroker(['--definitions', join(folder.path, 'cleaned.json')]);
  onTestFinished(stop);
  await expect(amqp.connect(url).then((connection) => connection.close())).resolves.toBeUndefined();
});

test.each([
  ['missing.json', undefined, 'There is no such file.'],
  ['.', undefined, 'It is a folder.'],
  ['broken.json', '{\n"queues": [}', 'The JSON is broken at line 2'],
])('--definitions %s ends at once, and names the cause', async (name, text, cause) => {
  using folder = folderWith(text ? { [name]: text } : {});
  const path = join(folder.path, name);
  const run = promisify(execFile)(BROKER[0], [...BROKER.slice(1), '--port', '0', '--definitions', path]);
  await expect(run).rejects.toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(`${path}. ${cause}`),
  });
});
