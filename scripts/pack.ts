// Builds lib/, the `warren` command of an installed package: plain JavaScript for Node 20, with no dependencies.
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import compat from 'core-js-compat';
import { build, type Plugin } from 'esbuild';
import { CONTENT, readLabScript, readLessons } from '../src/cli/lessons.ts';
import { livePage } from '../src/cli/live-page.ts';
import { bundle, bundleWorker } from '../src/sandbox/bundle.ts';

const NODE = { oldest: '20.0', ours: '24.0' };
const BUILDERS = ['src/sandbox/bundle.ts', 'src/cli/live-page.ts'].map((path) => resolve(path));

/** Some bundled packages are CommonJS, and ask for Node's modules by `require`. */
const BANNER = `#!/usr/bin/env node
import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

const prebuilt: Plugin = {
  name: 'prebuilt',
  setup(plugin) {
    plugin.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) =>
      BUILDERS.includes(resolve(resolveDir, path)) ? { path: resolve('src/cli/prebuilt.ts') } : undefined,
    );
  },
};

/** Imports what our Node's standard library has and the oldest's lacks. */
function polyfills(): string {
  const lackedBy = (node: string): readonly string[] => compat({ targets: { node }, modules: ['core-js/es'] }).list;
  const unused = lackedBy(NODE.ours);
  const needed = lackedBy(NODE.oldest).filter((name) => !unused.includes(name));
  return needed.map((name) => `import 'core-js/modules/${name}.js';`).join('\n');
}

function write(path: string, text: string): void {
  mkdirSync(dirname(join('lib', path)), { recursive: true });
  writeFileSync(join('lib', path), text);
}

/** Other packages' code is bundled into the site and the command, so the licences of all that we build with go along. */
function licences(): string {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const files = Object.keys(packages).flatMap((folder) => (folder ? globSync(`${folder}/[Ll][Ii][Cc][Ee][Nn]*`) : []));
  const byText = Map.groupBy(
    files.filter((file) => statSync(file).isFile()),
    (file) => readFileSync(file, 'utf8').trim(),
  );
  const nameOf = (file: string): string | undefined => dirname(file).split('node_modules/').at(-1);
  return [...byText].map(([text, alike]) => `# ${alike.map(nameOf).join(', ')}\n\n${text}\n`).join('\n');
}

export async function buildCommand(): Promise<void> {
  rmSync('lib', { recursive: true, force: true });
  const prelude = await bundle({ stdin: { contents: polyfills(), resolveDir: '.' } });
  write('polyfills.js', prelude);
  await build({
    entryPoints: ['src/cli/warren.ts'],
    inject: ['lib/polyfills.js'],
    outdir: 'lib',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: `node${NODE.oldest}`,
    banner: { js: BANNER },
    plugins: [prebuilt],
  });
  rmSync('lib/polyfills.js');
  for (const name of ['engine', 'compiler', 'shell'] as const)
    write(`workers/${name}.js`, prelude + (await bundleWorker(name, 'node')));
  for (const { id } of readLessons())
    if (existsSync(join(CONTENT, id, 'lab.ts'))) write(`content/${id}.js`, await readLabScript(id));
  write('live-page.json', JSON.stringify(await livePage()));
  write('LICENCES.txt', licences());
}
