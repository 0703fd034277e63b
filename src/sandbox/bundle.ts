// Builds the texts that workers are started from. This file runs in Node.
import { readFile } from 'node:fs/promises';
import { createRequire, findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { keepClosuresYoung } from './young-closures.ts';

export type WorkerName = 'engine' | 'compiler' | 'shell' | 'drill';

/** Found by search, since Astro runs this file from a chunk of its own. */
export const PROJECT_ROOT = dirname(findPackageJSON(import.meta.url) as string);

const SANDBOX = join(PROJECT_ROOT, 'src/sandbox');
const AMQPLIB = dirname(createRequire(import.meta.url).resolve('amqplib'));

export async function bundle(options: BuildOptions): Promise<string> {
  const common = { bundle: true, write: false, target: 'es2022', logLevel: 'silent', legalComments: 'none' } as const;
  const { outputFiles } = await build({
    ...common,
    absWorkingDir: PROJECT_ROOT,
    minify: true,
    ...options,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** amqplib reads its own package.json for the version alone. */
const versionOnly: Plugin = {
  name: 'version-only',
  setup(plugin) {
    plugin.onLoad({ filter: /package\.json$/ }, async ({ path }) => ({
      contents: JSON.stringify(JSON.parse(await readFile(path, 'utf8')), ['version']),
      loader: 'json',
    }));
  },
};

/** To inherit from a new object gives each handshake shapes that V8 has never seen. A copy reads the same. */
const copyHandshakeFields = (library: string): string =>
  library.replace('Object.create(allFields)', '{ ...allFields }');

/** Wraps the package in a function, so that each process can have its own. Its method table has no state. */
const amqplibFactory: Plugin = {
  name: 'amqplib-factory',
  setup(plugin) {
    plugin.onResolve({ filter: /^warren:amqplib$/ }, ({ path }) => ({ path, namespace: 'warren' }));
    plugin.onLoad({ filter: /./, namespace: 'warren' }, async () => {
      const contents = `exports.promises = require('./channel_api');
        exports.callbacks = require('./callback_api');
        exports.classes = [
          require('./lib/channel_model'), require('./lib/callback_model'), require('./lib/channel'), require('./lib/connection'),
          require('./lib/error'),
        ].flatMap(Object.entries).map(([name, value]) =>
          // Minifying takes the names that learners see in the console.
          typeof value === 'function' ? Object.defineProperty(value, 'name', { value: name }) : value);`;
      const library = await bundle({
        stdin: { contents, resolveDir: AMQPLIB },
        format: 'cjs',
        external: ['node:*', './defs'],
        minify: false,
        plugins: [versionOnly],
      });
      return {
        resolveDir: AMQPLIB,
        contents: `const evaluate = (require, exports, setInterval) => { ${keepClosuresYoung(copyHandshakeFields(library))} };
          export default (nodeModule, setInterval) => {
            const exports = {};
            evaluate((name) => (name === './defs' ? require('./lib/defs.js') : nodeModule(name)), exports, setInterval);
            return exports;
          };`,
      };
    });
  },
};

/** just-bash keeps real chance, which programs may not have, and goes without what only its unused commands import. */
const justBash: Plugin = {
  name: 'just-bash',
  setup(plugin) {
    plugin.onLoad({ filter: /just-bash.dist.bundle.browser\.js$/ }, async ({ path }) => ({
      contents: `const Math = Object.create(globalThis.Math, { random: { value: globalThis.Math.random } });
        const { crypto, performance } = globalThis;
        ${await readFile(path, 'utf8')}`,
    }));
    plugin.onResolve({ filter: /^(node:zlib|turndown)$/ }, ({ path }) => ({ path, namespace: 'unused' }));
    plugin.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
  },
};

const workers = new Map<string, Promise<string>>();

/** A whole worker. For the page, bundle-parts.ts splits it. */
export function bundleWorker(name: WorkerName, host: 'browser' | 'node'): Promise<string> {
  const built = workers.get(`${name} ${host}`) ?? buildWorker(name, host);
  workers.set(`${name} ${host}`, built);
  return built;
}

export function workerOptions(name: WorkerName): BuildOptions & { plugins: Plugin[] } {
  const contents = `import { createApi } from '${name === 'drill' ? '../drills/worker' : `./${name}`}.ts';
    import { serve } from './serve.ts';
    serve(host.platform, createApi);`;
  return { stdin: { contents, resolveDir: SANDBOX }, plugins: [amqplibFactory, justBash] };
}

/** The platform is bundled apart, so that the two hosts get the same code for all the rest. */
export const bundlePlatform = (host: 'browser' | 'node'): Promise<string> =>
  bundle({ entryPoints: [join(SANDBOX, `platform-${host}.ts`)], globalName: 'host', external: ['node:*'] });

async function buildWorker(name: WorkerName, host: 'browser' | 'node'): Promise<string> {
  const [platform, worker] = await Promise.all([bundlePlatform(host), bundle(workerOptions(name))]);
  return `(() => {${platform}${worker}})();`;
}

/** A lab's script is part of its page, so a module of which it uses nothing is left out. */
const nothingForItsEffects: Plugin = {
  name: 'nothing-for-its-effects',
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, async ({ path, pluginData, kind, resolveDir }) =>
      pluginData
        ? undefined
        : { ...(await plugin.resolve(path, { kind, resolveDir, pluginData: true })), sideEffects: false },
    );
  },
};

export function bundleLab(path: string): Promise<string> {
  return bundle({ entryPoints: [path], format: 'cjs', plugins: [nothingForItsEffects] });
}

/** A module of a downloaded project: left readable, and with its packages left to `npm install`. */
export function bundleForProject(path: string): Promise<string> {
  const forNode = { platform: 'node', target: 'node24', format: 'esm', packages: 'external' } as const;
  return bundle({ entryPoints: [path], ...forNode, minify: false });
}
