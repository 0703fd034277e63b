// Programs that the tests need from the machine.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function run(command: string, ...args: string[]): void {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

function onPath(name: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Returns false on a machine where this process may not use apt. */
export function installFromDebian(...packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return false;
  run('apt-get', 'update', '-qq');
  const install = ['apt-get', 'install', '-qq', '-y', '--no-install-recommends'];
  run('env', 'DEBIAN_FRONTEND=noninteractive', ...install, ...packages);
  return true;
}

/** The machine's Chromium. With none, Playwright uses its own. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM ?? onPath('chromium') ?? onPath('chromium-browser') ?? onPath('google-chrome');
}

export const findFirefox = (): string | undefined => process.env.FIREFOX ?? onPath('firefox-esr') ?? onPath('firefox');

export function installFirefox(): void {
  if (!findFirefox()) installFromDebian('firefox-esr');
}

/** The site uses the system's fonts, and the tests measure its labels. Debian's packages, with a file of each. */
const FONTS = {
  'fonts-liberation': 'truetype/liberation/LiberationSans-Regular.ttf',
  'fonts-dejavu-core': 'truetype/dejavu/DejaVuSansMono.ttf',
  'fonts-noto-cjk': 'opentype/noto/NotoSansCJK-Regular.ttc',
};

export function installChromium(): void {
  if (!findChromium() && !installFromDebian('chromium')) run('playwright', 'install', 'chromium');
  const missing = Object.entries(FONTS).flatMap(([name, file]) =>
    existsSync(join('/usr/share/fonts', file)) ? [] : name,
  );
  if (missing.length > 0) installFromDebian(...missing);
}
