// A small cmd.exe, in an administrator's window.

import { LiveComputer } from '../machine/live.ts';
import { saved, savingFiles } from '../machine/saving.ts';
import type { MachineSpec } from '../machine/spec.ts';
import { aside, notModelled, printed, Refusal } from '../output.ts';
import { FileError, type Output, type Report, type Session, type Shell, type ShellResult } from '../shell/host.ts';
import type { Site } from '../site.ts';
import type { CmdCall, CmdCommands } from './command.ts';
import { completions } from './completion.ts';
import { expand, windowEnvironment } from './environment.ts';
import { FILE_COMMANDS } from './file-commands.ts';
import { pathFrom, shownPath } from './paths.ts';
import { powerOnWindows, userOf } from './power-on.ts';
import { notRecognised, RABBITMQ_COMMANDS } from './rabbitmq-commands.ts';
import { SERVICE_COMMANDS } from './service-commands.ts';
import { type Step, stepsOf } from './syntax.ts';
import { VARIABLE_COMMANDS } from './variable-commands.ts';

const FROM_THE_DOCS = aside("Windows' own messages are modelled on its documentation, and are not recorded from it.");
const UNMODELLED =
  'start cmd powershell pwsh choco eventvwr services.msc xcopy robocopy icacls attrib chcp for if call ren'.split(' ');

const COMPLAINTS: Partial<Record<FileError['code'], string>> = {
  ENOENT: 'The system cannot find the path specified.',
  ENOTDIR: 'The directory name is invalid.',
  ENOTEMPTY: 'The directory is not empty.',
};

function newWindow({ machine }: LiveComputer, user: string): Session {
  return { user, cwd: `c:/Users/${user}`, env: windowEnvironment(machine, user) };
}

const COMMANDS: CmdCommands = {
  ...FILE_COMMANDS,
  ...VARIABLE_COMMANDS,
  ...SERVICE_COMMANDS,
  ...RABBITMQ_COMMANDS,
  rem: () => printed(),
  hostname: ({ computer }) => printed(`${computer.machine.hostname}\n`),
  whoami: ({ computer, session }) => printed(`${computer.machine.hostname}\\${session.user}\n`.toLowerCase()),
  cls({ asked }) {
    asked.clear = true;
    return printed();
  },
  help({ asked }) {
    asked.notice = { kind: 'help', dialect: 'cmd', commands: Object.keys(COMMANDS).sort() };
    return printed();
  },
  exit({ computer, session }) {
    Object.assign(session, newWindow(computer, session.user));
    return printed(aside('that window is closed. This is a new one, opened from the Start menu.'));
  },
};

/** `.\rabbitmqctl.bat` and a full path to it both name rabbitmqctl. */
const commandIn = ({ name }: Step): string => name.toLowerCase().replace(/^.*\\|\.(?:exe|bat)$/g, '');

async function runStep(step: Step, call: CmdCall): Promise<Output> {
  const name = commandIn(step);
  if (UNMODELLED.includes(name)) throw notModelled(name);
  if (!Object.hasOwn(COMMANDS, name)) throw notRecognised(step.name);
  try {
    const output = await (COMMANDS[name] as CmdCommands[string])(call);
    if (!step.redirect) return output;
    const path = call.path(step.redirect.path);
    const kept = step.redirect.append ? (call.files.peek(path) ?? '') : '';
    if (!/^nul$/i.test(step.redirect.path)) call.files.write(path, kept + output.stdout);
    return { ...output, stdout: '' };
  } catch (error) {
    throw error instanceof FileError ? new Refusal(COMPLAINTS[error.code] ?? 'Access is denied.') : error;
  }
}

export function openCmd(spec: MachineSpec, site: Site): Shell {
  const computer = new LiveComputer(powerOnWindows(spec, site), site);
  const files = computer.files('root');
  return {
    login: newWindow(computer, userOf(spec)),

    prompt: ({ cwd }) => `${shownPath(cwd)}>`,

    async run(line, before) {
      const session = { ...before, env: { ...before.env } };
      const path = (typed: string): string => pathFrom(computer.machine, session.cwd, typed);
      const [asked, reports]: [Partial<ShellResult>, Report[]] = [{}, []];
      let output = (before.history?.length ?? 0) > 1 ? '' : FROM_THE_DOCS;
      let last = printed();
      // As in cmd, the whole line is expanded before any of it runs.
      const steps = stepsOf(
        expand(line, { ...session.env, CD: shownPath(session.cwd), ERRORLEVEL: `${before.code ?? 0}` }),
      );
      for (const [i, step] of steps.entries()) {
        const { after, args, rest } = step;
        if ((after === '&&' && last.code !== 0) || (after === '||' && last.code === 0)) continue;
        const call = { args, rest, stdin: after === '|' ? last.stdout : '', session, asked, computer, files, path };
        last = await saved(computer, () => runStep(step, call));
        reports.push({ command: commandIn(step), args, ...last });
        output += (steps[i + 1]?.after === '|' ? '' : last.stdout) + last.stderr;
      }
      return { output, code: last.code, session: { ...session, code: last.code }, reports, ...asked };
    },

    complete: async (line, session) => completions(line, session, computer, Object.keys(COMMANDS)),

    save: ({ path, text }) => savingFiles(computer, 'root').write(pathFrom(computer.machine, 'c:', path), text),
  };
}
