import type { Computer } from '../machine/computer.ts';
import { joined } from '../paths.ts';
import type { Session } from '../shell/host.ts';
import { expand } from './environment.ts';
import { pathFrom } from './paths.ts';
import { WORD } from './syntax.ts';

const fits = (name: string, start: string): boolean => name.toLowerCase().startsWith(start.toLowerCase());

/** The words that the last word of a line of cmd may become. */
export function completions(line: string, { cwd, env }: Session, computer: Computer, commands: string[]): string[] {
  const last = [...line.matchAll(WORD)].at(-1);
  const word = last && last.index + last[0].length === line.length ? last[0] : '';
  if (line.trim() === word) return commands.filter((name) => fits(name, word));
  const [, folder = '', start = ''] = /^(.*\\)?(.*)$/.exec(word.replaceAll('"', '')) ?? [];
  const files = computer.files('root');
  const place = pathFrom(computer.machine, cwd, expand(folder, env));
  const names = files.exists(place) && files.stat(place).directory ? files.list(place) : [];
  return names
    .filter((name) => fits(name, start))
    .map((name) => {
      const quote = word.includes('"') || expand(folder + name, env).includes(' ') ? '"' : '';
      // A directory's quote stays open, for what is in it.
      return quote + folder + name + (files.stat(joined(place, name)).directory ? '\\' : quote);
    });
}
