// Plays each transcript on RabbitMQ's own tools and on ours. TRANSCRIPT=name plays just that one.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { playOnModel } from '../tools/model-target.ts';
import { play, SETTLE, TRANSCRIPTS } from '../tools/transcript.ts';
import { startRabbitMQ } from './rabbitmq.ts';

/** Quorum queues and streams report their figures on a timer. */
const SETTINGS = ['collect_statistics_interval = 100'];

export default async function (_url, _rabbit, { record }) {
  for (const { path, text, name, nodes } of TRANSCRIPTS) {
    if (name !== (process.env.TRANSCRIPT ?? name)) continue;
    // Each real command starts an Erlang runtime, so a transcript takes a minute or two.
    console.log(`Playing ${name} ...`);
    const real = await playOnRabbitMQ(text, nodes);
    if (record) writeFileSync(path, real);
    assert.equal(await playOnModel(text, nodes), real, `${name}: the model differs from RabbitMQ`);
    assert.ok(record || real === text, `${name}: the recording is out of date`);
  }
}

async function playOnRabbitMQ(script, [, ...others] = []) {
  const first = await startRabbitMQ(SETTINGS);
  const all = [first];
  try {
    for (const name of others) all.unshift(await startRabbitMQ(SETTINGS, { name, beside: first }));
    const standIns = all.flatMap(({ home, port, ports }) => [
      [home, '/home'],
      [new RegExp(`\\b${port}\\b`, 'g'), '5672'],
      [new RegExp(`\\b${ports.http}\\b`, 'g'), '15672'],
      [new RegExp(`\\b${ports.clustering}\\b`, 'g'), '25672'],
      [new RegExp(`\\b${ports.epmd}\\b`, 'g'), '4369'],
      [`rabbit@${hostname()}`, 'rabbit@localhost'],
    ]);
    return await play(script, {
      url: first.url,
      run: first.attempt,
      write: (path, text) => writeFileSync(join(first.home, path), text),
      log: () => readFileSync(join(first.home, 'log', 'rabbit@localhost.log'), 'utf8'),
      settle: () => setTimeout(SETTLE),
      plain: (text) => standIns.reduce((result, [own, standIn]) => result.replaceAll(own, standIn), text),
    });
  } finally {
    for (const node of all) await node.stop();
  }
}
