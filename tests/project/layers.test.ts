import { spawnSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';

const read = (path) => [path, readFileSync(path, 'utf8')];

/** From the top down, as the manual's table has them. */
const LAYERS = [...readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| (`(?:content|src|broker)\/.*?) \|/gm)]
  .flatMap(([, folders]) => folders.split(', '))
  .map((folder) => folder.replace(/\/?`/g, ''));

const FORMS = {
  'export.ts': (path) => `export { a } from '${path}';`,
  'deep/type.ts': (path) => `import type { A } from '${path}';`,
  'lazy.ts': (path) => `await import('${path}');`,
  'page.astro': (path) => `---\nimport '${path}';\n---`,
};

/** Those of the files whose imports the linter refuses. */
function refusedAmong(files) {
  using folder = folderWith({
    ...files,
    ...Object.fromEntries(['biome.json', ...globSync('scripts/*.grit')].map(read)),
  });
  const flags = ['--vcs-enabled=false', '--reporter=concise', '--max-diagnostics=none', '--colors=off'];
  const { stdout, stderr } = spawnSync('biome', ['lint', ...flags], { cwd: folder.path, encoding: 'utf8' });
  const refusals = (stdout + stderr).matchAll(/(\S+?):\S+ (?:plugin|lint\/style\/noRestrictedImports)/g);
  return [...refusals].map(([, file]) => file).sort();
}

test('the linter refuses each import that points up the layers, and none that points down', () => {
  expect([LAYERS[0], LAYERS.at(-1)]).toEqual(['content', 'broker']);
  const imports = LAYERS.slice(1).flatMap((from) =>
    LAYERS.filter((to) => to !== from).flatMap((to) =>
      Object.entries(FORMS).map(([name, form]) => {
        const file = `${from}/to-${LAYERS.indexOf(to)}-${name}`;
        const upward = LAYERS.indexOf(to) < LAYERS.indexOf(from);
        return { file, upward, text: form(relative(dirname(file), `${to}/index.ts`)) };
      }),
    ),
  );
  expect(refusedAmong(Object.fromEntries(imports.map(({ file, text }) => [file, text])))).toEqual(
    imports.flatMap(({ file, upward }) => (upward ? file : [])).sort(),
  );
});

test('the linter refuses a way into the broker but its index, and a lab’s into the rest of src/', () => {
  const files = {
    'content/part/lesson/lab.ts': "import '../../../src/sim/clock.ts';",
    'src/sim/clock.ts': "import '../../broker/config.ts';",
  };
  expect(refusedAmong(files)).toEqual(Object.keys(files));
});
