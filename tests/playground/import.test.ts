import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DefinitionsError } from '../../src/ops/definitions/file.ts';
import { declaringCode, definitionsFile } from '../../src/playground/export.ts';
import { importSketch } from '../../src/playground/import.ts';
import { review } from '../../src/playground/review/review.ts';
import { binding, exchange, imported, queue, sampleText } from './files.ts';

const errorOf = (file) => {
  try {
    file instanceof Uint8Array ? importSketch('test', file) : imported(file);
  } catch (error) {
    return error;
  }
};

test('the exports of a cluster and of its one vhost give the same topology', () => {
  const [cluster, vhost] = ['4.2-cluster', '4.2-vhost'].map((name) => imported(sampleText(name)));
  expect(cluster.queues.map(({ name }) => name).sort()).toEqual(
    'audit parked payments shipping sms unrouted'.split(' '),
  );
  expect([cluster.exchanges.length, cluster.bindings.length, cluster.policies.length]).toEqual([3, 6, 1]);
  for (const section of ['vhosts', 'exchanges', 'queues', 'bindings', 'policies'])
    expect(vhost[section]).toEqual(cluster[section]);
  expect([cluster.omissions, vhost.omissions]).toEqual([[{ kind: 'credentials', count: 1 }], []]);
});

test('one vhost keeps its name and its default queue type, and is / if the file does not name it', () => {
  const named = imported({
    original_vhost_name: 'shop',
    metadata: { default_queue_type: 'quorum' },
    queues: [queue('q')],
  });
  expect(named.vhosts.map(({ name }) => name)).toEqual(['shop']);
  expect(named.queues).toMatchObject([{ vhost: 'shop', arguments: { 'x-queue-type': 'quorum' } }]);
  expect(imported({ rabbit_version: '3.8.0', queues: [queue('q')] }).queues).toMatchObject([{ vhost: '/' }]);
});

test('an old export loads, and all that is not modelled is listed', () => {
  const { queues, policies, users, omissions } = imported(sampleText('3.8-cluster'));
  expect(queues.map(({ vhost, name, arguments: args }) => `${vhost} ${name} ${args['x-queue-type']}`)).toEqual([
    'shop emails classic',
    'shop payments quorum',
    'shop parked classic',
    'staging emails classic',
  ]);
  expect(policies.at(-1)).toMatchObject({ name: 'cap', operator: true, definition: { 'max-length': 1000 } });
  expect(users).toEqual([
    { name: 'app', tags: ['management', 'monitoring'] },
    { name: 'seeded', tags: [] },
  ]);
  expect(
    omissions.map((left) => `${left.kind} ${left.name ?? left.source ?? left.count} ${left.keys ?? ''}`.trim()),
  ).toEqual([
    'credentials 4',
    'parameter to-hq',
    'parameter hq',
    'global-parameter vault',
    'user-limits app',
    'policy-keys ha-all ha-mode,ha-sync-mode',
    'policy-keys catch federation-upstream-set',
    'arguments emails x-ha-policy',
    'server-named amq.gen-JzTY20BRgKO',
    'exchange later',
    'binding later',
  ]);
});

test('no password reaches a sketch, an export or an error', () => {
  const text = sampleText('3.8-cluster');
  const sketch = imported(text);
  for (const output of [JSON.stringify(sketch), definitionsFile(sketch), declaringCode(sketch)])
    expect(output).not.toContain('hunter2');
  const secret = 'amqp://app:hunter2@hq';
  const refused = imported({ exchanges: [exchange(secret, secret)], queues: [queue('q', { 'x-queue-mode': secret })] });
  expect(refused.omissions.length).toBe(3);
  expect(JSON.stringify(refused)).not.toContain('hunter2');
  for (const { index } of text.matchAll(/hunter2/g)) {
    for (const broken of [text.slice(0, index + 7), `${text.slice(0, index)}"${text.slice(index)}`]) {
      const error = errorOf(broken);
      expect(error).toBeInstanceOf(DefinitionsError);
      expect(JSON.stringify([error, error.message, error.cause])).not.toContain('hunter2');
    }
  }
});

test('a byte-order mark, Windows line ends and unknown keys change nothing', () => {
  const text = sampleText('4.2-cluster');
  const saved = `\uFEFF${text.replaceAll('"vhost":', '"colour": null, "vhost":').replace('{', '{"extra": [1],')}`;
  expect(imported(saved.replaceAll('\n', '\r\n'))).toEqual(imported(text));
});

test.each([
  [' \n', { kind: 'empty' }],
  ['{\n  "queues": [\n    {"name": "a",}\n  ]\n}', { kind: 'syntax', line: 3, column: 18 }],
  ['<html>', { kind: 'syntax', line: 1, column: 1 }],
  ['{"name": "warren"}', { kind: 'not-definitions' }],
  ['null', { kind: 'not-definitions' }],
  ['{"queues": [{"name": 5}]}', { kind: 'shape', path: 'queues.0.name', expected: 'string' }],
  [`{"queues": [{"name": "q", "arguments": {"a": ${'['.repeat(9999)}${']'.repeat(9999)}}}]}`, { kind: 'shape' }],
  [{ queues: [queue('q', { a: { '!': 'table', value: 1 } })] }, { kind: 'shape', path: 'queues.0.arguments' }],
  [Buffer.from('\uFEFF{"queues": []}', 'utf16le'), { kind: 'encoding' }],
  [new Uint8Array(50_000_001), { kind: 'too-large', megabytes: 50 }],
  [{ queues: Array(200_001).fill({}) }, { kind: 'too-many', most: 200_000 }],
])('a bad file is refused with its cause: %#', (file, flaw) => {
  expect(errorOf(file).flaw).toMatchObject(flaw);
});

test('a file that is cut anywhere is said to be cut off', () => {
  const text = sampleText('4.2-vhost').trim();
  const kinds = Array.from({ length: text.length - 1 }, (_, i) => errorOf(text.slice(0, i + 1)).flaw.kind);
  expect(new Set(kinds)).toEqual(new Set(['cut-off']));
});

test('whatever the arguments, each definition is either kept or listed, and can be reviewed and exported', async () => {
  const names = ['x-message-ttl', 'x-dead-letter-exchange', 'x-queue-type', 'x-match', 'hash-header', 'CC'];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('x', '', 'quorum', 5, { '!': 'timestamp', value: 1 }),
  );
  const table = fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 3 });
  const type = fc.constantFrom('headers', 'topic', 'x-consistent-hash', 'x-plugin');
  await fc.assert(
    fc.property(type, table, table, table, (kind, a, b, c) => {
      const sketch = imported({
        exchanges: [exchange('x', kind, a)],
        queues: [queue('q', b)],
        bindings: [binding('x', 'q', '1', c)],
      });
      const listed = sketch.omissions.filter((left) => 'reason' in left);
      expect(sketch.exchanges.length + sketch.queues.length + sketch.bindings.length + listed.length).toBe(3);
      expect(review(sketch).filter(({ topic }) => topic === 'refused')).toEqual([]);
      expect(imported(definitionsFile(sketch)).bindings).toEqual(sketch.bindings);
    }),
    { seed: 1, numRuns: 400 },
  );
});
