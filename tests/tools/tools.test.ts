// What the transcripts cannot show: faults that need a machine or a kill, and what RabbitMQ has no counterpart of.
import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cookieHash } from '../../src/ops/cookie.ts';
import { exportDefinitions } from '../../src/ops/definitions/export.ts';
import { importDefinitions } from '../../src/ops/definitions/import.ts';
import { standardInstallation } from '../../src/ops/installation.ts';
import { nodeLog } from '../../src/ops/log/log.ts';
import { TOOLS } from '../../src/ops/tools/index.ts';
import { createSite } from '../support/site.ts';

const [A, B, C] = ['rabbit@mq1', 'rabbit@mq2', 'rabbit@mq3'];
const messagesIn = (log) => log.replace(/^\S+ \S+ (\[\w+\]) <[\d.]+>/gm, '$1');

function cluster() {
  const world = createSite({ nodes: [A, B, C] });
  world.admin.declareQueue({ name: 'payments', arguments: { 'x-queue-type': 'quorum' }, node: B });
  world.admin.declareQueue({ name: 'emails', node: B });
  world.admin.declareQueue({ name: 'local', node: A });
  const kill = (node) => {
    world.broker.stop('crash', node);
    world.pass(5000);
  };
  world.pass(100);
  return { ...world, kill };
}

test('after its leader is killed a quorum queue is listed, and a classic queue of that node is not', async () => {
  const { site, run, kill } = cluster();
  kill(B);
  expect((await run('rabbitmqctl', ['list_queues', '-s', 'name', 'state'])).stdout).toBe(
    'payments\trunning\nlocal\trunning\n',
  );
  const status = JSON.parse(
    (await run('rabbitmq-queues', ['quorum_status', 'payments', '--formatter', 'json'])).stdout,
  );
  expect(status[1]['Raft State']).toEqual(['nodedown', B]);
  const leader = status.find((row) => row['Raft State'] === 'leader');
  expect(messagesIn(nodeLog(site, leader['Node Name']))).toBe(`[info] rabbit on node ${B} down
[info] node ${B} down: connection_closed
[notice] queue 'payments' in vhost '/': candidate -> leader in term: ${leader.Term} machine version: 7, last applied 2
`);
});

test('without a majority a quorum queue is not listed, and fails the check for a leader', async () => {
  const { run, kill } = cluster();
  const check = () => run('rabbitmq-diagnostics', ['check_for_quorum_queues_without_an_elected_leader', '^pay']);
  expect((await check()).exitCode).toBe(0);
  kill(B);
  kill(C);
  expect((await run('rabbitmqctl', ['list_queues', '-s', 'name'])).stdout).toBe('local\n');
  expect(await check()).toMatchObject({
    exitCode: 69,
    stderr: expect.stringContaining("queue 'payments' in vhost '/' does not have"),
  });
  expect(JSON.parse((await run('rabbitmqctl', ['cluster_status', '--formatter', 'json'])).stdout)).toMatchObject({
    disk_nodes: [A, B, C],
    running_nodes: [A],
  });
});

test('a peer’s alarm fails check_alarms, but not check_local_alarms', async () => {
  const { site, run } = cluster();
  await run('rabbitmqctl', ['-n', B, 'set_disk_free_limit', '1000GB']);
  expect((await run('rabbitmq-diagnostics', ['check_alarms'])).stderr).toBe(`Free disk space alarm on node ${B}\n`);
  expect((await run('rabbitmq-diagnostics', ['check_local_alarms'])).exitCode).toBe(0);
  expect(nodeLog(site, A)).toContain(`disk resource limit alarm set on node ${B}.`);
  expect(nodeLog(site, A)).not.toContain('Disk free limit set');
});

test('the memory breakdown adds up, and shows what unacked messages hold', async () => {
  const { broker, admin, connect, run } = createSite();
  admin.declareQueue({ name: 'q' });
  const client = connect();
  const breakdown = async () =>
    JSON.parse((await run('rabbitmq-diagnostics', ['memory_breakdown', '--formatter', 'json'])).stdout);
  expect((await breakdown()).binary.bytes).toBe(0);
  client.send('basic.consume', { queue: 'q' });
  for (let n = 0; n < 10; n++) client.publish('q', 'x'.repeat(100_000));
  const parts = await breakdown();
  expect(parts.binary.bytes / 1_000_000).toBeCloseTo(1, 1);
  expect(Object.values(parts).reduce((sum, { bytes }) => sum + bytes, 0)).toBe(broker.cluster.node().memory.used);
});

test.each([
  [
    'wrong-cookie',
    "epmd reports node 'rabbit' uses port 25672 for inter-node and CLI tool traffic \n  * TCP connection succeeded but",
  ],
  ['unknown-host', 'unable to connect to epmd (port 4369) on localhost: nxdomain (non-existing domain)'],
])('a tool that meets %s says so', async (obstacle, finding) => {
  const { run } = createSite({}, { obstacle: () => obstacle, caller: { home: '/home/app', cookie: 'secret' } });
  const { stderr, exitCode } = await run('rabbitmqctl', ['status']);
  expect(exitCode).toBe(69);
  expect(stderr).toContain(finding);
  expect(stderr).toContain(`directory: /home/app\n * Erlang cookie hash: ${cookieHash('secret')}`);
});

test('a cookie’s hash is its MD5', async () => {
  const agrees = (cookie) => cookieHash(cookie) === createHash('md5').update(cookie).digest('base64');
  await fc.assert(fc.property(fc.string({ maxLength: 200, size: 'max' }), agrees), { seed: 1 });
});

test('a node in a container goes by the container’s name', async () => {
  const installation = (node) => ({ ...standardInstallation(node), nodeName: 'rabbit@3f2a' });
  const { run } = createSite({}, { installation });
  expect((await run('rabbitmq-diagnostics', ['-q', '-n', 'rabbit', 'check_running'])).stdout).toBe(
    'RabbitMQ on node rabbit@3f2a is fully booted and running\n',
  );
});

// The lines are those that RabbitMQ 4.2.5 logged in each case.
test('the log tells of a remote guest, a consumer timeout and missed heartbeats, and only grows', () => {
  const { site, admin, connect, pass } = createSite();
  connect({ address: '192.0.2.2' });
  const first = nodeLog(site, site.node);
  expect(first).toMatch(
    /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}\+00:00 \[info\] <0\.\d+\.0> accepting AMQP connection 192\.0\.2\.2:/,
  );
  expect(first).toContain("PLAIN login refused: user 'guest' can only connect via localhost");
  admin.declareQueue({ name: 'slow', arguments: { 'x-consumer-timeout': 60_000 } });
  const client = connect();
  client.publish('slow', 'x');
  client.send('basic.consume', { queue: 'slow', consumerTag: 'worker' });
  connect({ heartbeat: 5 });
  pass(61_000);
  const log = nodeLog(site, site.node);
  expect(log.startsWith(first)).toBe(true);
  const advice = 'This timeout value can be configured, see consumers doc guide to learn more';
  for (const line of [
    "(127.0.0.1:40003 -> 127.0.0.1:5672, duration: '15s'):\n[error] missed heartbeats from client, timeout: 5s",
    `[warning] Consumer 'worker' on channel 1 and queue 'slow' in vhost '/' has timed out waiting for a consumer acknowledgement of a delivery with delivery tag = 1. Timeout used: 60000 ms. ${advice}`,
    `[error] operation none caused a channel exception precondition_failed: delivery acknowledgement on channel 1 timed out. Timeout value used: 60000 ms. ${advice}`,
  ])
    expect(messagesIn(log)).toContain(line);
});

test('exported definitions make the same broker elsewhere, passwords included', () => {
  const [source, copy] = [createSite(), createSite()];
  const { admin } = source;
  admin.addVhost('shop', { description: 'd', tags: ['t'], defaultQueueType: 'quorum' });
  admin.addUser('app', 'secret', ['monitoring']);
  admin.setPermissions('app', { vhost: 'shop', configure: '', write: 'a', read: 'b' });
  admin.setPolicy({ vhost: 'shop', name: 'cap', pattern: '.', definition: { 'max-length': 1 }, operator: true });
  admin.declareQueue({ vhost: 'shop', name: 'q' });
  admin.declareExchange({ vhost: 'shop', name: 'inner', type: 'fanout', internal: true });
  admin.declareExchange({ vhost: 'shop', name: 'passing', type: 'fanout', durable: false });
  for (const source of ['amq.topic', 'inner', 'passing'])
    admin.bind({ vhost: 'shop', source, destination: 'q', to: 'queue', key: '#' });
  copy.admin.deleteUser('guest');
  copy.admin.deleteVhost('/');
  importDefinitions(copy.site, JSON.parse(JSON.stringify(exportDefinitions(source.site))));
  expect(exportDefinitions(copy.site)).toEqual(exportDefinitions(source.site));
  expect(copy.admin.authenticate('app', 'secret')).toBeDefined();
  expect(copy.admin.authenticate('app', 'other')).toBeUndefined();
});

test.each([
  [[], 'list_queues'],
  [['help'], 'set_policy'],
  [['list_queues', 'name'], 'messages_ready'],
  [['list_queues'], '--no-table-headers'],
  [['delete_queue'], 'payments'],
  [['delete_queue'], '--if-empty'],
  [['set_user_tags', 'guest', 'management'], 'monitoring'],
  [['-n'], B],
  [['list_users', '--formatter'], 'json'],
  [['set_permissions', '-p', '/'], 'guest'],
])('after %j comes %s', (args, word) => {
  expect(TOOLS.rabbitmqctl.complete(args, cluster().site)).toContain(word);
});
