import { Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import { ACCOUNTS, GROUP_IDS } from '../accounts.ts';
import type { Filesystem } from '../files.ts';
import { flagsOf } from '../flags.ts';
import type { LiveComputer } from '../live.ts';
import type { FileEntry } from '../state.ts';
import { type Commands, missingOperand } from './command.ts';
import { FileWork } from './file-work.ts';

type Change = (files: Filesystem, path: string) => void;

const WHO = { u: 0o700, g: 0o070, o: 0o007, a: 0o777 };
const WHAT = { r: 0o444, w: 0o222, x: 0o111 };

/** `prepare` reads the first operand, and gives what to do to each file. */
function changeEach(
  command: string,
  doing: string,
  call: Call,
  computer: LiveComputer,
  prepare: (operand: string) => Change,
): Output {
  // A mode such as `-w` is no flag.
  const at = call.args.findIndex((arg) => !/^-(?:[Rvf]+|-\w.*)$/.test(arg));
  const flags = flagsOf(
    command,
    call.args.filter((_, i) => i !== at),
    'R|recursive v f',
  );
  if (flags.operands.length === 0) throw missingOperand(command);
  const change = prepare(call.args[at] as string);
  const files = computer.files(call.session.user);
  const work = new FileWork(command, call);
  const visit = (name: string): void => {
    const entry = work.attempt('cannot access', name, (path) => files.entry(path));
    if (entry) work.attempt(doing, name, (path) => change(files, path));
    if (!entry || entry.text !== undefined || !flags.has('R')) return;
    for (const inner of work.attempt('cannot read directory', name, (path) => files.list(path)) ?? [])
      visit(`${name.replace(/\/$/, '')}/${inner}`);
  };
  flags.operands.forEach(visit);
  return work.output();
}

function modeAfter(given: string, { mode, text }: FileEntry): number {
  if (/^[0-7]{1,4}$/.test(given)) return Number.parseInt(given, 8);
  return given.split(',').reduce((before, clause) => {
    const [, who, sign, what = ''] = /^([ugoa]*)([-+=])(.*)$/.exec(clause) as RegExpExecArray;
    const whose = [...(who || 'a')].reduce((bits, letter) => bits | WHO[letter as keyof typeof WHO], 0);
    const letters = what.replace('X', text === undefined || before & 0o111 ? 'x' : '');
    const asked = [...letters].reduce((bits, letter) => bits | WHAT[letter as keyof typeof WHAT], 0);
    // With nobody named, the usual umask applies.
    const bits = asked & whose & (who ? 0o777 : 0o755);
    return sign === '+' ? before | bits : sign === '-' ? before & ~bits : (before & ~whose) | bits;
  }, mode);
}

const idOrName = (ids: [string, number][], given: string): string | undefined =>
  ids.find(([name, id]) => name === given || String(id) === given)?.[0];

function ownerChange(command: string, operand: string, user: string, group?: string): Change {
  const owner = idOrName(
    [...ACCOUNTS].map(([name, { id }]) => [name, id]),
    user,
  );
  if (user && !owner) throw new Refusal(`${command}: invalid user: ‘${operand}’`);
  const wanted = group === '' ? owner : group && idOrName([...GROUP_IDS], group);
  if (group && !wanted) throw new Refusal(`${command}: invalid group: ‘${operand}’`);
  return (files, path) => files.chown(path, owner, wanted);
}

export const OWNERSHIP: Commands = {
  chmod: (call, computer) =>
    changeEach('chmod', 'changing permissions of', call, computer, (mode) => {
      if (!/^(?:[0-7]{1,4}|(?:[ugoa]*[-+=][rwxX]*(?:,(?!$)|$))+)$/.test(mode))
        throw new Refusal(`chmod: invalid mode: ‘${mode}’\nTry 'chmod --help' for more information.`);
      return (files, path) => files.chmod(path, modeAfter(mode, files.entry(path)));
    }),

  chown: (call, computer) =>
    changeEach('chown', 'changing ownership of', call, computer, (operand) => {
      const [user = '', group] = operand.split(/[:.]/);
      return ownerChange('chown', operand, user, group);
    }),

  chgrp: (call, computer) =>
    changeEach('chgrp', 'changing group of', call, computer, (group) => ownerChange('chgrp', group, '', group)),
};
