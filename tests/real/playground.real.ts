// What the playground exports goes into RabbitMQ, and what RabbitMQ then exports is the same topology.
import assert from 'node:assert/strict';
import { declaringCode, definitionsFile } from '../../src/playground/export.ts';
import { awkwardDefinitions, imported, runProgram, sampleText } from '../playground/files.ts';

const sorted = (value) =>
  typeof value !== 'object' || Array.isArray(value)
    ? value
    : Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
const inOrder = (items) => items.map((item) => JSON.stringify(item, (_, value) => sorted(value))).sort();

export default async function (url, rabbit) {
  const call = async (method, path, body) => {
    const response = await rabbit.http(method, path, body);
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return text;
  };
  const inOwnVhost = sampleText('4.2-vhost').replace(/("original_vhost_name": ?)"\/"/, '$1"sample"');

  await rabbit.run('rabbitmq-plugins', 'enable', 'rabbitmq_federation');
  for (const file of [inOwnVhost, sampleText('3.8-cluster'), awkwardDefinitions()]) {
    const sketch = imported(file);
    const exported = definitionsFile(sketch);
    const paths = sketch.vhosts.map(({ name }) => encodeURIComponent(name));
    const expectBack = async (sections) => {
      const back = imported(await call('GET', 'definitions'));
      const isOurs = (item) => paths.includes(encodeURIComponent(item.vhost ?? item.name));
      const wanted = imported(exported);
      for (const section of sections) assert.deepEqual(inOrder(back[section].filter(isOurs)), inOrder(wanted[section]));
      for (const path of paths) await call('DELETE', `vhosts/${path}`);
    };

    await call('POST', 'definitions', JSON.parse(exported));
    await expectBack(['vhosts', 'policies', 'exchanges', 'queues', 'bindings']);

    for (const path of paths) {
      await call('PUT', `vhosts/${path}`, {});
      await call('PUT', `permissions/${path}/guest`, { configure: '.*', write: '.*', read: '.*' });
    }
    await runProgram(declaringCode(sketch), url);
    await expectBack(['exchanges', 'queues', 'bindings']);
  }
  await rabbit.run('rabbitmq-plugins', 'disable', 'rabbitmq_federation');
}
