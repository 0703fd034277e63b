// Plays the same curl command lines on RabbitMQ, with the machine's own curl, and on the model.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import amqp from 'amqplib';
import { narrowed, playAll, SETTLING } from '../http/compare.ts';
import { openSite } from '../http/site.ts';
import { freePorts, startRabbitMQ } from './rabbitmq.ts';

const EXPECTED = join(import.meta.dirname, '..', 'http', 'expected.json');

export default async function (_url, _rabbit, { record }) {
  const { run, site } = await openSite();
  const model = await playAll({ run, settle: () => site.wait(SETTLING) });
  const real = (await playOnRabbitMQ()).map((answer, i) => ({
    ...answer,
    ...('json' in answer && { json: narrowed(answer.json, model[i].json) }),
  }));
  if (record) writeFileSync(EXPECTED, `[\n${real.map((answer) => JSON.stringify(answer)).join(',\n')}\n]\n`);
  const differ = (other) => real.flatMap((answer, i) => (isDeepStrictEqual(answer, other[i]) ? [] : [i]));
  for (const other of [model, JSON.parse(readFileSync(EXPECTED, 'utf8'))]) {
    const places = differ(other);
    assert.deepEqual(
      places.map((i) => other[i]),
      places.map((i) => real[i]),
    );
  }
}

async function playOnRabbitMQ() {
  const [metricsPort] = await freePorts(1);
  const rabbit = await startRabbitMQ(['prometheus.tcp.ip = 127.0.0.1', `prometheus.tcp.port = ${metricsPort}`]);
  try {
    await rabbit.run('rabbitmq-plugins', 'enable', 'rabbitmq_prometheus');
    const ports = { 5672: rabbit.port, 15672: rabbit.ports.http, 15692: metricsPort };

    const connection = await amqp.connect(rabbit.url, { clientProperties: { connection_name: 'worker' } });
    // The last request closes it.
    connection.on('error', () => {});
    const channel = await connection.createChannel();
    await channel.assertQueue('payments');
    await channel.prefetch(10);
    await channel.consume('payments', () => {}, { consumerTag: '0' });
    // The API lists neither the connection nor the consumer before it has collected its statistics.
    await setTimeout(SETTLING);

    const run = (args) =>
      new Promise((resolve) => {
        const local = args.map((arg) =>
          arg.replace(/localhost:(1?56[79]2)\b/, (_, port) => `127.0.0.1:${ports[port]}`),
        );
        const child = execFile('curl', local, { env: { PATH: process.env.PATH } }, (_, stdout, stderr) =>
          resolve({ stdout, stderr, exitCode: child.exitCode }),
        );
      });
    return await playAll({ run, settle: () => setTimeout(SETTLING) });
  } finally {
    await rabbit.stop();
  }
}
