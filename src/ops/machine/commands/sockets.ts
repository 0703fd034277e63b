// Who listens on which port. As on Linux, only root is told about other users' processes.

import { linesOf, notModelled, printed } from '../../output.ts';
import type { Call } from '../../shell/host.ts';
import { flagsOf } from '../flags.ts';
import { table } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import { type OsProcess, processesOf } from '../processes.ts';
import type { Socket } from '../state.ts';
import type { Commands } from './command.ts';

const PORT_NAMES: Record<number, string> = { 4369: 'epmd', 5672: 'amqp' };

interface Held extends Socket {
  /** Absent if the caller may not see it. */
  holder?: OsProcess;
  descriptor: number;
}

const visibleTo = ({ session: { user } }: Call, process: OsProcess): boolean =>
  user === 'root' || user === process.user;

const heldSockets = (call: Call, computer: LiveComputer): Held[] =>
  processesOf(computer).flatMap((holder) =>
    holder.sockets.map(({ ip, port }, i) => ({
      ip,
      port,
      descriptor: 3 + i,
      ...(visibleTo(call, holder) && { holder }),
    })),
  );

const portText = (port: number, numeric: boolean): string | number => (numeric ? port : (PORT_NAMES[port] ?? port));

const portIn = (text: string): number | undefined => {
  const given = /:(\w+)\s*\)?\s*$/.exec(text)?.[1];
  return given ? Number(Object.entries(PORT_NAMES).find(([, name]) => name === given)?.[0] ?? given) : undefined;
};

function openFiles(call: Call, computer: LiveComputer, onlyDeleted: boolean, paths: string[]): (string | number)[][] {
  return processesOf(computer).flatMap((process) => {
    const { part, name, pid, user } = process;
    const { logFile, deleted } = (typeof part === 'object' && computer.machine.services[part.service]) || {};
    if (!logFile || !visibleTo(call, process) || (onlyDeleted && deleted === undefined)) return [];
    if (paths.length > 0 && !paths.includes(logFile)) return [];
    const files = computer.files('root');
    const size = deleted ?? (files.exists(logFile) ? files.stat(logFile).size : 0);
    return [[name, pid, user, '1w', 'REG', size, deleted === undefined ? logFile : `${logFile} (deleted)`]];
  });
}

export const SOCKETS: Commands = {
  ss(call, computer) {
    const flags = flagsOf('ss', call.args, 'l|listening n|numeric t|tcp p|processes u|udp H|no-header 4');
    if (!flags.has('l')) throw notModelled('ss without -l, which lists connections');
    const wanted = portIn(flags.operands.join(' '));
    if (flags.operands.length > 0 && !wanted) throw notModelled('an ss filter other than sport = :PORT');
    const rows = heldSockets(call, computer)
      .filter(({ port }) => !wanted || port === wanted)
      .map(({ ip, port, holder, descriptor }) => {
        const users = holder && flags.has('p') ? `users:(("${holder.name}",pid=${holder.pid},fd=${descriptor}))` : '';
        const local = `${ip === '::' ? '*' : ip}:${portText(port, flags.has('n'))}`;
        return ['LISTEN', 0, 128, local, ip === '::' ? '*:*' : '0.0.0.0:*', users];
      });
    const heads = ['State', 'Recv-Q', 'Send-Q', 'Local Address:Port', 'Peer Address:Port', 'Process'];
    return printed(table(flags.has('H') ? rows : [heads, ...rows], 'lllrr'));
  },

  netstat(call, computer) {
    const flags = flagsOf('netstat', call.args, 'l|listening n|numeric t|tcp p|program u|udp');
    if (!flags.has('l')) throw notModelled('netstat without -l, which lists connections');
    const rows = heldSockets(call, computer).map(({ ip, port, holder }) => [
      ...[ip.includes(':') ? 'tcp6' : 'tcp', 0, 0, `${ip}:${portText(port, flags.has('n'))}`],
      ...[ip.includes(':') ? ':::*' : '0.0.0.0:*', 'LISTEN', holder ? `${holder.pid}/${holder.name}` : '-'],
    ]);
    const heads = [
      'Proto',
      'Recv-Q',
      'Send-Q',
      'Local Address'.padEnd(23),
      'Foreign Address'.padEnd(23),
      'State      ',
    ];
    const all = [[...heads, 'PID/Program name'], ...rows].map((row) => (flags.has('p') ? row : row.slice(0, -1)));
    return printed(`Active Internet connections (only servers)\n${table(all, 'lrr')}`);
  },

  lsof(call, computer) {
    const network = call.args.some((arg) => /^-[nPt]*i/.test(arg));
    const rest = call.args.filter((arg) => !/^\+L1$|^-s/.test(arg)).map((arg) => arg.replace(/^(-[nPt]*i).*/, '$1'));
    const flags = flagsOf('lsof', rest, 'i n P t');
    const wanted = call.args.map(portIn).find(Boolean);
    const sockets = heldSockets(call, computer).flatMap(({ ip, port, holder, descriptor }) => {
      if (!holder || (wanted && port !== wanted)) return [];
      const name = `TCP ${ip === '::' || ip === '0.0.0.0' ? '*' : ip}:${portText(port, flags.has('P'))} (LISTEN)`;
      return [
        [holder.name, holder.pid, holder.user, `${descriptor}u`, ip.includes(':') ? 'IPv6' : 'IPv4', '0t0', name],
      ];
    });
    const rows = network ? sockets : openFiles(call, computer, call.args.includes('+L1'), flags.operands);
    if (rows.length === 0) return printed('', 1);
    if (flags.has('t')) return printed(linesOf([...new Set(rows.map(([, pid]) => String(pid)))]));
    return printed(table([['COMMAND', 'PID', 'USER', 'FD', 'TYPE', 'SIZE/OFF', 'NAME'], ...rows], 'lrrrrr'));
  },
};
