import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';

const LAYERS = [
  'pages',
  'components',
  'cli',
  'lab',
  'stage',
  'playground',
  'drills',
  'sandbox',
  'project',
  'authoring',
  'grading',
  'ops',
  'live',
  'sim',
];
const FOLDERS = ['content/part/lesson', ...LAYERS.map((layer) => `src/${layer}`), 'broker'];

test('the linter refuses each import that points up the layers, and none that points down', () => {
  const root = mkdtempSync(join(tmpdir(), 'warren-'));
  cpSync('biome.json', join(root, 'biome.json'));
  const upward = [];
  for (const [i, from] of FOLDERS.entries()) {
    for (const [j, to] of FOLDERS.entries()) {
      if (i === j || i === 0) continue;
      const file = `${from}/to-${j}.ts`;
      mkdirSync(join(root, from), { recursive: true });
      writeFileSync(join(root, file), `export { a } from '${relative(dirname(file), `${to}/index.ts`)}';\n`);
      if (j < i) upward.push(file);
    }
  }
  const flags = ['--vcs-enabled=false', '--reporter=concise', '--max-diagnostics=none', '--colors=off'];
  const { stdout, stderr } = spawnSync('biome', ['lint', ...flags], { cwd: root, encoding: 'utf8' });
  rmSync(root, { recursive: true });
  const refused = [...(stdout + stderr).matchAll(/(\S+\.ts):\S+ lint\/style\/noRestrictedImports/g)].map(
    ([, file]) => file,
  );
  expect(refused.sort()).toEqual(upward.sort());
});
