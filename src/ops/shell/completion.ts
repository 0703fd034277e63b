import { resolvePath } from '../paths.ts';
import { FileError, type Host, type Session } from './host.ts';

const BUILTINS = 'cd export unset exit help type source'.split(' ');
/** What may come before a command's name. */
const LEAD_IN = /^\s*(?:(?:sudo(?:\s+-u\s+\S+|\s+-\w+)*|watch(?:\s+-n\s*\S+)?|do|then|\w+=\S*)\s+)*/;

const unquoted = (word: string): string => /^(['"])(.*)\1$/.exec(word)?.[2] ?? word.replace(/\\(.)/g, '$1');

/** So that a name stays one word, and means only itself. */
const escaped = (word: string): string => word.replace(/[\s\\'"`$|;&()<>*?[\]{}!]|^#/g, '\\$&');

/** The words that the last word of a line of bash may become. */
export function completions(line: string, session: Session, host: Host, commands: string[]): string[] {
  const command = (line.split(/(?<!\\)[|;&(]/).at(-1) as string).replace(LEAD_IN, '');
  const [name = '', ...args] = command.split(/(?<!\\)\s+/).map(unquoted);
  const typed = args.pop() ?? name;
  const fitting = (words: readonly string[]): string[] => [...new Set(words)].filter((word) => word.startsWith(typed));
  const naming = !/\s/.test(command);
  if (naming && !typed.includes('/')) return fitting([...commands, ...BUILTINS]).sort();
  if (typed.startsWith('$')) return fitting(Object.keys(session.env).map((variable) => `$${variable}`)).sort();
  const redirected = /^\d?[<>]+$/.test(args.at(-1) ?? '');
  const offered = naming || redirected ? [] : fitting(host.commands[name]?.complete?.(args) ?? []);
  // Flags would drown the names, so they wait for a dash.
  const words = typed === '' ? offered.filter((word) => !word.startsWith('-')) : offered;
  if (words.length > 0) return words.sort().map(escaped);
  const paths = fitting(pathsBeside(typed, session, host));
  return (name === 'cd' ? paths.filter((path) => path.endsWith('/')) : paths).sort().map(escaped);
}

function pathsBeside(typed: string, { user, cwd, env }: Session, host: Host): string[] {
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const place = resolvePath(cwd, folder.replace(/^~(?=\/)/, env.HOME ?? '~'));
  const files = host.files(user);
  try {
    return files
      .list(place)
      .filter((name) => !name.startsWith('.') || typed[folder.length] === '.')
      .map((name) => folder + name + (files.stat(resolvePath(place, name)).directory ? '/' : ''));
  } catch (error) {
    if (error instanceof FileError) return [];
    throw error;
  }
}
