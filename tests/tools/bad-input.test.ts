import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportDefinitions } from '../../src/ops/definitions/export.ts';
import { unreadPart } from '../../src/ops/json.ts';
import { CATALOGUE, commandsOf } from '../../src/ops/tools/catalogue.ts';
import { COMMANDS } from '../../src/ops/tools/commands/index.ts';
import { TOOLS } from '../../src/ops/tools/index.ts';
import { SUMMARIES } from '../../src/ops/tools/summaries.ts';
import { createSite } from '../support/site.ts';

const NODES = ['rabbit@mq1', 'rabbit@mq2', 'rabbit@mq3'];
const ALL = Object.keys(CATALOGUE.tools).flatMap((tool) => commandsOf(tool).map((name) => [tool, name]));

function shop(nodes = NODES.slice(0, 1)) {
  const world = createSite({ nodes });
  world.admin.declareQueue({ name: 'q' });
  world.admin.declareQueue({ name: 'qq', arguments: { 'x-queue-type': 'quorum' } });
  world.connect().publish('q', 'kept');
  const state = () =>
    JSON.stringify([exportDefinitions(world.site), world.admin.list.queues(), world.admin.list.connections().length]);
  return { ...world, state };
}

test('no command line throws, and one that fails changes nothing', async () => {
  const word = fc.oneof(
    fc.constantFrom(
      'q',
      'qq',
      'guest',
      '/',
      'all',
      'absolute',
      '1',
      '0',
      '-1',
      '',
      '(',
      '.*',
      '{}',
      '{"max-length":1}',
      'null',
    ),
    fc.constantFrom(
      'name',
      'constructor',
      '__proto__',
      '-',
      '--',
      '-q',
      '-p',
      '-n',
      '--formatter=json',
      '--formatter=erlang',
      ...NODES,
    ),
    fc.string(),
  );
  const modelled = ALL.filter(([, name]) => COMMANDS.has(name));
  const holds = fc.asyncProperty(
    fc.constantFrom(...modelled),
    fc.array(word, { maxLength: 4 }),
    fc.boolean(),
    async ([tool, name], args, cluster) => {
      const { site, run, state } = shop(cluster ? NODES : undefined);
      await site.wait(100);
      const before = state();
      TOOLS[tool].complete([name, ...args], site);
      const { exitCode } = await run(tool, [name, ...args]);
      if (exitCode !== 0 && !name.startsWith('await')) expect(state()).toBe(before);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 1500 });
});

test('every real command is either modelled or says that it is not, and has its help', async () => {
  const { run } = shop();
  for (const [tool, name] of ALL) {
    expect((await run(tool, ['help', name])).stdout).toContain(`${tool} [--node <node>]`);
    if (COMMANDS.has(name) || name === 'help') continue;
    const stderr = `Warren does not model '${tool} ${name}'. Nothing was changed.\n`;
    expect(await run(tool, [name])).toEqual({ stdout: '', stderr, exitCode: 3 });
  }
  expect(Object.keys(SUMMARIES).sort()).toEqual([...COMMANDS.keys(), 'help'].sort());
  expect([...COMMANDS.keys()].filter((name) => !CATALOGUE.commands[name])).toEqual([]);
});

test('each listing has just the columns that the real one has', () => {
  const listings = [...COMMANDS].filter(([, { columns }]) => columns);
  expect(listings.length).toBeGreaterThan(7);
  for (const [name, { columns }] of listings) {
    expect([name, columns.toSorted().join(' ')]).toEqual([name, CATALOGUE.commands[name].columns]);
  }
});

test.each([
  ['rabbitmqctl', ['list_queues', 'name', 'disk_reads'], 'the column disk_reads'],
  ['rabbitmqctl', ['status', '--formatter', 'erlang'], '--formatter erlang'],
  ['rabbitmqctl', ['set_policy', 'p', '(a)\\1', '{"max-length":1}'], '\\1 in a pattern'],
  ['rabbitmqctl', ['set_policy', 'p', 'a', `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`], 'JSON that is nested'],
  ['rabbitmq-plugins', ['enable', 'rabbitmq_shovel'], 'the plugin rabbitmq_shovel'],
  ['rabbitmq-upgrade', ['drain'], 'rabbitmq-upgrade'],
])('what is real but not modelled is said to be: %#', async (tool, args, what) => {
  const { run, files } = shop();
  const { stderr, exitCode } = await run(tool, args);
  expect([exitCode, files.size]).toEqual([3, 0]);
  expect(stderr).toContain(`Warren does not model ${what}`);
});

const GOOD = { users: [{ name: 'app', password: 'x', tags: '' }], queues: [{ name: 'new', vhost: '/' }] };

test.each([
  [{ exchanges: [{ name: 'x', vhost: '/', type: 'nope' }] }, "unknown exchange type 'nope'"],
  [
    { bindings: [{ vhost: '/', source: 'x', destination: 'new', destination_type: 'queue', routing_key: '' }] },
    "no exchange 'x'",
  ],
  [{ policies: [{ vhost: '/', name: 'p', pattern: '(', definition: { 'max-length': 1 } }] }, 'missing )'],
  [{ permissions: [{ user: 'app', vhost: '/', configure: '', write: '' }] }, 'permissions.0.read should be string'],
  [{ queues: Array.from({ length: 5000 }, (_, n) => ({ name: `q${n}`, vhost: '/' })) }, 'at most 5000'],
])('definitions with one fault import nothing: %#', async (fault, cause) => {
  const { run, state } = shop();
  const before = state();
  const { stderr, exitCode } = await run('rabbitmqctl', ['import_definitions'], JSON.stringify({ ...GOOD, ...fault }));
  expect(stderr).toContain(cause);
  expect([exitCode, state()]).toEqual([69, before]);
});

test('a file saved on Windows is imported as a clean one is', async () => {
  const [clean, saved] = [shop(), shop()];
  const text = JSON.stringify(GOOD, null, 2);
  clean.files.set('d.json', text);
  saved.files.set('d.json', `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  for (const { run } of [clean, saved]) await run('rabbitmqctl', ['import_definitions', 'd.json']);
  expect(saved.admin.authenticate('app', 'x')).toBeDefined();
  expect(saved.state()).toBe(clean.state());
});

test('a table with a 64-bit integer is exported', async () => {
  const { run, admin } = shop();
  admin.declareQueue({ name: 'big', arguments: { mark: 2n ** 60n } });
  const { queues } = JSON.parse((await run('rabbitmqctl', ['export_definitions', '-'])).stdout);
  expect(queues.at(-1).arguments.mark).toBe(2 ** 60);
});

test('the place of a fault in JSON is found', async () => {
  await fc.assert(
    fc.property(fc.json(), (text) => unreadPart(`${text} ,rest`) === ',rest'),
    { seed: 1 },
  );
  expect(['{"a":1,}', '{a:1}', '[1 2]', '{"a" 1}', '[1,'].map(unreadPart)).toEqual(['}', 'a:1}', '2]', '1}', '']);
});
