import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exampleSketch } from '../../src/playground/example.ts';
import { isLink, LINK_LIMITS, readLink, writeLink } from '../../src/playground/link.ts';
import { readSketch, readVisit } from '../../src/playground/schema.ts';
import { imported, kept, sampleText } from './files.ts';
import { run } from './running.ts';

const sketch = JSON.parse(kept('sketch-1.json'));
const link = await writeLink('sketch', sketch);
const problemOf = (promise) =>
  promise.then(
    () => undefined,
    ({ problem }) => problem,
  );
const opened = async (fragment) => readSketch((await readLink(fragment)).content);

test('a link gives back its sketch, even with the end of a sentence after it', async () => {
  expect(await opened(link)).toEqual(sketch);
  expect(await opened(`${link}).`)).toEqual(sketch);
});

test('a link of format 1 still opens, and plays its faults', async () => {
  const old = await opened(kept('sketch-link-1.txt'));
  expect(old).toEqual(sketch);
  const outcome = await run(old);
  expect(outcome.all('process-ended').map(({ actor, cause, t }) => [actor, cause.kind, t])).toEqual([
    ['warehouse', 'killed', 1_200],
  ]);
  expect(outcome.all('acked', ({ actor }) => actor === 'mailer').length).toBeGreaterThan(0);
});

test('a link from a lab, of format 1, still opens', async () => {
  const { kind, content } = await readLink(kept('lab-link-1.txt'));
  expect([kind, readVisit(content).origin]).toEqual([
    'lab',
    { lesson: 'reliability/crash-mid-ack', lab: 'charge', settings: {} },
  ]);
});

test.each(['3.8-cluster', '4.2-cluster', '4.2-vhost'])('all that is imported from %s survives a link', async (name) => {
  const whole = imported(sampleText(name));
  expect(await opened(await writeLink('sketch', whole))).toEqual(whole);
});

test('a link cut anywhere says that it is cut off', async () => {
  for (let end = '#sketch'.length; end < link.length; end++) {
    expect(isLink(link.slice(0, end))).toBe(true);
    expect(await problemOf(readLink(link.slice(0, end)))).toMatchObject({ kind: 'cut-off' });
  }
});

test('a changed link is damaged, and a later one is newer', async () => {
  expect(await problemOf(readLink(`${link.slice(0, 200)}AAAA${link.slice(204)}`))).toEqual({ kind: 'damaged' });
  expect(await problemOf(readLink(link.replace('=1.', '=2.')))).toEqual({ kind: 'newer' });
  expect(await problemOf(opened(await writeLink('sketch', { ...sketch, version: 2 })))).toEqual({ kind: 'newer' });
});

test('a link past either limit is neither written nor read', async () => {
  const noise = createHash('shake256', { outputLength: LINK_LIMITS.characters }).digest('hex');
  const roomy = gzipSync(Buffer.alloc(LINK_LIMITS.bytes + 1)).toString('base64url');
  const attempts = [
    writeLink('sketch', { noise }),
    writeLink('sketch', { name: 'a'.repeat(LINK_LIMITS.bytes) }),
    readLink(`#sketch=1.${noise.length}.${noise}`),
    readLink(`#sketch=1.${roomy.length}.${roomy}`),
  ];
  expect(await Promise.all(attempts.map(problemOf))).toEqual(attempts.map(() => ({ kind: 'too-long' })));
});

test.each([
  [{ queues: [{ vhost: '/' }] }, 'queues.0.name'],
  [{ nodes: [] }, 'nodes'],
  [{ origin: { lesson: '../..', lab: 'a', settings: {} } }, 'origin.lesson'],
  [{ actors: [{ ...exampleSketch('').actors[1], prefetch: -1 }] }, 'actors.0.prefetch'],
])('a link that holds something else names the field: %j', async (fields, field) => {
  expect(await problemOf(opened(await writeLink('sketch', { ...sketch, ...fields })))).toEqual({
    kind: 'malformed',
    field,
  });
});
