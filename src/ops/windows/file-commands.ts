import { table } from '../machine/format.ts';
import { fitsPattern } from '../machine/wildcards.ts';
import { linesOf, printed, Refusal } from '../output.ts';
import { joined, nameOf, parentOf } from '../paths.ts';
import { type CmdCall, type CmdCommands, switchesOf } from './command.ts';
import { shownPath } from './paths.ts';

const NO_FILE = 'The system cannot find the file specified.';
const NO_PATH = 'The system cannot find the path specified.';
const BAD_SYNTAX = 'The syntax of the command is incorrect.';

const isDirectory = ({ files }: CmdCall, path: string): boolean => files.exists(path) && files.stat(path).directory;

/** The files that a name with `*` in it stands for. */
function matching({ files, path }: CmdCall, typed: string | undefined): string[] {
  if (typed === undefined) throw new Refusal(BAD_SYNTAX);
  const pattern = path(typed);
  const directory = parentOf(pattern);
  const all = files.exists(directory) ? files.list(directory).map((name) => joined(directory, name)) : [];
  const found = all.filter((other) => fitsPattern(pattern.toLowerCase(), other.toLowerCase()));
  if (found.length === 0) throw new Refusal(NO_FILE);
  return found;
}

const textOf = (call: CmdCall, typed: string | undefined): string =>
  matching(call, typed)
    .map((path) => call.files.read(path))
    .join('');

function transfer(command: string, call: CmdCall, act: (from: string, to: string) => void): number {
  const [from, to = '.'] = switchesOf(command, call.args, 'y').operands;
  const [sources, target] = [matching(call, from), call.path(to)];
  if (!call.files.exists(target.includes('/') ? parentOf(target) : target)) throw new Refusal(NO_PATH);
  for (const source of sources) act(source, isDirectory(call, target) ? joined(target, nameOf(source)) : target);
  return sources.length;
}

const cd: CmdCommands[string] = (call) => {
  const typed = call.rest.replace(/^\/d\s+/i, '').trim();
  if (!typed) return printed(`${shownPath(call.session.cwd)}\n`);
  if (!isDirectory(call, call.path(typed))) throw new Refusal(NO_PATH);
  call.session.cwd = call.path(typed);
  return printed();
};

const mkdir: CmdCommands[string] = ({ args, files, path }) => {
  if (args.length === 0) throw new Refusal(BAD_SYNTAX);
  for (const typed of args) {
    if (files.exists(path(typed))) throw new Refusal(`A subdirectory or file ${typed} already exists.`);
    files.ensureDirectory(path(typed));
  }
  return printed();
};

const rmdir: CmdCommands[string] = (call) => {
  const { switches, operands } = switchesOf('rmdir', call.args, 's q');
  for (const path of matching(call, operands[0])) call.files[switches.includes('s') ? 'removeTree' : 'remove'](path);
  return printed();
};

/** Words are looked for as they are written: patterns are not modelled. */
const search =
  (command: 'find' | 'findstr'): CmdCommands[string] =>
  (call) => {
    const { switches, operands } = switchesOf(command, call.args, command === 'find' ? 'i v' : 'i v c l');
    const phrases = call.args.flatMap((arg) => /^\/c:(.*)/i.exec(arg)?.[1] ?? []);
    const given = phrases.length > 0 ? undefined : operands.shift();
    const wanted = given === undefined ? phrases : command === 'find' ? [given] : given.split(' ').filter(Boolean);
    if (wanted.length === 0) throw new Refusal(`${command.toUpperCase()}: Bad command line`, 2);
    const folded = (text: string): string => (switches.includes('i') ? text.toLowerCase() : text);
    const text = operands.length > 0 ? operands.map((typed) => textOf(call, typed)).join('') : call.stdin;
    const lines = text.replace(/\n$/, '').split('\n');
    const found = lines.filter(
      (line) => wanted.some((word) => folded(line).includes(folded(word))) !== switches.includes('v'),
    );
    return printed(linesOf(found), found.length > 0 ? 0 : 1);
  };

export const FILE_COMMANDS: CmdCommands = {
  ...{ cd, chdir: cd, mkdir, md: mkdir, rmdir, rd: rmdir, find: search('find'), findstr: search('findstr') },

  dir(call) {
    const { switches, operands } = switchesOf('dir', call.args, 'a ad b');
    const [typed = '.'] = operands;
    const { files } = call;
    const top = call.path(typed);
    const paths = isDirectory(call, top) ? files.list(top).map((name) => joined(top, name)) : matching(call, typed);
    if (switches.includes('b')) return printed(linesOf(paths.map(nameOf)));
    const rows = paths.map((path) => {
      const { directory, size, modified } = files.stat(path);
      return [
        new Date(modified).toISOString().slice(0, 16).replace('T', '  '),
        directory ? '<DIR>' : '',
        directory ? '' : size,
        nameOf(path),
      ];
    });
    return printed(
      ` Directory of ${shownPath(isDirectory(call, top) ? top : parentOf(top))}\n\n${table(rows, 'llr', '  ')}`,
    );
  },

  type: (call) => printed(textOf(call, call.args[0]).replace(/(?<=[^\n])$/, '\n')),

  more: (call) => printed(call.args.length > 0 ? textOf(call, call.args[0]) : call.stdin),

  fc(call) {
    const [first, second] = call.args;
    const [a, b] = [textOf(call, first), textOf(call, second)];
    if (a === b) return printed('FC: no differences encountered\n');
    return printed(linesOf([`***** ${first}`, a.trimEnd(), `***** ${second}`, b.trimEnd(), '*****']), 1);
  },

  copy: (call) =>
    printed(
      `        ${transfer('copy', call, (from, to) => call.files.write(to, call.files.read(from)))} file(s) copied.\n`,
    ),

  move: (call) =>
    printed(`        ${transfer('move', call, (from, to) => call.files.rename(from, to))} file(s) moved.\n`),

  del(call) {
    const paths = matching(call, switchesOf('del', call.args, 'f q a').operands[0]);
    for (const path of paths) if (!isDirectory(call, path)) call.files.remove(path);
    return printed();
  },

  notepad({ args: [typed], files, path, asked }) {
    if (!typed) throw new Refusal(BAD_SYNTAX);
    asked.edit = {
      path: shownPath(path(typed)),
      user: 'root',
      text: files.exists(path(typed)) ? files.read(path(typed)) : '',
    };
    return printed();
  },
};
