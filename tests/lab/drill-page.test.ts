import { describe, expect, test } from 'vitest';
import { filesOf, readEnv } from '../../src/lab/drill/env-file.ts';
import { markdownOf } from '../../src/lab/drill/markdown.ts';
import { segmentsOf } from '../../src/lab/drill/segments.ts';
import { deal, isWork, newWork, seedIn } from '../../src/lab/drill/work.ts';
import { span } from '../../src/lab/words/drill.ts';
import { code, strong } from '../../src/lab/words/sentence.ts';

describe('dealing', () => {
  const drills = [...'abcdefghijklm'];
  const seeds = [...Array(2_600).keys()];

  test('gives each drill its share, with each of its causes', () => {
    for (const drill of drills) {
      const own = seeds.filter((seed) => deal(drills, seed) === drill);
      expect(own.length).toBeGreaterThan(150);
      expect(new Set(own.map((seed) => seed % 6)).size).toBe(6);
    }
  });

  test('a new drill takes some seeds, and leaves the rest as they were', () => {
    const moved = seeds.filter((seed) => deal(['new', ...drills], seed) !== deal(drills, seed));
    expect(new Set(moved.map((seed) => deal(['new', ...drills], seed)))).toEqual(new Set(['new']));
  });
});

test('a seed is a whole number', () => {
  expect(['0', ' 42 ', '999999999'].map(seedIn)).toEqual([0, 42, 999_999_999]);
  for (const text of ['', '-1', '1.5', '1e3', '0x10', '1000000000']) expect(seedIn(text)).toBeUndefined();
});

test('saved work is known by its shape', () => {
  const work = newWork('frozen-queue', 3, true);
  expect(isWork(JSON.parse(JSON.stringify(work)))).toBe(true);
  for (const other of [null, 'work', {}, { ...work, hints: [] }, { ...work, file: { ...work.file, looks: null } }])
    expect(isWork(other)).toBe(false);
});

describe('an environment file', () => {
  test('reads as it was written', () => {
    const env = { QUEUE: 'a.b', KEY: 'order.#', URL: 'amqp://x?heartbeat=0', EMPTY: '' };
    expect(readEnv(filesOf({ files: {}, env })['.env'])).toEqual({ env });
  });

  test('may be pasted with a BOM, CRLF, comments and quotes', () => {
    const pasted = '\uFEFFA = 1 # one\r\n\r\n# note\r\nexport B="x # y"\r\n';
    expect(readEnv(pasted)).toEqual({ env: { A: '1', B: 'x # y' } });
  });

  test('names a line that is no setting', () => expect(readEnv('A=1\nB 2')).toEqual({ badLine: 2 }));
});

test('a segment is listed once, and has crossed only if the other end saw that very one', () => {
  const packet = (t, seenAt, direction, flag = 'PSH') => ({ t, seenAt, direction, flag, client: 'a:1', bytes: 8 });
  const segments = segmentsOf([
    packet(0, 'client', 'to-broker'),
    packet(5_000, 'client', 'to-broker'),
    packet(5_000, 'client', 'to-broker'),
    packet(5_001, 'broker', 'to-broker'),
    packet(5_001, 'broker', 'to-broker'),
    packet(5_002, 'client', 'to-client', 'RST'),
  ]);
  expect(segments.map(({ t, crossed }) => `${t} ${crossed}`)).toEqual([
    '0 false',
    '5000 true',
    '5000 true',
    '5002 false',
  ]);
});

test('a length of time has its two largest units', () => {
  const lengths = [400, 59_999, 60_000, 3_601_000, 3_660_000, 111_600_000];
  expect(lengths.map(span)).toEqual(['400 ms', '59 s', '1 min', '1 h', '1 h 1 min', '1 d 7 h']);
});

test("a learner's text is never Markdown or HTML in an exported debrief", () => {
  const items = [[strong('<b>*q*</b>'), ' [a](b)\n# c'], [code('`x` ``y``\n- z')]];
  const sections = [{ title: 'Done', blocks: [{ kind: 'list', items }] }];
  expect(markdownOf({ title: 'T', outcome: 'O', figures: [], sections }).split('\n').slice(-3, -1)).toEqual([
    '- **\\<b\\>\\*q\\*\\</b\\>** \\[a\\](b) \\# c',
    '- ``` `x` ``y`` - z ```',
  ]);
});
