// `npm run test:install`: installs Warren outside the checkout with Node 20, from a tarball and from git, and uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import amqp from 'amqplib';
import { startBroker } from '../live/support.ts';
import { CACHE, fromConda } from '../support/conda.ts';

const { cold } = parseArgs({ options: { cold: { type: 'boolean' } } }).values;
const scratch = mkdtempSync(join(tmpdir(), 'warren-'));
const folders = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));

function findNode20() {
  const isOld = (folder) => spawnSync(join(folder, 'node'), ['-v'], { encoding: 'utf8' }).stdout?.startsWith('v20.');
  return folders.find(isOld) ?? join(fromConda('nodejs=20', join(CACHE, 'node-20'), 'node'), 'bin');
}

// As a user's shell has it, without what npm has told this script.
const outside = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$)/.test(name));
const env = { ...Object.fromEntries(outside), PATH: [findNode20(), ...folders].join(delimiter) };
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function folderFor(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** The files as they now are, committed or not. */
function repository() {
  const repo = folderFor('repository');
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of [...files, ...(cold ? [] : ['dist', '.cache/built-from'])].filter(existsSync)) {
    mkdirSync(dirname(join(repo, path)), { recursive: true });
    cpSync(path, join(repo, path), { recursive: true });
  }
  run(repo, 'git', 'init', '-q', '-b', 'main');
  run(repo, 'git', 'add', '--force', '.');
  run(repo, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Snapshot');
  return `git+${pathToFileURL(repo)}`;
}

async function textAt(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, String(url));
  return response.text();
}

async function useSite(warren, options) {
  const child = spawn(warren, ['--port', '0'], { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    const site = /^Warren is at (\S+)/.exec(line)[1];
    for (const path of ['', 'zh-cn/']) {
      const page = await textAt(`${site}${path}reliability/crash-mid-ack`);
      assert.match(page, /<warren-lab/);
      for (const [, file] of page.matchAll(/"(\/[^"]+\.(?:js|css))"/g)) await textAt(new URL(file, site));
    }
    assert.equal((await fetch(`${site}nowhere/`)).status, 404);
  } finally {
    child.kill();
  }
}

async function useBroker(warren, options) {
  writeFileSync(join(options.cwd, 'export.json'), '{"queues": [{"name": "q", "durable": true}]}');
  const { url, stage, stop } = await startBroker(['--definitions', 'export.json'], [warren, 'broker'], options);
  try {
    const connection = await amqp.connect(url);
    const channel = await connection.createChannel();
    channel.sendToQueue('q', Buffer.from('hello'));
    assert.equal(String((await channel.get('q')).content), 'hello');
    await connection.close();
    assert.match(await textAt(`${stage}live.js`), /Live stage/);
    assert.equal((await fetch(`${stage}fault`, { method: 'POST', body: '{"type":"restart-broker"}' })).status, 204);
  } finally {
    await stop();
  }
}

async function use(warren, modules) {
  const options = { cwd: mkdtempSync(join(scratch, 'work-')), env };
  const expectCall = (args, status, pattern) => {
    const result = spawnSync(warren, args, { ...options, encoding: 'utf8' });
    assert.match(result.stdout + result.stderr, pattern);
    assert.equal(result.status, status);
  };
  assert.deepEqual(
    readdirSync(modules).filter((name) => !name.startsWith('.')),
    ['warren'],
  );
  assert(!existsSync(join(modules, 'warren/node_modules')));
  expectCall(['--help'], 0, /^Usage: warren \[--port N\]/);
  for (const name of ['broker', 'check']) expectCall([name, '--help'], 0, new RegExp(`^Usage: warren ${name} `));
  await useSite(warren, options);
  await useBroker(warren, options);
  const lesson = 'reliability/crash-mid-ack';
  writeFileSync(join(options.cwd, 'worker.ts'), readFileSync(`content/${lesson}/start/worker.ts`));
  expectCall(['check', lesson, '.'], 1, /Order A-1001 was charged twice/);
  expectCall(['check', lesson], 0, /None went wrong/);
  expectCall(['check', 'installing/users-and-permissions'], 0, /Every goal is met/);
}

try {
  const [prefix, project] = [folderFor('global'), folderFor('project')];
  const tarball = run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).trim();
  run(project, 'npm', 'install', '--prefix', project, '--no-audit', join(scratch, tarball));
  await use(join(project, 'node_modules/.bin/warren'), join(project, 'node_modules'));
  console.log('Installed from its tarball, warren works on Node 20.');

  run(scratch, 'npm', 'install', '--global', '--prefix', prefix, '--no-audit', '--prefer-offline', repository());
  await use(join(prefix, 'bin/warren'), join(prefix, 'lib/node_modules'));
  console.log('Installed from git, warren works on Node 20.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
