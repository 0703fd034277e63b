import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PassThrough as NodePassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PassThrough } from '../../src/sim/node/streams.ts';

const require = createRequire(import.meta.url);
const { Mux } = require(join(dirname(require.resolve('amqplib')), 'lib/mux.js'));

/** All that a program could tell of three channels' buffers under amqplib's multiplexer. */
async function observe(create, steps, onDrain) {
  const seen = [];
  const mux = new Mux({ on() {}, write: ({ id }) => seen.push(`sent ${id}`) > 0 });
  const buffers = [create(), create(), create()];
  const ended = new Set();
  let written = 0;
  const write = (channel, count) => {
    const buffer = buffers[channel];
    for (let i = 0; i < count && !ended.has(channel); i++)
      seen.push(`wrote ${buffer.write({ id: written++ })}, ${buffer.writableLength} waiting`);
  };
  const refills = [...onDrain];
  for (const [channel, buffer] of buffers.entries()) {
    mux.pipeFrom(buffer);
    buffer.on('drain', () => {
      seen.push(`drained ${channel}`);
      write(channel, refills.pop() ?? 0);
    });
  }
  for (const [action, channel, count] of steps) {
    if (action === 'write') write(channel, count);
    else if (action === 'tick') await new Promise(process.nextTick);
    else if (action === 'turn') await setImmediate();
    else if (count === 1 && !ended.has(channel)) buffers[ended.add(channel) && channel].end();
  }
  for (let i = 0; i < 5; i++) await setImmediate();
  return seen;
}

test("a channel's buffer pauses, drains and takes turns as Node's PassThrough does", async () => {
  const count = fc.integer({ min: 1, max: 14 });
  const step = fc.tuple(fc.constantFrom('write', 'write', 'tick', 'turn', 'end'), fc.nat(2), count);
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 5 }),
      fc.array(step, { maxLength: 25, size: 'max' }),
      fc.array(count),
      async (highWaterMark, steps, onDrain) => {
        const inNode = await observe(() => new NodePassThrough({ objectMode: true, highWaterMark }), steps, onDrain);
        expect(await observe(() => new PassThrough(process.nextTick, highWaterMark), steps, onDrain)).toEqual(inNode);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
