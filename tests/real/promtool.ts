// Prometheus's promtool, from Debian: conda-forge's package leaves it out. The package is unpacked, not installed,
// since installing it would start a Prometheus server.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/folders.ts';

const FOLDER = join(import.meta.dirname, '..', '..', '.cache', 'prometheus');
const PROMTOOL = join(FOLDER, 'usr', 'bin', 'promtool');

function install(): void {
  if (existsSync(PROMTOOL)) return;
  console.error("Taking promtool from Debian's prometheus package into .cache/ ...");
  mkdirSync(FOLDER, { recursive: true });
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: FOLDER, stdio: ['ignore', 2, 2] });
  if (process.getuid?.() === 0) run('apt-get', 'update', '-qq');
  run('apt-get', 'download', '-qq', 'prometheus');
  run('dpkg', '-x', ...globSync('*.deb', { cwd: FOLDER }), '.');
}

/** Runs it in a folder that holds just these files. */
export function promtool(args: string[], files: Record<string, string>): { passed: boolean; output: string } {
  install();
  using folder = folderWith(files);
  const { status, stdout, stderr, error } = spawnSync(PROMTOOL, args, { cwd: folder.path, encoding: 'utf8' });
  if (error) throw error;
  return { passed: status === 0, output: stdout + stderr };
}
