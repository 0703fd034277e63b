// `npm run broker` against real RabbitMQ, each a process of its own, through amqplib with confirms and acks.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startRabbitMQ } from '../tests/real/rabbitmq.ts';
import { median, perSecond, verdict } from './figures.ts';
import { measure } from './tcp-load.ts';

const ROUNDS = 5;

async function urlIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /amqp:\S+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error('The broker did not start.');
}

const rabbit = await startRabbitMQ();
const tasks = join(import.meta.dirname, '..', 'scripts', 'tasks.ts');
const core = spawn(process.execPath, [tasks, 'broker', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const url = await urlIn(core.stdout);
  const rounds: { ours: number; theirs: number }[] = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push({ ours: await measure(url), theirs: await measure(rabbit.url) });
  const [ours, theirs] = [median(rounds.map((round) => round.ours)), median(rounds.map((round) => round.theirs))];
  console.log(`Broker core against RabbitMQ, over TCP: median of ${ROUNDS} alternating rounds`);
  console.log(`  core ${perSecond(ours)}, RabbitMQ ${perSecond(theirs)}`);
  console.log(`  ratio ${(ours / theirs).toFixed(1)}× (target 2× ${verdict(ours / theirs >= 2)})`);
} finally {
  core.kill();
  await rabbit.stop();
}
