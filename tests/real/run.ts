// `npm run test:real`: starts RabbitMQ and holds the project to it.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compareRandomPrograms } from './differential.ts';
import { startRabbitMQ } from './rabbitmq.ts';
import { checkRecordings, RECORDINGS } from './recordings.ts';

const USAGE = `Usage: npm run test:real -- [options] [programs] [recordings] [files]
With no part named, all three run.
  programs     random programs on the core and on RabbitMQ
    --count N    how many (300)
    --seed N     the first one's seed (1)
  recordings   what tests/conformance holds, on RabbitMQ again
    --record     rewrite those that differ
  files        each tests/real/*.real.ts
    --record     rewrite the tools' transcripts and catalogue
  --only TEXT  just the recordings and files with this in their name`;

const FILES = globSync('*.real.ts', { cwd: import.meta.dirname }).sort();

const parts = {
  programs: (rabbit) =>
    compareRandomPrograms(rabbit, { firstSeed: Number(flags.seed), count: Number(flags.count), shrinkAtMost: 3 }),
  recordings: (rabbit) => checkRecordings(rabbit, flags),
  async files(rabbit) {
    let failures = 0;
    for (const file of FILES.filter((each) => each.includes(flags.only))) {
      try {
        await (await import(join(import.meta.dirname, file))).default(rabbit.url, rabbit, flags);
        console.log(`${file} passed.`);
      } catch (error) {
        failures++;
        console.log(`${file} failed:`, error);
      }
    }
    return failures;
  },
};

const { flags, chosen } = parseOrQuit();
const rabbit = await startRabbitMQ();
let failures = 0;
for (const part of chosen) failures += await parts[part](rabbit);
await rabbit.stop();
process.exit(failures > 0 ? 1 : 0);

function parseOrQuit() {
  const text = (value) => ({ type: 'string', default: value });
  try {
    const options = { count: text('300'), seed: text('1'), only: text(''), record: { type: 'boolean' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((part) => !Object.hasOwn(parts, part));
    if (unknown) throw new Error(`There is no part '${unknown}'.`);
    const wrong = ['count', 'seed'].find((flag) => !/^[1-9]\d*$/.test(values[flag]));
    if (wrong) throw new Error(`--${wrong} takes a whole number above 0.`);
    const named = positionals.length > 0 ? positionals : values.record ? ['recordings'] : Object.keys(parts);
    const names = named.flatMap((part) => ({ files: FILES, recordings: RECORDINGS })[part] ?? []);
    if (values.only && !names.some((name) => name.includes(values.only)))
      throw new Error(`Nothing in ${named.join(' or ')} has '${values.only}' in its name.`);
    return { flags: values, chosen: named };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}
