import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'amqplib';
import { startRabbitMQ } from '../tests/real/rabbitmq.ts';
import { median } from './figures.ts';

const ORDERS = 4;
const ROUNDS = 15;

// The bank answers at once and the restart does not wait, so this is the least that a real crash can cost.
const WORKER = `import amqp from 'amqplib';
  const ch = await (await amqp.connect(process.argv[1], { noDelay: true })).createChannel();
  await ch.prefetch(1);
  let left = ${ORDERS};
  await ch.consume('payments', async (msg) => {
    if (process.argv[2] === 'doomed') process.kill(process.pid, 'SIGKILL');
    ch.ack(msg);
    if (--left === 0) await ch.close().then(() => process.exit());
  });`;

/** The median time of one run made for real: publish the orders, kill the worker before an ack, restart it, drain. */
export async function realCrashTime(): Promise<number> {
  const rabbit = await startRabbitMQ();
  const connection = await connect(rabbit.url, { noDelay: true });
  const channel = await connection.createConfirmChannel();
  await channel.assertQueue('payments');
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    for (let i = 0; i < ORDERS; i++) channel.sendToQueue('payments', Buffer.from('{}'), { persistent: true });
    await channel.waitForConfirms();
    for (const fate of ['doomed', 'spared']) {
      await once(
        spawn(process.execPath, ['--input-type=module', '-e', WORKER, rabbit.url, fate], { stdio: 'inherit' }),
        'exit',
      );
    }
    times.push(performance.now() - start);
  }
  await connection.close();
  await rabbit.stop();
  return median(times);
}
