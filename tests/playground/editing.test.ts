import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { knownArguments } from '../../broker/index.ts';
import { ARGUMENT_HINTS } from '../../src/lab/words/building.ts';
import { connect } from '../../src/playground/connect.ts';
import { add, remove, replace } from '../../src/playground/edits.ts';
import { exampleSketch } from '../../src/playground/example.ts';
import { freshThing, KINDS } from '../../src/playground/fresh.ts';
import { whyRefused } from '../../src/playground/refusals.ts';
import { Undoable } from '../../src/playground/undo.ts';
import { readValue, writeValue } from '../../src/playground/values.ts';

const example = exampleSketch('shop');
const shop = add(example, freshThing(example, 'exchange'));
const thing = (name, sketch = shop) =>
  ['actors', 'exchanges', 'queues']
    .flatMap((section) => sketch[section].map((item) => ({ section, item })))
    .find(({ item }) => item.name === name);
const altered = (name, fields) => ({ ...thing(name), item: { ...thing(name).item, ...fields } });
const renamed = (sketch, from, name) => replace(sketch, thing(from, sketch), { ...thing(from, sketch).item, name });

describe('a line', () => {
  test.each([
    ['checkout', 'exchange', { exchange: 'exchange' }],
    ['checkout', 'emails', { exchange: '', keys: ['emails'] }],
    ['shipping', 'mailer', { queue: 'shipping' }],
    ['mailer', 'shipping', { queue: 'shipping' }],
    ['orders', 'emails', { source: 'orders', destination: 'emails', to: 'queue', key: '#' }],
    ['orders', 'exchange', { source: 'orders', destination: 'exchange', to: 'exchange' }],
    ['emails', 'exchange', { arguments: { 'x-max-length': 5, 'x-dead-letter-exchange': 'exchange' } }],
  ])('from %s to %s', (from, to, item) => {
    expect(connect(shop, thing(from), thing(to)).thing.item).toMatchObject(item);
  });

  test.each([
    ['checkout', 'mailer'],
    ['orders', 'mailer'],
    ['emails', 'shipping'],
    ['orders', 'orders'],
  ])('cannot join %s to %s', (from, to) => {
    expect(connect(shop, thing(from), thing(to))).toBeUndefined();
  });

  test.each(knownArguments.exchangeTypes())(
    'drawn twice from a %s exchange binds again only where that can matter',
    (type) => {
      const from = altered('exchange', { type });
      const sketch = replace(shop, thing('exchange'), from.item);
      const first = connect(sketch, from, thing('emails')).thing;
      const second = connect(add(sketch, first), from, thing('emails')).thing;
      expect(second.item.key !== first.item.key).toBe(['direct', 'topic', 'headers'].includes(type));
      expect([whyRefused(sketch, first), whyRefused(sketch, second)]).toEqual([undefined, undefined]);
    },
  );
});

describe('an edit', () => {
  const kill = {
    pin: 5,
    intervention: { at: 1, effect: { type: 'kill', actor: 'mailer' }, trigger: { actor: 'mailer', on: 'ack' } },
  };

  test.each(['orders', 'emails', 'mailer'])('that renames %s leaves nothing with the old name', (name) => {
    const { old, thing: deadLettering } = connect(shop, thing('shipping'), thing('orders'));
    const byName = { 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': 'emails' };
    const { vhost, ...binding } = shop.bindings[1];
    const effects = [
      { type: 'purge-queue', queue: 'emails' },
      { type: 'unbind', vhost, binding },
      { type: 'publish-message', vhost, exchange: '', key: 'emails' },
    ];
    const sketch = {
      ...add(replace(shop, old, deadLettering.item), altered('shipping', { name: 'wait', arguments: byName })),
      actors: [
        ...shop.actors,
        { kind: 'program', name: 'coded', vhost, was: { ...thing('mailer').item, name: 'coded' } },
      ],
      history: [kill, ...effects.map((effect) => ({ pin: 6, intervention: { at: 2, effect } }))],
      focus: { vhost, kind: 'queue', name: 'emails' },
    };
    expect(JSON.stringify(renamed(sketch, name, 'new'))).toBe(JSON.stringify(sketch).replaceAll(`"${name}"`, '"new"'));
  });

  test('leaves another vhost alone, and shares the lists that it did not change', () => {
    const sketch = add(shop, { section: 'bindings', item: { ...shop.bindings[1], vhost: 'eu' } });
    const next = renamed(sketch, 'emails', 'mail');
    expect(next.bindings.map(({ destination }) => destination)).toEqual(['shipping', 'mail', 'emails']);
    expect(remove(sketch, thing('emails')).bindings.map(({ vhost }) => vhost)).toEqual(['/', 'eu']);
    expect(next.exchanges).toBe(sketch.exchanges);
  });

  test('that renames a vhost moves its commands, and one that deletes it takes its programs’ files and faults', () => {
    const eu = { section: 'vhosts', item: { name: 'eu' } };
    const purge = { pin: 6, intervention: { at: 2, effect: { type: 'purge-queue', vhost: 'eu', queue: 'q' } } };
    const actors = [{ kind: 'program', name: 'mailer', vhost: 'eu', file: 'mailer.ts' }];
    const sketch = { ...add(shop, eu), actors, files: { 'mailer.ts': '' }, history: [kill, purge] };
    expect(JSON.stringify(replace(sketch, eu, { name: 'us' }))).not.toContain('"eu"');
    const { files, history } = remove(sketch, eu);
    expect([files, history]).toEqual([{}, [purge]]);
  });

  test('that deletes an actor deletes its faults', () => {
    expect(remove({ ...shop, history: [kill] }, thing('mailer')).history).toEqual([]);
  });
});

test('undo and redo restore the sketch and the selection, and keep its name', () => {
  const work = new Undoable(shop);
  work.selected = thing('emails');
  work.edit(remove(shop, thing('emails')));
  expect(work.selected).toBeUndefined();
  for (const text of ['a', 'ab']) work.edit({ ...work.sketch, files: { 'a.ts': text } }, undefined, 'a.ts');
  work.sketch = { ...work.sketch, name: 'mine' };
  work.undo();
  expect(work.sketch.files).toEqual({});
  work.undo();
  expect([work.sketch.queues, work.sketch.name, work.selected, work.canUndo]).toEqual([
    shop.queues,
    'mine',
    thing('emails'),
    false,
  ]);
  work.redo();
  work.edit(shop);
  expect(work.canRedo).toBe(false);
});

describe('the broker', () => {
  test.each(KINDS)('takes a new %s', (kind) => {
    expect(whyRefused(shop, freshThing(shop, kind, altered('emails', { name: 'a.(b' })))).toBeUndefined();
  });

  test.each([
    [altered('emails', { arguments: { 'x-message-ttl': 'soon' } }), 'expected integer, got longstr'],
    [
      altered('shipping', { arguments: { 'x-queue-type': 'quorum', 'x-max-priority': 3 } }),
      "invalid arg 'x-max-priority'",
    ],
    [altered('shipping', { durable: false }), 'non-durable'],
    [altered('orders', { name: 'amq.mine' }), 'reserved prefix'],
    [altered('mailer', { arguments: { 'x-stream-offset': 'first' } }), "invalid arg 'x-stream-offset'"],
    [altered('checkout', { keys: ['é'.repeat(128)] }), '255 bytes'],
    [
      { section: 'bindings', item: { ...shop.bindings[0], source: 'amq.headers', arguments: { 'x-match': 'most' } } },
      'Invalid x-match',
    ],
    [{ section: 'policies', item: { ...freshThing(shop, 'policy').item, pattern: '(' } }, 'regular expression'],
  ])('refuses in its own words: %#', (each, words) => {
    expect(whyRefused(shop, each)).toContain(words);
  });

  const { queueTypes, exchangeTypes, queue, consumer, exchange, binding, policy } = knownArguments;
  const tables = [
    ...queueTypes().flatMap((type) => [queue(type), consumer(type)]),
    ...exchangeTypes().flatMap((type) => [exchange(type), binding(type)]),
    policy(false),
  ];
  const offered = new Set(tables.flatMap((table) => [...table.keys()]));

  test('reads no argument that the forms do not offer', () => {
    const source = globSync('broker/**/*.ts')
      .map((file) => readFileSync(file, 'utf8'))
      .join();
    const read = [...source.matchAll(/(?:args|arguments)(?:\.(?:get|has)\(|, )'([\w-]+)'/g)].map(([, name]) => name);
    expect(read.length).toBeGreaterThan(10);
    expect(read.filter((name) => !offered.has(name))).toEqual([]);
  });

  test('knows no argument that has no hint', () => {
    const names = new Set([...offered].map((name) => name.replace(/^x-/, '')));
    expect([...names].sort()).toEqual([...Object.keys(ARGUMENT_HINTS), 'queue-type'].sort());
  });
});

test.each([
  ['5', 5],
  ['true', true],
  ['"5"', '5'],
  ['5s', '5s'],
  ['', ''],
  ['007', '007'],
  ['12345678901234567890', '12345678901234567890'],
  ['["a"]', ['a']],
])('the value typed as %s is read, and written back the same', (text, value) => {
  expect(readValue(text)).toEqual(value);
  expect(writeValue(value)).toBe(text);
});
