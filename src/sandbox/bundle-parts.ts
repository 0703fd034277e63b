// Splits from a worker the modules that it seldom needs, so that a page fetches each only when it is first called.
// This file runs in Node.
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { minify } from 'rolldown/utils';
import { bundle, bundlePlatform, PROJECT_ROOT, type WorkerName, workerOptions } from './bundle.ts';
import type { PartName } from './protocol.ts';

/** Each part's module, and the functions that the rest of a worker takes from it. */
const PARTS: Record<PartName, { module: string; functions: string[] }> = {
  inspect: { module: 'src/sim/node/inspect.ts', functions: ['format', 'inspect'] },
  check: { module: 'src/grading/explorer.ts', functions: ['Explorer'] },
  hashes: { module: 'broker/admin/password.ts', functions: ['hashPassword', 'matchesHash', 'saltFor'] },
  rules: { module: 'src/ops/promql/rules-document.ts', functions: ['rulesDocument'] },
  shell: { module: 'src/sandbox/command-lines.ts', functions: ['dialectOf', 'openShell', 'enter', 'save'] },
  parsers: { module: 'src/drills/parsers.ts', functions: ['compile', 'parseExpression', 'readRules'] },
};

/** A worker that lacks a part is started again with it, which for a drill means making its whole run again. */
const PARTS_OF: Record<WorkerName, PartName[]> = {
  engine: ['inspect', 'check', 'hashes'],
  compiler: ['rules'],
  shell: [],
  drill: ['shell', 'parsers', 'inspect'],
};

export interface Split {
  core: string;
  parts: [name: PartName, script: string][];
}

const pathOf = (name: PartName): string => join(PROJECT_ROOT, PARTS[name].module);

/** Stands in for each part's module. `lentTo` has the modules that each has in common with the core. */
const standIns = (lentTo: Map<PartName, string[]>): Plugin => ({
  name: 'stand-ins',
  setup(plugin) {
    plugin.onLoad({ filter: /./ }, ({ path }) => {
      const [name, lent = []] = [...lentTo].find(([each]) => pathOf(each) === path) ?? [];
      if (!name) return undefined;
      const lines = [
        ...lent.map((file, i) => `import * as lent${i} from ${JSON.stringify(file)};`),
        `const part = parts.${name}?.([${lent.map((_, i) => `lent${i}`)}]);`,
        `function lack() { host.platform.post({ type: 'lacks', part: '${name}' }); throw new Error('${name}'); }`,
        ...PARTS[name].functions.map((each) => `export const ${each} = part ? part.${each} : lack;`),
      ];
      return { contents: lines.join('\n') };
    });
  },
});

/** A part uses the core's own copy of a module, so that both have the same classes. It notes each in `lent`. */
const borrowing = (inCore: Set<string>, lent: string[]): Plugin => ({
  name: 'borrowing',
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, async ({ path, pluginData, kind, resolveDir }) => {
      const found = pluginData ? undefined : await plugin.resolve(path, { kind, resolveDir, pluginData: true });
      // With no extension, it is read as CommonJS.
      return found && inCore.has(found.path) ? { path: `${found.path}?`, namespace: 'lent' } : undefined;
    });
    plugin.onLoad({ filter: /./, namespace: 'lent' }, ({ path }) => ({
      contents: `module.exports = lent[${lent.push(path.slice(0, -1)) - 1}];`,
    }));
  },
});

/** This minifier's names compress a twentieth better than esbuild's. */
async function squeeze(script: string): Promise<string> {
  const { code, errors } = await minify('worker.js', script, { compress: { target: 'es2022' } });
  if (errors.length > 0) throw new Error(errors[0]?.message);
  return code;
}

export async function splitWorker(name: WorkerName): Promise<Split> {
  const worker = workerOptions(name);
  const inCore = new Set<string>();
  const lentTo = new Map(PARTS_OF[name].map((part) => [part, [] as string[]]));
  const noting: Plugin = {
    name: 'noting',
    setup: (plugin) => plugin.onLoad({ filter: /./ }, ({ path }) => void inCore.add(path)),
  };
  const bundleCore = (): Promise<string> =>
    bundle({ ...worker, plugins: [standIns(lentTo), noting, ...worker.plugins] });

  // The first bundle only finds what is in the core, and so what the parts can borrow.
  await bundleCore();
  const parts: Split['parts'] = [];
  for (const [part, lent] of lentTo) {
    const plugins = [borrowing(inCore, lent), ...worker.plugins];
    const text = await bundle({ entryPoints: [pathOf(part)], format: 'cjs', plugins });
    parts.push([
      part,
      await squeeze(`parts.${part} = (lent) => { const module = {}; ${text}; return module.exports; };`),
    ]);
  }
  return { core: await squeeze(`(() => {${await bundlePlatform('browser')}${await bundleCore()}})();`), parts };
}
