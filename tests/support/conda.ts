import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const CACHE = join(import.meta.dirname, '..', '..', '.cache');

/** Installs a package of conda-forge under `prefix`, unless its `program` is there, and gives `prefix`. */
export function fromConda(spec: string, prefix: string, program: string): string {
  if (existsSync(join(prefix, 'bin', program))) return prefix;
  console.error(`Taking ${spec} from conda-forge into ${prefix} ...`);
  const create = ['create', '-q', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec];
  const { status, error } = spawnSync('micromamba', create, { stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new Error(`This needs micromamba, to install ${spec}: ${error?.message ?? 'it failed'}`);
  return prefix;
}
