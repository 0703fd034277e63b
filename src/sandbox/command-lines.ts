// Runs command lines on a paused run. All of the shell comes with this file, so a drill's page fetches it late.
import { cleanText } from '../ops/shell/clean-text.ts';
import { FileError, type OpenFile, type Report, type Shell } from '../ops/shell/host.ts';
import { commandLines, type Dialect, tooMuch } from '../ops/shell/pasted.ts';
import { fitScreen } from '../ops/shell/screen.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Exchange, ShellApi, Transcript } from './shell-protocol.ts';

export { dialectOf, openShell } from '../ops/shell/open.ts';

/** A run that a terminal can work on. */
export interface Paused {
  dialect: Dialect;
  /** The machine is read afresh for each line. */
  shell(): Shell;
  stopped(): boolean;
  goalsShown(reports: Report[]): string[];
  takeInterventions(): Promise<Intervention[]>;
}

export async function save(run: Paused, file: OpenFile): ReturnType<ShellApi['save']> {
  try {
    run.shell().save({ ...file, text: cleanText(file.text) });
    return { interventions: await run.takeInterventions() };
  } catch (error) {
    if (error instanceof FileError) return { problem: error.message };
    throw error;
  }
}

export async function enter(run: Paused, session: Transcript['session'], text: string): Promise<Transcript> {
  const prompt = run.shell().prompt(session);
  const transcript: Transcript = { exchanges: [], session, prompt, goals: [], unfinished: false };
  const { exchanges, goals } = transcript;
  const limit = tooMuch(text);
  if (limit) {
    const notice = { kind: 'stopped', limit } as const;
    return { ...transcript, exchanges: [{ prompt, line: '', output: '', code: 1, interventions: [], notice }] };
  }
  const { lines, unfinished } = commandLines(text, run.dialect);
  if (unfinished) return { ...transcript, unfinished };
  for (const line of lines) {
    const history = [...(transcript.session.history ?? []), line];
    const shell = run.shell();
    const { session: next, reports = [], ...result } = await shell.run(line, { ...transcript.session, history });
    const interventions = await run.takeInterventions();
    const exchange: Exchange = { prompt: transcript.prompt, line, ...fitScreen(result), interventions };
    if (run.stopped()) exchange.notice = { kind: 'stopped', limit: 'run' };
    exchanges.push(exchange);
    if (exchange.notice?.kind === 'stopped') {
      // The paused run has had its effects, so no later line can use it.
      exchange.interventions = [];
      break;
    }
    goals.push(...run.goalsShown(reports));
    Object.assign(transcript, { session: next, prompt: shell.prompt(next) });
  }
  return transcript;
}
