// pika and the Java client against `npm run broker`: they get what RabbitMQ gives them, and the live stage tells of it.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import amqp from 'amqplib';
import { startBroker, watch } from '../live/support.ts';
import { commandFor, installClients } from './other-clients.ts';
import { inEmptyVhost } from './vhosts.ts';

const PATIENCE = 90_000;
const PRINTED = `hello hi left 0
work a b c left 0
fanout disk.full cpu.hot disk.slow left 0
direct disk.full left 0
topic disk.full disk.slow left 0
rpc c1 42
confirms nack
`;

function callOf(file, url) {
  const [command, ...args] = commandFor(join(import.meta.dirname, 'patterns', file));
  return [command, args, { env: { ...process.env, AMQP_URL: url }, timeout: PATIENCE }];
}

const outputOf = async (file, url) => (await promisify(execFile)(...callOf(file, url))).stdout;

async function untilTold(page, pattern) {
  for (let waited = 0; waited < PATIENCE && !pattern.test(page.lines().join('\n')); waited += 50) await sleep(50);
  assert.match(page.lines().join('\n'), pattern);
}

async function withBroker(use) {
  const broker = await startBroker();
  await use(broker).finally(broker.stop);
}

export default async function runOnTheLiveStage(_url, rabbit) {
  installClients();
  for (const [file, name] of Object.entries({ 'patterns.py': 'Pika', 'Patterns.java': 'Java' })) {
    assert.equal(await inEmptyVhost(rabbit, (url) => outputOf(file, url)), PRINTED);
    await withBroker(async ({ url, stage }) => {
      assert.equal(await outputOf(file, url), PRINTED);
      const page = await watch(stage);
      await untilTold(page, new RegExp(`${name} 1 got a nack in place of a confirm`));
      assert.deepEqual(Object.keys(page.show().trace.actors), [`${name} 1`, `${name} 2`]);
      assert.equal(page.lines(1).at(-1), 'The ack reached the broker, which deleted it from hello');
      assert.match(page.lines(12).join('\n'), /Dropped: cpu.hot matched no binding; disk.\* differs in word 1/);
    });
  }

  await withBroker(async ({ url, stage }) => {
    const [page, worker] = [await watch(stage), spawn(...callOf('Worker.java', url))];
    const connection = await amqp.connect(url);
    try {
      await untilTold(page, /worker subscribed to jobs/);
      const body = JSON.stringify({ type: 'cut', actor: 'worker', beforeAck: true });
      await fetch(`${stage}fault`, { method: 'POST', body });
      (await connection.createChannel()).sendToQueue('jobs', Buffer.from('job'));
      await untilTold(page, /cut before its ack.*to worker, marked redelivered.*deleted it from jobs/s);
    } finally {
      worker.kill();
      await connection.close();
    }
  });
}
