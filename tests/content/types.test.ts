import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONTENT, readLessons } from '../../src/cli/lessons.ts';

test('every starter and solution type-checks against what the editor knows', () => {
  const root = '.cache/editor-types';
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  for (const { id } of readLessons()) {
    for (const version of ['start', 'solution']) {
      const layers = ['../start', 'start', version].map((layer) => join(CONTENT, id, layer)).filter(existsSync);
      for (const layer of layers) cpSync(layer, join(root, id, version), { recursive: true });
    }
  }
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'preserve',
    moduleDetection: 'force',
    lib: ['esnext'],
    types: [],
    skipLibCheck: true,
  };
  const include = ['.', '../../src/lab/editor/runtime-types'];
  writeFileSync(join(root, 'tsconfig.json'), JSON.stringify({ compilerOptions, include }));
  expect(spawnSync('tsc', ['-p', root], { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
