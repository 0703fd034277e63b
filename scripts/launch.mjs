// Every npm command starts here, on whatever Node the machine has, so this file is plain JavaScript.
// It finds a Node that is new enough, installs the packages, and hands over to tasks.ts.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NODE_MAJOR = 24;
const root = join(dirname(fileURLToPath(import.meta.url)), '..');

/** @param {string} message */
function quit(message) {
  console.error(message);
  process.exit(1);
}

/** @returns {string} */
function findNode() {
  if (Number.parseInt(process.versions.node, 10) >= NODE_MAJOR) return process.execPath;
  const prefix = join(root, '.cache', `node-${NODE_MAJOR}`);
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;

  const need = `Warren needs Node ${NODE_MAJOR} or later, and this is Node ${process.versions.node}.`;
  if (spawnSync('micromamba', ['--version']).error) quit(`${need} Install it from https://nodejs.org and try again.`);
  console.error(`${need} Taking it from conda-forge into .cache/ ...`);
  const create = ['create', '-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
  const { status } = spawnSync('micromamba', [...create, `nodejs=${NODE_MAJOR}`], { stdio: ['ignore', 2, 2] });
  if (status !== 0) quit(`micromamba could not install Node ${NODE_MAJOR}. Install it from https://nodejs.org.`);
  return node;
}

/**
 * npm hands its flags down to scripts, and those of `npm install --global` or `npm pack --dry-run` are not meant for us.
 * @param {NodeJS.ProcessEnv} env
 */
const withoutNpmsCall = (env) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/^npm_config_(global|location|dry_run)$/.test(name)));

/** @param {NodeJS.ProcessEnv} env */
function installPackages(env) {
  const stamp = join(root, 'node_modules', '.installed-lock');
  const lock = readFileSync(join(root, 'package-lock.json'), 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  console.error('Installing packages ...');
  const { status } = spawnSync('npm ci --include=dev', {
    cwd: root,
    env: withoutNpmsCall(env),
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) quit('npm ci failed; its output above says why.');
  writeFileSync(stamp, lock);
}

/** npm runs `prepare` before it packs us or installs us elsewhere, and also after a plain install in the checkout. */
function isPlainInstall() {
  const { npm_command: command, npm_config_local_prefix: project, npm_config_global: global } = process.env;
  return !['pack', 'publish', 'link', 'run', 'run-script'].includes(command) && project === root && global !== 'true';
}

/**
 * To install from git, npm first runs `npm install` in a temporary clone. Under `--global` that links the clone into
 * the place where the package is about to be unpacked, and the command would vanish with the clone.
 */
function undoLinkToClone() {
  const { _PACOTE_NO_PREPARE_: inClone, npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
  if (!inClone || global !== 'true') return false;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'warren');
  if (!existsSync(place) || realpathSync(place) !== root) return false;
  unlinkSync(place);
  mkdirSync(place);
  return true;
}

const preparing = process.argv[2] === 'prepare';
if (preparing && (isPlainInstall() || undoLinkToClone())) process.exit(0);

const node = findNode();
const PATH = [dirname(node), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
const env = { ...process.env, PATH, ASTRO_TELEMETRY_DISABLED: '1' };
installPackages(env);

// `npm pack` prints the name of its tarball, for other programs to read.
const stdio = preparing ? ['ignore', 2, 2] : 'inherit';
const task = spawn(node, [join(root, 'scripts', 'tasks.ts'), ...process.argv.slice(2)], { env, stdio });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => task.kill(signal));
task.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
