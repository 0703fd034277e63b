import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { narrate } from '../../src/lab/narration.ts';
import { plain } from '../../src/lab/words/sentence.ts';
import { curl } from '../../src/ops/http/curl.ts';
import { TOOLS } from '../../src/ops/tools/index.ts';
import { Simulation } from '../../src/sim/simulation.ts';
import { Choreography } from '../../src/stage/choreography.ts';
import { playAll, SETTLING } from './compare.ts';
import { openSite, WORKER } from './site.ts';

const MESSAGE = JSON.stringify({ routing_key: 'payments', properties: {}, payload: 'hi', payload_encoding: 'string' });
const PUBLISH = 'exchanges/%2F/amq.default/publish';
const CLUSTER = {
  nodes: ['rabbit@mq1', 'rabbit@mq2', 'rabbit@mq3'],
  queues: { payments: { arguments: { 'x-queue-type': 'quorum' } } },
};
const steady = (key) => ({ kind: 'publisher', exchange: '', key, every: 250, message: () => ({ body: 'order' }) });

test('every answer is the one recorded from RabbitMQ', async () => {
  const { run, site } = await openSite();
  const answers = await playAll({ run, settle: () => site.wait(SETTLING) });
  expect(answers).toEqual(JSON.parse(readFileSync(new URL('expected.json', import.meta.url), 'utf8')));
});

describe('statistics', () => {
  test('figures lag until the next collection, while a new queue is listed at once', async () => {
    const { api, site } = await openSite();
    await api(PUBLISH, '-d', MESSAGE);
    await api('queues/%2F/fresh', '-X', 'PUT');
    expect(await api('queues?columns=name,messages')).toEqual([{ name: 'fresh' }, { name: 'payments', messages: 0 }]);
    await site.wait(4_000);
    expect((await api('queues?columns=messages')).map(({ messages }) => messages)).toEqual([0, 1]);
  });

  test('a rate is the change over the last interval, and is written as a float', async () => {
    const { run, site } = await openSite({ actors: { checkout: steady('payments') } });
    await site.wait(15_000);
    const { stdout } = await run([
      '-u',
      'guest:guest',
      'localhost:15672/api/queues?columns=message_stats.publish_details,messages_details',
    ]);
    expect(stdout).toBe('[{"message_stats":{"publish_details":{"rate":4.0}},"messages_details":{"rate":4.0}}]');
  });

  test('collecting changes nothing else, and what has not changed is not kept twice', async () => {
    const [on, off] = [
      await openSite({ actors: { checkout: steady('payments'), worker: WORKER } }),
      await openSite({ actors: { checkout: steady('payments'), worker: WORKER }, statistics: false }),
    ];
    for (const { site } of [on, off]) await site.wait(20_000);
    expect(on.site.events()).toEqual(off.site.events());
    const [before, now] = on.site.statistics.slice(-2);
    expect(now.consumers).toBe(before.consumers);
    expect(now.queues[0].messages - before.queues[0].messages).toBe(20);
  });
});

test('what curl did happens again in a rerun, and can be told and drawn', async () => {
  const { api, simulation, takeInterventions } = await openSite({ ...CLUSTER, actors: {} });
  expect(await api(PUBLISH, '-d', MESSAGE)).toEqual({ routed: true });
  expect(
    await api('queues/%2F/payments/get', '-d', '{"count":2,"ackmode":"ack_requeue_false","encoding":"auto"}'),
  ).toMatchObject([{ payload: 'hi' }]);
  const input = JSON.parse(JSON.stringify({ programs: {}, seed: 1, interventions: await takeInterventions() }));
  const again = new Simulation({ ...CLUSTER, actors: {}, duration: 600_000 }, input, { pulse() {} });
  const [{ trace }, first] = [await again.finish(), await simulation.finish()];
  expect(trace.events).toEqual(first.trace.events);
  const told = narrate(trace)
    .events.map(({ sentence }) => plain(sentence))
    .join('\n');
  expect(told).toContain('Fetched by the HTTP API with get');
  expect(told).not.toContain('undefined');
  expect(new Choreography(trace).duration).toBeGreaterThan(0);
});

describe('a cluster', () => {
  test('guest is refused on another machine, and each node reports only what it leads', async () => {
    const { run, site } = await openSite(CLUSTER);
    await site.wait(5_000);
    expect((await run(['-u', 'guest:guest', 'mq2:15672/api/whoami'])).stdout).toContain(
      'User can only log in via localhost',
    );
    const leads = async (host) => (await run([`${host}:15692/metrics/per-object`])).stdout.includes('queue="payments"');
    expect([await leads('mq1'), await leads('mq2')]).toEqual([true, false]);
  });

  test('an exchange’s count, summed over the nodes, is what was published', async () => {
    const { api, run, site } = await openSite(CLUSTER);
    await api(PUBLISH, '-d', MESSAGE);
    await site.wait(5_000);
    const { stdout } = await run(['mq1', 'mq2', 'mq3'].map((host) => `${host}:15692/metrics/per-object`));
    expect(stdout.match(/(?<=^rabbitmq_exchange_messages_published_total\S* )\d+/gm)).toEqual(['1']);
  });

  test('a stopped node refuses connections, and makes the others critical', async () => {
    const { api, run, site } = await openSite(CLUSTER);
    expect(await api('health/checks/node-is-quorum-critical')).toEqual({ status: 'ok' });
    site.apply({ type: 'stop-node', node: 'rabbit@mq3' });
    await site.wait(6_000);
    expect(await run(['mq3:15672'])).toMatchObject({ exitCode: 7, stderr: expect.stringContaining('mq3 port 15672') });
    expect((await api('nodes?columns=running')).map(({ running }) => running)).toEqual([true, true, false]);
    expect(await api('health/checks/node-is-quorum-critical')).toMatchObject({
      status: 'failed',
      queues: [{ name: 'payments' }, {}],
    });
    expect((await run(['localhost:15692/metrics'])).stdout).toContain('\nrabbitmq_unreachable_cluster_peers_count 1\n');
  });

  test('the API and the tools name the same things as critical', async () => {
    const queues = { ...CLUSTER.queues, history: { arguments: { 'x-queue-type': 'stream' } } };
    const { api, site } = await openSite({ ...CLUSTER, queues });
    site.apply({ type: 'stop-node', node: 'rabbit@mq3' });
    await site.wait(6_000);
    const args = ['check_if_node_is_quorum_critical', '--formatter', 'json'];
    const { stderr } = await TOOLS['rabbitmq-queues'].run({ args }, site);
    const told = await api('health/checks/node-is-quorum-critical');
    expect(told.queues).toEqual(JSON.parse(stderr).queues);
    expect(told.queues.map(({ name }) => name)).toEqual([
      'payments',
      'history',
      'rabbit_stream_coordinator',
      'rabbitmq_metadata',
    ]);
  });

  test('a node that has been reset is a cluster of its own', async () => {
    const { site } = await openSite(CLUSTER);
    for (const type of ['stop-app', 'reset-node', 'start-node']) site.apply({ type, node: 'rabbit@mq3' });
    await site.wait(1_000);
    const api = async (path) => {
      const args = ['-u', 'guest:guest', `localhost:15672/api/${path}`];
      return JSON.parse((await curl({ args }, { ...site, node: 'rabbit@mq3' })).stdout);
    };
    expect(await api('cluster-name')).toEqual({ name: 'rabbit@mq3' });
    expect(await api('nodes?columns=name,running')).toEqual([{ name: 'rabbit@mq3', running: true }]);
    expect(await api('health/checks/node-is-quorum-critical')).toMatchObject({ reason: 'single node cluster' });
  });
});

test('an alarm fails the health check and shows in the metrics at once', async () => {
  const { api, run, site } = await openSite();
  site.apply({ type: 'set-limits', node: site.node, limits: { memoryWatermark: { absolute: 1 } } });
  await site.wait(2_000);
  expect(await api('health/checks/alarms')).toMatchObject({
    status: 'failed',
    alarms: [{ node: site.node, resource: 'memory' }],
  });
  expect((await run(['localhost:15692/metrics'])).stdout).toContain('\nrabbitmq_alarms_memory_used_watermark 1\n');
});

test('a binding may have any table as its arguments', async () => {
  const { api } = await openSite();
  const table = { b: { toString: 1 }, a: 1 };
  await api('bindings/%2F/e/amq.topic/q/payments', '-d', JSON.stringify({ arguments: table }));
  expect(await api('bindings/%2F/e/amq.topic/q/payments?columns=arguments')).toEqual([{ arguments: table }]);
});

// As RabbitMQ 4.2.5 answered.
test('a health check takes the other names of a protocol', async () => {
  const { api } = await openSite();
  expect(await api('health/checks/protocol-listener/AMQP091,ui')).toMatchObject({ status: 'ok' });
  expect(await api('health/checks/protocol-listener/amqp091,MQTT')).toMatchObject({ missing: ['mqtt'] });
});

describe('curl', () => {
  test('reaches nothing but the model, and no port whose plugin is off', async () => {
    const { run, site } = await openSite();
    expect(await run(['https://example.com'])).toEqual({
      stdout: '',
      stderr: 'curl: (6) Could not resolve host: example.com\n',
      exitCode: 6,
    });
    site.apply({ type: 'set-plugins', plugins: ['rabbitmq_prometheus'] });
    expect(await run(['-s', 'localhost:15672'])).toEqual({ stdout: '', stderr: '', exitCode: 7 });
    expect((await run(['localhost:15692/metrics'])).exitCode).toBe(0);
  });

  test('reads a body from a file with CRLF and a BOM, or from its input, and writes to a file', async () => {
    const files = { 'q.json': '\uFEFF{\r\n"durable": true\r\n}\r\n' };
    const { api, run } = await openSite({}, files);
    await api('queues/%2F/a', '-XPUT', '-d', '@q.json');
    await run(
      ['-u', 'guest:guest', '-XPUT', '--data-binary', '@-', 'localhost:15672/api/queues/%2F/b'],
      files['q.json'],
    );
    await api('queues?columns=durable', '-o', 'out.json');
    expect(files['out.json']).toBe('[{"durable":true},{"durable":true},{"durable":true}]');
  });

  test('shows the status line and headers', async () => {
    const { run } = await openSite();
    const { stdout } = await run(['-i', 'localhost:15672/api/overview']);
    expect(stdout).toMatch(
      /^HTTP\/1.1 401 Unauthorized\r\n.*date: Mon, 04 Jan 2027 09:00:01 GMT\r\n.*www-authenticate: Basic.*\r\n\r\n$/s,
    );
  });

  test.each([
    ['--cacert', 'x', 'localhost:15672'],
    ['-T', 'x', 'localhost:15672'],
    ['-u', 'guest', 'localhost:15672/api/overview'],
    ['-u', 'guest:guest', 'localhost:15672/api/feature-flags'],
    ['-u', 'guest:guest', 'localhost:15672/api/queues?lengths_age=60&lengths_incr=5'],
    ['-uguest:guest', '-XPUT', '-d{"arguments":{"a":{"!":"table","value":1}}}', 'localhost:15672/api/queues/%2F/a'],
    [
      '-uguest:guest',
      '-XPUT',
      `-d{"arguments":{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}}`,
      'localhost:15672/api/queues/%2F/a',
    ],
    ['localhost:15692/metrics/detailed?family=ra_metrics'],
  ])('says that it does not model case %#', async (...args) => {
    const { run } = await openSite();
    expect(await run(args)).toMatchObject({
      stdout: '',
      stderr: expect.stringMatching(/^curl: Warren does not model/),
      exitCode: 3,
    });
  });

  test('answers any request without throwing, and one that fails changes nothing', async () => {
    const paths = [
      'queues/%2F/a',
      'exchanges/%2F/a',
      'bindings/%2F/e/amq.topic/q/payments',
      'policies/%2F/a',
      'users/a',
      'vhosts/a',
      'permissions/%2F/guest',
      'definitions',
      PUBLISH,
      'queues/%2F/payments/get',
    ];
    const keys = [
      'arguments',
      'durable',
      'type',
      'routing_key',
      'pattern',
      'definition',
      'priority',
      'apply-to',
      'tags',
      'password',
      'password_hash',
      'configure',
      'write',
      'read',
      'queues',
      'properties',
      'payload',
      'count',
      'truncate',
    ];
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(
        'a',
        '(',
        { 'max-length': 1 },
        { a: { '!': 'table', value: 1 } },
        { headers: { a: { '!': 'x', value: 1 } } },
      ),
    );
    const sound = {
      ...JSON.parse(MESSAGE),
      pattern: 'a',
      definition: { expires: 1000 },
      tags: '',
      configure: '',
      write: '',
      read: '',
      count: 1,
      ackmode: 'ack_requeue_true',
      encoding: 'auto',
    };
    const request = fc.tuple(fc.constantFrom(...paths), fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 2 }));
    await fc.assert(
      fc.asyncProperty(request, async ([path, changes]) => {
        const { run, site } = await openSite();
        const state = () =>
          JSON.stringify(
            ['queues', 'exchanges', 'bindings', 'policies', 'users', 'vhosts', 'permissions'].map((name) =>
              site.broker.admin.list[name](),
            ),
          );
        const before = state();
        const method = /bindings|publish|get|definitions/.test(path) ? 'POST' : 'PUT';
        const { exitCode } = await run([
          '-f',
          '-u',
          'guest:guest',
          '-X',
          method,
          '--json',
          JSON.stringify({ ...sound, ...changes }),
          `localhost:15672/api/${path}`,
        ]);
        expect(state() === before || exitCode === 0).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
