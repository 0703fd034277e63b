import { Buffer } from 'buffer';
import { Bash, type CommandName, defineCommand, type ExecResult, getCommandNames } from 'just-bash/browser';
import type { Site } from '../site.ts';
import { ShellFiles } from './file-system.ts';
import {
  type Call,
  type Command,
  FileError,
  type Host,
  type Output,
  type Report,
  type Session,
  type ShellResult,
} from './host.ts';
import { SHELL_LIMITS } from './limits.ts';
import { asBash, limitPassed, withTrueReasons } from './messages.ts';
import { type OwnCommand, ownCommands } from './own-commands.ts';
import { NOT_MODELLED } from './stand-ins.ts';
import { quoted, sendToScreen } from './syntax.ts';

const LEFT_OUT = ['rg', 'html-to-markdown', ...NOT_MODELLED];
const UTILITIES = getCommandNames().filter((name) => !LEFT_OUT.includes(name)) as CommandName[];

const executionLimits = {
  maxLoopIterations: SHELL_LIMITS.turns,
  maxCommandCount: 10 * SHELL_LIMITS.turns,
  maxJqIterations: 100 * SHELL_LIMITS.turns,
  maxOutputSize: SHELL_LIMITS.output,
  maxStringLength: SHELL_LIMITS.output,
};
/** just-bash's exit code when one of those is passed. */
const PAST_LIMIT = 126;
/** Variables that just-bash sets for itself. */
const INTERNAL = /^(?:\W|\d|_$|IFS$|OPTIND$|SHELLOPTS$|BASHOPTS$|PIPESTATUS)/;

const resultOf = ({ stdout, stderr, code }: Output): ExecResult => ({ stdout, stderr, exitCode: code });
const decoded = (bytes: unknown): string => Buffer.from(bytes as string, 'latin1').toString();

/** One command line of bash, with all the shells that it starts through sudo and the like. */
export class BashLine {
  readonly #host: Host;
  readonly #own: Record<string, OwnCommand>;
  readonly #pulse: () => void;
  readonly #stopper = new AbortController();
  readonly #reports: Report[] = [];
  readonly #asked: Partial<ShellResult> = {};
  #screen = '';
  #commands = 0;
  #waited = 0;

  constructor(host: Host, site: Pick<Site, 'now' | 'wait'>, pulse: () => void) {
    this.#pulse = pulse;
    this.#host = host;
    const wait = async (milliseconds: number): Promise<void> => {
      this.#waited += milliseconds;
      if (this.#waited > SHELL_LIMITS.wait) this.#stop('wait');
      else await site.wait(milliseconds);
    };
    this.#own = ownCommands(host, { now: () => site.now(), wait }, (request) => Object.assign(this.#asked, request));
  }

  get commandNames(): string[] {
    return [...new Set([...UTILITIES, ...Object.keys(this.#own), ...Object.keys(this.#host.commands)])];
  }

  async run(line: string, session: Session): Promise<ShellResult> {
    const bash = this.#open(session);
    bash.registerTransformPlugin({ name: 'screen', transform: ({ ast }) => ({ ast: sendToScreen(ast) }) });
    const prelude = `shopt -s expand_aliases; (exit ${session.code ?? 0})\n`;
    const { stdout, stderr, code, env } = await this.#execute(bash, session, prelude + line, '');
    const limit = code === PAST_LIMIT ? limitPassed(this.#screen) : undefined;
    if (limit) this.#stop(limit);
    const shown = this.#screen + stdout + stderr;
    // The notice says it better.
    const output = asBash(limit ? shown.slice(0, shown.trimEnd().lastIndexOf('\n') + 1) : shown);
    const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !INTERNAL.test(name)));
    const after = { ...session, cwd: kept.PWD ?? session.cwd, env: kept, code };
    const refusal = after.cwd === session.cwd ? undefined : this.#refusalToEnter(after);
    const ending = refusal
      ? { output: `${output}bash: cd: ${refusal}\n`, code: 1, session: { ...after, cwd: session.cwd, code: 1 } }
      : { output, code, session: after };
    return { ...ending, reports: this.#reports, ...this.#asked };
  }

  /** just-bash's `cd` looks at no permissions. */
  #refusalToEnter({ user, cwd }: Session): string | undefined {
    try {
      this.#host.files(user).list(cwd);
      return undefined;
    } catch (error) {
      return error instanceof FileError && error.code === 'EACCES' ? error.message : undefined;
    }
  }

  async #execute(
    bash: Bash,
    { env, cwd }: Session,
    text: string,
    stdin: string,
  ): Promise<Output & Pick<Session, 'env'>> {
    const { signal } = this.#stopper;
    try {
      const options = { rawScript: true, stdin, signal, env: { OLDPWD: env.OLDPWD ?? cwd } };
      const { exitCode, ...result } = await bash.exec(text, options);
      const limit = exitCode === PAST_LIMIT ? limitPassed(result.stderr) : undefined;
      if (limit) this.#stop(limit);
      return { ...result, stderr: signal.aborted ? '' : result.stderr, code: exitCode };
    } catch (error) {
      // A redirection that is refused.
      if (!(error instanceof FileError)) throw error;
      return { stdout: '', stderr: `bash: ${error.message}\n`, code: 1, env };
    }
  }

  #stop(limit: keyof typeof SHELL_LIMITS): void {
    if (!this.#stopper.signal.aborted) this.#asked.notice = { kind: 'stopped', limit };
    this.#stopper.abort();
  }

  #open(session: Session): Bash {
    const names = this.commandNames;
    const fs = new ShellFiles(this.#host.files(session.user), {
      isCommand: (name) => names.includes(name),
      print: (text) => {
        this.#screen += text;
        if (this.#screen.length > SHELL_LIMITS.output) this.#stop('output');
      },
    });
    const customCommands = names.map((name) =>
      defineCommand(name, async (args, context) => {
        const original = async (changed: string[]): Promise<ExecResult> => {
          const known = fs.failures.length;
          const result = (await context.origCommand?.(changed)) as ExecResult;
          return { ...result, stderr: withTrueReasons(result.stderr, fs.failures.slice(known), context.cwd) };
        };
        const [command, own] = [this.#host.commands[name], this.#own[name]];
        if (!command && !own) return original(args);
        if ((command || name === 'sleep') && ++this.#commands > SHELL_LIMITS.commands) this.#stop('commands');
        const env = { ...context.exportedEnv };
        const call = this.#call(args, decoded(context.stdin), { ...session, cwd: context.cwd, env });
        if (command) return resultOf(await this.#report(name, call));
        const asOutput = async (changed: string[]): Promise<Output> => {
          const { stdout, stderr, exitCode, stdoutKind, stdoutEncoding } = await original(changed);
          const bytes = stdoutKind === 'bytes' || stdoutEncoding === 'binary';
          return { stdout: bytes ? decoded(stdout) : stdout, stderr, code: exitCode };
        };
        return resultOf(await (own as OwnCommand)(call, asOutput));
      }),
    );
    const { cwd, env } = session;
    return new Bash({
      fs,
      cwd,
      env: { ...env, PWD: cwd },
      commands: UTILITIES,
      customCommands,
      executionLimits,
      defenseInDepth: false,
    });
  }

  #call(args: string[], stdin: string, session: Session): Call {
    return {
      args,
      stdin,
      session,
      run: (argv, changes) =>
        this.#execute(this.#open({ ...session, ...changes }), session, argv.map(quoted).join(' '), stdin),
      enter: (entered) => {
        this.#asked.session = entered;
      },
    };
  }

  async #report(command: string, call: Call): Promise<Output> {
    this.#pulse();
    const { stdout, stderr, code } = await (this.#host.commands[command] as Command).run(call);
    this.#reports.push({ command, args: call.args, stdout, stderr, code });
    return { stdout, stderr, code };
  }
}
