// The machine keeps Windows paths as Erlang writes them, `c:/Users`. People type them in any case, with backslashes.
import { erlangPath } from '../machine/boot/layout.ts';
import type { System } from '../machine/state.ts';
import { resolvePath } from '../paths.ts';

export const shownPath = (path: string): string =>
  path.replace(/^[a-z]:\/?/, (drive) => `${drive.charAt(0).toUpperCase()}:/`).replaceAll('/', '\\');

/** Each name that exists takes the case that it has on disk. */
export function pathFrom({ files }: System, cwd: string, typed: string): string {
  const [, drive, rest = ''] = /^([a-z]:)?(.*)$/s.exec(erlangPath(typed)) as RegExpExecArray;
  const names = resolvePath(drive ? '/' : cwd.slice(2), rest)
    .split('/')
    .filter(Boolean);
  const known = Object.keys(files);
  return names.reduce((parent, name) => {
    const path = `${parent}/${name}`;
    return known.find((other) => other.toLowerCase() === path.toLowerCase()) ?? path;
  }, drive ?? cwd.slice(0, 2));
}
