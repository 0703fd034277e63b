// What each npm command does, once launch.mjs has found Node and installed the packages.
import { globSync, readFileSync } from 'node:fs';
import { quit } from '../src/cli/command.ts';
import { buildSite } from './build-site.ts';
import { isBuilt, stampBuild } from './build-stamp.ts';
import { siteBase } from './site-base.ts';
import { installChromium, installFirefox, run } from './system.ts';

const [name = '', ...args] = process.argv.slice(2);

// npm runs scripts from the project's root, and says where the user was.
const caller = {
  command: name === 'start' ? 'npm start --' : `npm run ${name} --`,
  folder: process.env.INIT_CWD ?? '',
};

const build = (): void => stampBuild(buildSite);

function buildIfStale(): void {
  if (!isBuilt()) build();
}

const tasks: Record<string, () => void | Promise<void>> = {
  async start() {
    const { serveSite, sitePort } = await import('../src/cli/site.ts');
    const port = sitePort(args, caller.command);
    buildIfStale();
    console.log(`Warren is at ${(await serveSite(port, siteBase())).url}`);
  },
  test() {
    installChromium();
    installFirefox();
    run('biome', 'ci', '--error-on-warnings');
    run('astro', 'check');
    run('vitest', 'run');
    buildIfStale();
    run('playwright', 'test');
  },
  'test:real': () => run(process.execPath, 'tests/real/run.ts', ...args),
  'test:install'() {
    buildIfStale();
    run(process.execPath, 'tests/install/run.ts', ...args);
  },
  dev: () => run('astro', 'dev', '--host', '127.0.0.1', ...args),
  build,
  async prepare() {
    // An installed `warren` serves the site from the root.
    delete process.env.WARREN_BASE;
    buildIfStale();
    await (await import('./pack.ts')).buildCommand();
  },
  format: () => run('biome', 'check', '--write'),
  bench() {
    const all = globSync('bench/*.bench.ts').sort();
    const chosen = all.filter((file) => file.includes(args[0] ?? ''));
    if (chosen.length === 0) quit(2, `No bench has '${args[0]}' in its name. They are: ${all.join(', ')}.`);
    if (chosen.some((file) => /playwright|browser-support|serveSite/.test(readFileSync(file, 'utf8')))) {
      installChromium();
      buildIfStale();
    }
    for (const file of chosen) run(process.execPath, '--expose-gc', file);
  },
  broker: async () => (await import('../src/cli/broker.ts')).serveBroker(args, caller),
  async check() {
    process.exitCode = await (await import('../src/cli/check.ts')).check(args, caller);
  },
};

const task = tasks[name];
if (!task) throw new Error(`There is no task '${name}'. The tasks are: ${Object.keys(tasks).join(', ')}.`);
await task();
