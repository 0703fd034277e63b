// What the live stage costs the TCP broker. Each broker is a process of its own, which reports its own CPU time.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { listen } from '../src/cli/broker-server.ts';
import { serveLiveStage } from '../src/cli/live-server.ts';
import { collectGarbage, median, perSecond } from './figures.ts';
import { MESSAGES, measure } from './tcp-load.ts';

const ROUNDS = 5;

async function beBroker(mode: string): Promise<void> {
  const server = await listen(0);
  const stage = mode === 'no stage' ? undefined : await serveLiveStage(server);
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    collectGarbage();
    process.send?.({ cpu: user + system, heap: process.memoryUsage().heapUsed });
  });
  process.on('disconnect', () => process.exit());
  process.send?.({ url: server.url, stage: stage?.url });
}

async function startBroker(mode: string) {
  const child = fork(import.meta.filename, [mode]);
  const [{ url, stage }] = await once(child, 'message');
  const feed = mode === 'watched' ? await fetch(`${stage}feed`) : undefined;
  feed?.body?.pipeTo(new WritableStream()).catch(() => {});
  const usage = async (): Promise<{ cpu: number; heap: number }> => {
    child.send('');
    return (await once(child, 'message'))[0];
  };
  return { mode, child, url, usage, rounds: [] as { rate: number; cpu: number; heap: number }[] };
}

if (process.argv[2]) await beBroker(process.argv[2]);
else {
  const brokers = await Promise.all(['no stage', 'unwatched', 'watched'].map(startBroker));
  for (let i = 0; i < ROUNDS; i++) {
    for (const { url, usage, rounds } of brokers) {
      const before = await usage();
      const rate = await measure(url);
      const { cpu, heap } = await usage();
      rounds.push({ rate, cpu: (cpu - before.cpu) / MESSAGES, heap });
    }
  }
  console.log(`The live stage's cost to the TCP broker: median of ${ROUNDS} alternating rounds`);
  for (const { mode, child, rounds } of brokers) {
    const [rate, cpu] = [median(rounds.map((round) => round.rate)), median(rounds.map((round) => round.cpu))];
    const heaps = rounds.map(({ heap }) => (heap / 2 ** 20).toFixed(0)).join(', ');
    console.log(`  ${mode}: ${perSecond(rate)}, ${cpu.toFixed(1)} µs of CPU a message; heap ${heaps} MiB`);
    child.disconnect();
  }
}
