import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/cli/broker-server.ts';
import { definitionsOf } from '../../src/ops/definitions/export.ts';
import { importDefinitions } from '../../src/ops/definitions/import.ts';
import { declaringCode, definitionsFile } from '../../src/playground/export.ts';
import { createSite } from '../support/site.ts';
import { awkwardDefinitions, imported, runProgram, sampleText } from './files.ts';

const FILES = [sampleText('4.2-cluster'), sampleText('3.8-cluster'), awkwardDefinitions()];

function declaredOn({ list }) {
  const { exchanges, queues, bindings } = imported(definitionsOf(list, list.exchanges(), list.queues()));
  return { exchanges, queues, bindings };
}

// The model's rabbitmqctl has no federation plugin.
test.each([FILES[0], FILES[1].replace('federation-upstream-set', 'ha-mode'), FILES[2]])(
  'rabbitmqctl takes the exported definitions, which have no users: %#',
  (file) => {
    const sketch = imported(file);
    const exported = JSON.parse(definitionsFile(sketch));
    const { site, admin } = createSite();
    importDefinitions(site, exported);
    expect(sketch).toMatchObject(declaredOn(admin));
    expect(Object.keys(exported)).toEqual(['vhosts', 'parameters', 'policies', 'exchanges', 'queues', 'bindings']);
  },
);

test('a policy is exported without mirroring, and with federation', () => {
  const { policies, parameters } = JSON.parse(definitionsFile(imported(FILES[1])));
  expect([...policies, parameters[0].value].map(({ definition }) => definition)).toEqual([
    { 'alternate-exchange': 'dead', 'federation-upstream-set': 'all' },
    { 'dead-letter-exchange': 'dead' },
    { 'max-length': 1000 },
  ]);
});

test.each(FILES)('the exported program declares the topology: %#', async (file) => {
  const sketch = imported(file);
  const server = await listen(0);
  onTestFinished(() => server.close());
  const { admin } = server.broker;
  for (const { name: vhost } of sketch.vhosts) {
    admin.addVhost(vhost);
    admin.setPermissions('guest', { vhost, configure: '.*', write: '.*', read: '.*' });
  }
  await runProgram(declaringCode(sketch), server.url);
  expect(sketch.bindings.length).toBeGreaterThan(2);
  expect(sketch).toMatchObject(declaredOn(admin));
});
