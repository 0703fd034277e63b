import { expect, test } from 'vitest';
import { drillNames, readDrillSource } from '../../src/cli/drills.ts';
import { readSeed } from '../../src/drills/prepare.ts';
import { Reader } from '../../src/drills/reader.ts';
import { loadDrill } from '../support/drills.ts';

// A seed that the build has not read makes its page fetch the parsers, which is past its budget.
test.each(drillNames())(
  'the build reads all that seeds of %s open on, and not only those that it tries',
  async (name) => {
    const [{ files, readings }, { drill }] = await Promise.all([readDrillSource(name), loadDrill(name)]);
    const reader = new Reader(JSON.parse(JSON.stringify(readings)));
    for (let seed = 1_000; seed < 1e9; seed += 1_999_993) readSeed(reader, drill, files, seed);
    expect(reader.readings).toEqual(readings);
  },
);
