// A service's environment is shown and edited as one more of its files.
import type { Release } from '../../drills/protocol.ts';
import type { Files } from '../../sandbox/runner.ts';
import type { Env } from '../../sim/effects/drill.ts';

export const ENV_FILE = '.env';

export function filesOf({ files, env }: Pick<Release, 'files' | 'env'>): Files {
  const lines = Object.entries(env).map(([name, value]) => `${name}=${value}\n`);
  return lines.length > 0 ? { ...files, [ENV_FILE]: lines.join('') } : files;
}

export function readEnv(text: string): { env: Env } | { badLine: number } {
  const settings: [string, string][] = [];
  for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [, name, value = ''] = /^(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(.*)$/.exec(line.trim()) ?? [];
    if (!name) return { badLine: i + 1 };
    settings.push([name, /^(["'])(.*)\1\s*(#.*)?$/.exec(value)?.[2] ?? value.replace(/\s#.*/, '').trim()]);
  }
  return { env: Object.fromEntries(settings) };
}
