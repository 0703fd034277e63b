import { linesOf, notModelled } from '../../output.ts';
import { ACCOUNTS, GROUP_IDS } from '../accounts.ts';
import { blocksOf, type Filesystem } from '../files.ts';
import { type Flags, flagsOf } from '../flags.ts';
import { humanSize, shortTime, table } from '../format.ts';
import type { FileEntry } from '../state.ts';
import { type Commands, missingOperand } from './command.ts';
import { FileWork } from './file-work.ts';

interface Listed extends FileEntry {
  name: string;
  size: number;
}

function modeText({ mode, text }: FileEntry): string {
  const letters = [...'rwxrwxrwx'].map((letter, i) => (mode & (0o400 >> i) ? letter : '-'));
  if (mode & 0o2000) letters[5] = mode & 0o010 ? 's' : 'S';
  if (mode & 0o1000) letters[8] = mode & 0o001 ? 't' : 'T';
  return (text === undefined ? 'd' : '-') + letters.join('');
}

const described = (files: Filesystem, path: string, name: string): Listed => ({
  ...files.entry(path),
  name,
  size: files.stat(path).size,
});

function shown(entries: Listed[], flags: Flags): string {
  if (flags.has('S')) entries.sort((a, b) => b.size - a.size);
  if (flags.has('t')) entries.sort((a, b) => b.modified - a.modified);
  if (flags.has('r')) entries.reverse();
  if (!flags.has('l')) return linesOf(entries.map(({ name }) => name));
  const rows = entries.map((entry) => {
    const { owner, group, size, modified, name, text } = entry;
    const time = shortTime(modified)
      .replace(/ 0(\d) /, '  $1 ')
      .slice(0, -3);
    return [
      modeText(entry),
      text === undefined ? 2 : 1,
      owner,
      group,
      flags.has('h') ? humanSize(size) : size,
      time,
      name,
    ];
  });
  return table(rows, 'lrllr');
}

export const LISTING: Commands = {
  ls(call, computer) {
    const flags = flagsOf('ls', call.args, 'l a|all A h|human-readable d|directory R|recursive 1 t r S color');
    const files = computer.files(call.session.user);
    const work = new FileWork('ls', call);
    const typed = flags.operands.length > 0 ? flags.operands : ['.'];
    const found = typed.flatMap(
      (name) => work.attempt('cannot access', name, (path) => described(files, path, name)) ?? [],
    );
    const directories = found.filter(({ text }) => text === undefined && !flags.has('d'));
    const sections = [
      shown(
        found.filter((entry) => !directories.includes(entry)),
        flags,
      ),
    ];

    const list = (directory: string): void => {
      const entries = work.attempt('cannot open directory', directory, (path) => {
        const names = files.list(path).filter((name) => !name.startsWith('.') || flags.has('a') || flags.has('A'));
        const all = flags.has('a') ? ['.', '..', ...names] : names;
        return all.flatMap(
          (name) =>
            work.attempt('cannot access', `${directory}/${name}`, (inner) => described(files, inner, name)) ?? [],
        );
      });
      if (!entries) return;
      const total = entries.reduce((sum, { size }) => sum + blocksOf(size), 0);
      const title = typed.length > 1 || flags.has('R') ? `${directory}:\n` : '';
      const sum = flags.has('l') ? `total ${flags.has('h') ? humanSize(total) : total / 1024}\n` : '';
      sections.push(title + sum + shown(entries, flags));
      for (const { name, text } of flags.has('R') ? entries : [])
        if (text === undefined && !/^\.\.?$/.test(name)) list(`${directory.replace(/\/$/, '')}/${name}`);
    };
    for (const { name } of directories) list(name);
    work.stdout = sections.filter(Boolean).join('\n');
    return work.output(2);
  },

  stat(call, computer) {
    const flags = flagsOf('stat', call.args, 'c|format=');
    if (flags.operands.length === 0) throw missingOperand('stat');
    const format = flags.get('c') ?? '  File: %n\n  Size: %s\t%F\nAccess: (%04a/%A)  Uid: (%u/%U)   Gid: (%g/%G)';
    const work = new FileWork('stat', call);
    for (const name of flags.operands) {
      const entry = work.attempt('cannot statx', name, (path) =>
        described(computer.files(call.session.user), path, name),
      );
      if (!entry) continue;
      const { size, mode, owner, group, text } = entry;
      const fields: Record<string, string | number | undefined> = {
        ...{ n: name, s: size, F: text === undefined ? 'directory' : 'regular file' },
        ...{ a: mode.toString(8), A: modeText(entry) },
        ...{ u: ACCOUNTS.get(owner)?.id, U: owner, g: GROUP_IDS.get(group), G: group },
      };
      const filled = format.replace(/%(0\d)?(.)/g, (code, width = 0, letter) => {
        if (fields[letter] === undefined) throw notModelled(`stat ${code}`);
        return String(fields[letter]).padStart(Number(width), '0');
      });
      work.stdout += `${filled}\n`;
    }
    return work.output();
  },
};
