import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { isWork } from '../../src/lab/drill/work.ts';
import { Saved } from '../../src/lab/storage.ts';
import { allRecords, fieldOf, mergeRecords, sparesIn, swap } from '../../src/lab/your-work/records.ts';
import { newSketches, readWork, writeWork } from '../../src/lab/your-work/work-file.ts';

const LESSON = 'reliability/crash-mid-ack';
const SAMPLE = readFileSync(join(import.meta.dirname, 'work-1.json'), 'utf8');
const read = (text) => readWork(new TextEncoder().encode(text));
const textsIn = (records) => new Set(Object.values(records).flatMap((content) => fieldOf(content, 'text') ?? []));
const spareTexts = () => sparesIn(allRecords()).map(({ content }) => fieldOf(content, 'text'));

/** `room` is how many records it holds. */
function newBrowser(room = Infinity) {
  const items = new Map();
  vi.stubGlobal('localStorage', {
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (!items.has(key) && items.size >= room) throw new DOMException('full', 'QuotaExceededError');
      items.set(key, value);
    },
  });
}

async function newTab() {
  vi.resetModules();
  const troubles = [];
  const saved = new (await import('../../src/lab/storage.ts')).Saved(LESSON, (trouble) => troubles.push(trouble));
  saved.code('worker.ts');
  return { troubles, type: (text) => saved.saveCode('worker.ts', text) };
}

beforeEach(() => newBrowser());

test('a file of format 1 opens, with a record of each kind', () => {
  const work = read(`\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`);
  mergeRecords(work.records);
  const [lesson, drill] = [new Saved(LESSON), new Saved('drills/frozen-queue')];
  expect([lesson.code('worker.ts'), lesson.goals('charge')]).toEqual(['// from the laptop\n', ['kill']]);
  expect(drill.incident(drill.lastSeed(), isWork).file.seed).toBe(7);
  expect(spareTexts()).toEqual(['// from another tab']);
  expect(work.sketches).toMatchObject([{ name: 'From the laptop', queues: [{ name: 'emails' }] }]);
  expect(read(writeWork(work))).toEqual(work);
});

test('goals add up, and of two versions of a file either can be used', () => {
  const saved = new Saved(LESSON);
  saved.saveGoal('charge', 'find');
  saved.saveCode('worker.ts', '// mine');
  mergeRecords(read(SAMPLE).records);
  expect([saved.goals('charge'), saved.code('worker.ts')]).toEqual([['find', 'kill'], '// mine']);
  swap(sparesIn(allRecords()).find(({ content }) => content.includes('laptop')));
  expect([saved.code('worker.ts'), spareTexts().sort()]).toEqual([
    '// from the laptop\n',
    ['// from another tab', '// mine'],
  ]);
});

test('a merge loses nothing from either side, and a second changes nothing', async () => {
  const key = fc.constantFrom(
    'warren:code:a',
    'warren:code:b',
    'warren:spare:x:warren:code:a',
    'warren:spare:y:warren:code:b',
  );
  const content = fc.oneof(
    fc.string({ maxLength: 1 }).map((text) => JSON.stringify({ version: 1, text })),
    fc.constantFrom('{"version":2}', '{'),
  );
  const records = fc.dictionary(key, content);
  await fc.assert(
    fc.property(records, records, (ours, theirs) => {
      newBrowser();
      for (const item of Object.entries(ours)) localStorage.setItem(...item);
      mergeRecords(theirs);
      const merged = allRecords();
      expect(merged).toMatchObject(ours);
      expect(Object.values(merged)).toEqual(expect.arrayContaining(Object.values(theirs)));
      expect(mergeRecords(theirs).filter((outcome) => outcome !== 'same')).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('with too little room, an import says so and a swap loses neither version', () => {
  newBrowser(2);
  new Saved(LESSON).saveCode('worker.ts', '// mine');
  expect(mergeRecords(read(SAMPLE).records)).toEqual(['set-aside', 'no-room', 'no-room', 'no-room', 'no-room']);
  expect(() => swap(sparesIn(allRecords())[0])).toThrow('full');
  expect(textsIn(allRecords())).toEqual(new Set(['// mine', '// from the laptop\n']));
});

test('a sketch that is here under another name is not added again', () => {
  const [sketch] = read(SAMPLE).sketches;
  const changed = { ...sketch, seed: 2 };
  expect(newSketches([sketch, changed], [{ ...sketch, name: 'From the laptop 2' }])).toEqual([changed]);
});

test.each([
  ['{"queues": []}', { kind: 'not-work' }],
  [SAMPLE.replace('"version": 1', '"version": 2'), { kind: 'newer' }],
  [SAMPLE.replace('warren:code', 'other-site'), { kind: 'damaged' }],
  [SAMPLE.replace('"durable": true', '"durable": 1'), { kind: 'damaged', field: 'sketches: queues.0.durable' }],
  [SAMPLE.slice(0, 300), { flaw: { kind: 'cut-off' } }],
])('a bad file is refused with its cause: %#', (text, error) => {
  expect(() => read(text)).toThrow(expect.objectContaining(error));
});

test('two tabs on one file each keep their latest version', async () => {
  const [a, b] = [await newTab(), await newTab()];
  a.type('a1');
  a.type('a2');
  b.type('b1');
  b.type('b2');
  expect([new Saved(LESSON).code('worker.ts'), spareTexts(), a.troubles, b.troubles]).toEqual([
    'b2',
    ['a2'],
    [],
    ['set-aside'],
  ]);
  a.type('a3');
  expect(textsIn(allRecords())).toEqual(new Set(['a3', 'b2']));
  (await newTab()).type('a3, carried on');
  expect(textsIn(allRecords())).toEqual(new Set(['a3, carried on', 'b2']));
});
