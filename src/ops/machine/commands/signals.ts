import { linesOf, notModelled, printed, Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import { exitCodeOf, settleContainers } from '../docker/containers.ts';
import { flagsOf } from '../flags.ts';
import { table } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import { type OsProcess, processesOf } from '../processes.ts';
import { endProcess } from '../services.ts';
import type { Commands } from './command.ts';

/** Takes `-9`, `-KILL` or `-s KILL` out of the arguments. */
function signalIn(args: string[]): { how: 'shutdown' | 'crash'; rest: string[] } {
  const [given = '', name = 'TERM'] = /^(?:-s |-)(?:SIG)?([A-Z]+|\d+)(?= |$)/.exec(args.join(' ')) ?? [];
  const rest = args.slice(given ? given.split(' ').length : 0);
  if (!['TERM', '15', 'KILL', '9'].includes(name)) throw notModelled(`the signal ${name}`);
  return { how: name === 'KILL' || name === '9' ? 'crash' : 'shutdown', rest };
}

/** Gives whether the caller may. */
function signal(
  call: Call,
  computer: LiveComputer,
  { user, name, part }: OsProcess,
  how: 'shutdown' | 'crash',
): boolean {
  if (call.session.user !== 'root' && call.session.user !== user) return false;
  if (!part) throw notModelled(`killing ${name}`);
  endProcess(computer, part, how);
  if (part === 'node') settleContainers(computer, exitCodeOf(how));
  return true;
}

function matching(command: string, args: string[], computer: LiveComputer): OsProcess[] {
  const flags = flagsOf(command, args, 'f|full a l x');
  const [text] = flags.operands;
  if (!text) throw new Refusal(`${command}: no matching criteria specified`, 2);
  const exact = command === 'killall' || flags.has('x');
  return processesOf(computer).filter(({ name, command: line }) =>
    exact ? name === text : (flags.has('f') ? line : name).includes(text),
  );
}

const complaints = (lines: string[]): Output => ({
  stdout: '',
  stderr: linesOf(lines),
  code: Math.min(1, lines.length),
});

const killByName =
  (command: string) =>
  (call: Call, computer: LiveComputer): Output => {
    const { how, rest } = signalIn(call.args);
    const found = matching(command, rest, computer);
    if (found.length === 0) return printed('', 1);
    const spared = found.filter((process) => !signal(call, computer, process, how));
    return complaints(spared.map(({ pid }) => `${command}: killing pid ${pid} failed: Operation not permitted`));
  };

export const SIGNALS: Commands = {
  ps({ args }, computer) {
    const [, pids] = /(?:^| )-?[a-z]*p ?([\d,]+)/.exec(args.join(' ')) ?? [];
    const listed = processesOf(computer).filter(({ pid }) => !pids || pids.split(',').includes(String(pid)));
    const rows = listed.map(({ user, pid, command }) => [user, pid, command]);
    return printed(table([['USER', 'PID', 'COMMAND'], ...rows], 'lr'), rows.length > 0 ? 0 : 1);
  },

  pgrep({ args }, computer) {
    const named = args.some((arg) => /^-\w*[al]/.test(arg));
    const found = matching('pgrep', args, computer).map(({ pid, command }) => (named ? `${pid} ${command}` : `${pid}`));
    return printed(linesOf(found), found.length > 0 ? 0 : 1);
  },

  kill(call, computer) {
    const { how, rest } = signalIn(call.args);
    if (rest.length === 0) throw new Refusal('kill: usage: kill [-s sigspec | -sigspec] pid ...', 2);
    return complaints(
      rest.flatMap((given) => {
        const process = processesOf(computer).find(({ pid }) => String(pid) === given);
        if (!process) return [`kill: (${given}): No such process`];
        return signal(call, computer, process, how) ? [] : [`kill: (${given}): Operation not permitted`];
      }),
    );
  },

  pkill: killByName('pkill'),

  killall: killByName('killall'),
};
