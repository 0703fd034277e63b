// The command-line tools on a small broker and on a large one, in CPU time.

import { type BrokerEvent, Pattern } from '../broker/index.ts';
import { nodeLog } from '../src/ops/log/log.ts';
import type { Site } from '../src/ops/site.ts';
import { TOOLS } from '../src/ops/tools/index.ts';
import { type AdminEffect, applyAdminEffect } from '../src/sim/effects/admin.ts';
import { openCore, subscribe } from './broker-support.ts';
import { cpuTime, median } from './figures.ts';

const ROUNDS = 5;

async function time(what: string, action: (round: number) => unknown): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await cpuTime(() => action(round)));
  console.log(`  ${what}: ${median(times).toFixed(1)} ms`);
}

for (const [queues, connections] of [
  [5, 5],
  [2000, 10_000],
] as const) {
  const { broker, connection } = openCore(() => {});
  for (let n = 0; n < queues; n++) subscribe(connection, broker.admin.declareQueue({ name: `orders.${n}` }), 10);
  const opened = {
    type: 'connection-opened',
    node: 'rabbit@localhost',
    user: 'guest',
    vhost: '/',
    heartbeat: 60,
  } as const;
  const events = Array.from({ length: connections }, (_, n): BrokerEvent[] => [
    { ...opened, connection: n, name: '127.0.0.1:40001 -> 127.0.0.1:5672' },
    ...Array.from({ length: 13 }, () => ({ type: 'channel-opened', connection: n, channel: 1 }) as const),
    { type: 'connection-closed', connection: n, cause: { kind: 'by-client' } },
  ])
    .flat()
    .map((event, t) => ({ ...event, t }));
  const site: Site = {
    ...{ broker, node: opened.node, statistics: [], now: Date.now, events: () => events, wait: async () => {} },
    apply: (effect) => applyAdminEffect(effect as AdminEffect, broker),
  };
  let saved = '';
  const write = async (_: string, text: string): Promise<void> => {
    saved = text;
  };
  const files = { read: async () => saved, write };
  console.log(`${queues} queues with a consumer each, and ${events.length} events:`);
  for (const line of [
    'status',
    'list_queues name messages consumers policy',
    'list_consumers --formatter json',
    'set_policy cap ^orders\\. {"max-length":1ROUND}',
    'export_definitions all.json',
    'import_definitions all.json',
  ]) {
    await time(line.replace('ROUND', '0'), async (round) => {
      // A policy that is set again unchanged has nothing to do.
      const args = line.replace('ROUND', String(round)).split(' ');
      const { exitCode, stderr } = await TOOLS.rabbitmqctl.run({ args, stdin: '', files }, site);
      if (exitCode !== 0) throw new Error(stderr);
    });
  }
  await time('the log, for the first time', () => nodeLog({ ...site, broker: openCore(() => {}).broker }, site.node));
  await time('the log again', () => nodeLog(site, site.node));
}

console.log('A name of 255 characters that does not match:');
for (const source of ['^(a+)+$', `${'.*'.repeat(600)}x`])
  await time(source.slice(0, 12), () => new Pattern(source).matches(`${'a'.repeat(254)}!`));
