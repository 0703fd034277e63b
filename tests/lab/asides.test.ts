import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withAsides } from '../../src/lab/words/zh-cn/asides.ts';
import { aside, notModelled } from '../../src/ops/output.ts';
import { openSite } from '../http/site.ts';
import { createSite } from '../support/site.ts';

const written = globSync('src/ops/**/*.ts').flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/\baside\(\s*(['"`])(.+?)\1,?\s*\)/g)].map(([, , text]) => aside(text)),
);

test('each line that Warren adds to a tool’s output has its Chinese', () => {
  expect(written.length).toBeGreaterThan(5);
  for (const line of [...written, notModelled('shovels').message]) expect(withAsides(line)).toMatch(/\p{sc=Han}/u);
});

test('so have the refusals of curl and of an import', async () => {
  const load = (json) => createSite().run('rabbitmqctl', ['import_definitions'], JSON.stringify(json));
  const results = [
    await (await openSite()).run(['--cacert', 'x', 'localhost:15672']),
    await load({ parameters: [{ vhost: '/', name: 'a', component: 'shovel' }] }),
    await load({ vhosts: Array.from({ length: 5001 }, (_, i) => ({ name: `${i}` })) }),
  ];
  expect(results.map(({ stderr }) => withAsides(stderr))).toEqual([
    'curl: Warren 没有模拟 the option --cacert。\n',
    'Error:\ninvalid_definitions_file\nWarren 没有模拟 shovel parameters。\n',
    'Error:\ninvalid_definitions_file\nWarren 一次最多导入 5000 条定义，而这里有 5001 条。\n',
  ]);
});

test('the tool’s own lines stay as it prints them', () => {
  const output = `c1b2e5\r\n${aside('the model has no plugin rabbitmq_mqtt.')}Error: not found\n`;
  expect(withAsides(output)).toBe('c1b2e5\r\nWarren：模型里没有插件 rabbitmq_mqtt。\nError: not found\n');
});
