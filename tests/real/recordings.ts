// Plays the recorded scenarios and programs on real RabbitMQ, to check the recordings or to make them.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as corpus from '../conformance/corpus.ts';
import * as recorded from '../conformance/recorded/index.ts';
import { inParallel } from './pool.ts';
import { playOnReal } from './real-target.ts';

const AT_ONCE = 12;

export const RECORDINGS = [...corpus.scenarios, ...recorded.programs].map(({ id }) => id);

/** Gives the number that differ. With `record`, those are rewritten instead. */
export async function checkRecordings(rabbit, { record, only }) {
  const sets = [
    {
      file: corpus.EXPECTED,
      all: corpus.scenarios,
      run: (each) => corpus.runScenario(each, rabbit.url, { now: Date.now, sleep }),
    },
    { file: recorded.EXPECTED, all: recorded.programs, run: ({ steps }) => playOnReal(rabbit, steps) },
  ];
  let differing = 0;
  for (const { file, all, run } of sets) {
    const expected = JSON.parse(readFileSync(file, 'utf8'));
    const chosen = all.filter(({ id }) => id.includes(only));
    const changed = new Map();
    const check = async (each) => {
      const got = await run(each).catch((error) => ({ error: error.message }));
      if (isDeepStrictEqual(got, expected[each.id])) changed.delete(each.id);
      else changed.set(each.id, got);
    };
    await inParallel(
      chosen.filter(({ alone }) => !alone),
      AT_ONCE,
      check,
    );
    // These wait on the real clock, so one that differs in the crowd gets a second go by itself.
    await inParallel(
      chosen.filter(({ id, alone }) => alone || (changed.has(id) && id in expected)),
      1,
      check,
    );
    for (const [id, got] of changed) {
      console.log(
        record
          ? `Recorded ${id}`
          : `${id}\n  recorded: ${JSON.stringify(expected[id])}\n  RabbitMQ: ${JSON.stringify(got)}`,
      );
    }
    if (record && changed.size > 0)
      write(
        file,
        all.map(({ id }) => [id, changed.get(id) ?? expected[id]]),
      );
    if (record) continue;
    console.log(`${chosen.length - changed.size} of ${chosen.length} recordings hold on RabbitMQ.`);
    differing += changed.size;
  }
  return differing;
}

function write(file, recordings) {
  const show = (value) =>
    Array.isArray(value)
      ? `[\n    ${value.map((item) => JSON.stringify(item)).join(',\n    ')}\n  ]`
      : JSON.stringify(value);
  const lines = recordings
    .filter(([, value]) => value !== undefined)
    .map(([id, value]) => `  ${JSON.stringify(id)}: ${show(value)}`);
  writeFileSync(file, `{\n${lines.join(',\n')}\n}\n`);
}
