import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withAsides } from '../../src/lab/words/zh-cn/asides.ts';
import { aside, notModelled } from '../../src/ops/output.ts';

const written = globSync('src/ops/**/*.ts').flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/\baside\(\s*(['"`])(.+?)\1\s*\)/g)].map(([, , text]) => aside(text)),
);

test('each line that Warren adds to a tool’s output has its Chinese', () => {
  expect(written.length).toBeGreaterThan(5);
  for (const line of [...written, notModelled('shovels').message]) expect(withAsides(line)).toMatch(/\p{sc=Han}/u);
});

test('the tool’s own lines stay as it prints them', () => {
  const output = `c1b2e5\r\n${aside('the model has no plugin rabbitmq_mqtt.')}Error: not found\n`;
  expect(withAsides(output)).toBe('c1b2e5\r\nWarren：模型里没有插件 rabbitmq_mqtt。\nError: not found\n');
});
