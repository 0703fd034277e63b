import { linesOf, printed, Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import { bulkText } from '../bulk.ts';
import { blocksOf } from '../files.ts';
import { flagsOf } from '../flags.ts';
import { humanSize, table } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import { type Commands, missingOperand } from './command.ts';
import { FileWork } from './file-work.ts';

/** What Debian's own files take. The model has none of them. */
const SYSTEM_SIZE = 1_900_000_000;

const sized = (human: boolean) => (bytes: number) => (human ? humanSize(bytes) : String(Math.ceil(bytes / 1024)));

function resize(command: string, flag: string, call: Call, computer: LiveComputer): Output {
  const flags = flagsOf(command, call.args, `${flag}=`);
  const given = flags.get(flag.charAt(0));
  if (given === undefined || flags.operands.length === 0) throw missingOperand(command);
  const [, count, prefix = '', suffix] = /^(\d{1,15})(?:([KMGT])(B|iB)?)?$/i.exec(given) ?? [];
  if (!count) throw new Refusal(`${command}: invalid size: ‘${given}’`);
  const bytes = Number(count) * (suffix === 'B' ? 1000 : 1024) ** (prefix ? ' KMGT'.indexOf(prefix.toUpperCase()) : 0);
  const work = new FileWork(command, call);
  const files = computer.files(call.session.user);
  for (const name of flags.operands)
    work.attempt('cannot resize', name, (path) => files.write(path, bytes ? bulkText(bytes) : ''));
  return work.output();
}

export const DISK: Commands = {
  df(call, computer) {
    const flags = flagsOf('df', call.args, 'h|human-readable k');
    const work = new FileWork('df', call);
    for (const name of flags.operands)
      work.attempt('cannot access', name, (path) => computer.files('root').entry(path));
    const size = SYSTEM_SIZE + computer.bulk + computer.node.limits.diskSpace;
    const [human, used] = [flags.has('h'), size - computer.free];
    const heads = [
      'Filesystem    ',
      human ? ' Size' : '1K-blocks',
      ' Used',
      human ? 'Avail' : 'Available',
      'Use%',
      'Mounted on',
    ];
    const figures = [size, used, computer.free].map(sized(human));
    work.stdout = table([heads, ['/dev/vda1', ...figures, `${Math.ceil((100 * used) / size)}%`, '/']], 'lrrrr');
    return work.output();
  },

  du(call, computer) {
    const flags = flagsOf('du', call.args, 'h|human-readable s|summarize a|all d|max-depth= x k c|total');
    const deepest = flags.has('s') ? 0 : Number(flags.get('d') ?? Number.POSITIVE_INFINITY);
    const files = computer.files(call.session.user);
    const work = new FileWork('du', call);
    const say = (bytes: number, name: string): void => {
      work.stdout += `${sized(flags.has('h'))(bytes)}\t${name}\n`;
    };
    const measure = (name: string, depth: number): number => {
      const status = work.attempt('cannot access', name, (path) => files.stat(path));
      if (!status) return 0;
      const inside = status.directory ? work.attempt('cannot read directory', name, (path) => files.list(path)) : [];
      const sizes = (inside ?? []).map((inner) => measure(`${name.replace(/\/$/, '')}/${inner}`, depth + 1));
      const bytes = sizes.reduce((a, b) => a + b, blocksOf(status.size));
      if (depth <= deepest && (status.directory || depth === 0 || flags.has('a'))) say(bytes, name);
      return bytes;
    };
    const total = (flags.operands.length > 0 ? flags.operands : ['.']).reduce((sum, name) => sum + measure(name, 0), 0);
    if (flags.has('c')) say(total, 'total');
    return work.output();
  },

  /** One report, of this instant. */
  iostat({ args }, { node: { writesWaiting, limits } }) {
    flagsOf('iostat', args, 'x d z y k m h');
    const { diskWriteTime } = limits;
    const busy = writesWaiting > 0 && diskWriteTime > 0;
    const figures = [busy ? 1000 / diskWriteTime : 0, writesWaiting * diskWriteTime, writesWaiting, busy ? 100 : 0];
    const rows = [
      ['Device', 'w/s', 'w_await', 'aqu-sz', '%util'],
      ['vda', ...figures.map((figure) => figure.toFixed(2))],
    ];
    return printed(table(rows, 'lrrrr', '   '));
  },

  fallocate: (call, computer) => resize('fallocate', 'l|length', call, computer),

  truncate: (call, computer) => resize('truncate', 's|size', call, computer),

  free({ args }, computer) {
    const flags = flagsOf('free', args, 'h|human m');
    const { limits, memory } = computer.node;
    const used = computer.running ? memory.used : 0;
    const figure = (bytes: number): string =>
      flags.has('h')
        ? `${humanSize(bytes)}${bytes ? 'i' : 'B'}`
        : String(Math.round(bytes / (flags.has('m') ? 2 ** 20 : 1024)));
    const row = (name: string, cells: string[]): string =>
      name.padEnd(8) + cells.map((cell) => cell.padStart(12)).join('');
    const figures = [limits.totalMemory, used, Math.max(0, limits.totalMemory - used)].map(figure);
    return printed(linesOf([row('', ['total', 'used', 'free']), row('Mem:', figures)]));
  },
};
