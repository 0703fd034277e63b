// The commands whose real forms need a clock, a screen or a keyboard.
import { complaint, linesOf, notModelled, printed } from '../output.ts';
import { resolvePath } from '../paths.ts';
import type { Site } from '../site.ts';
import { type Call, FileError, type Host, type Output, type ShellResult } from './host.ts';
import { SHELL_LIMITS } from './limits.ts';
import { NOT_MODELLED, sort } from './stand-ins.ts';
import { quoted } from './syntax.ts';

/** `original` is just-bash's command of the same name. */
export type OwnCommand = (call: Call, original: (args: string[]) => Promise<Output>) => Output | Promise<Output>;

const SECONDS = { '': 1, s: 1, m: 60, h: 3_600, d: 86_400 };
const EDITORS = ['nano', 'vi', 'vim', 'editor', 'edit'];

const operands = (args: string[]): string[] => args.filter((arg) => !/^[-+]/.test(arg));

export function ownCommands(
  host: Host,
  site: Pick<Site, 'now' | 'wait'>,
  ask: (request: Partial<ShellResult>) => void,
): Record<string, OwnCommand> {
  const page: OwnCommand = ({ args, stdin, run }) =>
    operands(args).length > 0 ? run(['cat', ...operands(args)]) : printed(stdin);

  const editor =
    (name: string): OwnCommand =>
    ({ args, session: { user, cwd } }) => {
      const [file] = operands(args);
      if (!file) return complaint(`usage: ${name} FILE`);
      const path = resolvePath(cwd, file);
      try {
        ask({ edit: { path, user, text: host.files(user).read(path) } });
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        if (error.code !== 'ENOENT') return complaint(`${name}: ${error.message}`);
        ask({ edit: { path, user, text: '' } });
      }
      return printed();
    };

  /** just-bash will not open a file whose size is past its limit, though a large file's text is short. */
  const readingEnd =
    (name: string): OwnCommand =>
    ({ args, session: { user, cwd }, run }, original) => {
      const file = args.at(-1) ?? '';
      let size = 0;
      try {
        size = host.files(user).stat(resolvePath(cwd, file)).size;
      } catch {
        // The original says what is wrong, if this was a file at all.
      }
      if (size <= SHELL_LIMITS.output) return original(args);
      return run(['bash', '-c', `cat ${quoted(file)} | ${[name, ...args.slice(0, -1)].map(quoted).join(' ')}`]);
    };

  return {
    ...Object.fromEntries(EDITORS.map((name) => [name, editor(name)])),
    ...Object.fromEntries(NOT_MODELLED.map((name) => [name, () => notModelled(name).output])),
    sort,
    less: page,
    more: page,

    date: ({ args }, original) =>
      original(
        args.some((arg) => /^(-d|--date)/.test(arg)) ? args : ['-d', `@${Math.floor(site.now() / 1000)}`, ...args],
      ),

    async sleep({ args }) {
      if (args.length === 0) return complaint('sleep: missing operand');
      let seconds = 0;
      for (const arg of args) {
        const [, count, unit] = /^(\d+\.?\d*|\.\d+)([smhd]?)$/.exec(arg === 'infinity' ? '1d' : arg) ?? [];
        if (!count) return complaint(`sleep: invalid time interval '${arg}'`);
        seconds += Number(count) * SECONDS[unit as keyof typeof SECONDS];
      }
      await site.wait(seconds * 1000);
      return printed();
    },

    head: readingEnd('head'),

    tail(call, original) {
      const { args } = call;
      const once = args
        .map((arg) => (arg === '--follow' ? '-' : arg.replace(/^(-\d*n?)[fF]|^-[fF](?=n)/, (_, kept = '-') => kept)))
        .filter((arg, i) => arg !== '-' || args[i] === '-');
      if (once.join() !== args.join()) ask({ notice: { kind: 'follow' } });
      return readingEnd('tail')({ ...call, args: once }, original);
    },

    watch({ args, run }) {
      const words = args.join(' ').replace(/^(?:(?:-n|--interval)[ =]?[\d.]+ |-\S+ )*/, '');
      ask({ notice: { kind: 'watch' } });
      return run(['bash', '-c', words]);
    },

    clear() {
      ask({ clear: true });
      return printed();
    },

    history: ({ session: { history = [] } }) =>
      printed(linesOf(history.map((line, i) => `${String(i + 1).padStart(5)}  ${line}`))),
  };
}
