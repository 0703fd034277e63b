// Plays a script in a lab's terminal, and judges it as the page would.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRightAnswer } from '../grading/goals.ts';
import type { LabOutline } from '../sandbox/outline.ts';
import type { Playback } from '../sandbox/playback.ts';
import type { LabSource } from '../sandbox/protocol.ts';
import type { Runner } from '../sandbox/runner.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import type { Exchange, ShellApi, Transcript } from '../sandbox/shell-protocol.ts';
import { spawnInThread } from '../sandbox/spawn-thread.ts';
import type { Programs } from '../sim/scenario.ts';

const ANSWER = /^(?:#|rem) answer ([\w-]+): (.*)$/i;

export type Shell = Sandbox<ShellApi>;

export const createShell = (): Shell => new Sandbox(spawnInThread('shell'));

export const scriptNames = (lab: string): string[] => [`${lab}.sh`, `${lab}.cmd`];

/** A folder's script for a lab, if it has one. */
export function readScript(folder: string, lab: string): string | undefined {
  const path = scriptNames(lab)
    .map((name) => join(folder, name))
    .find((each) => existsSync(each));
  return path && readFileSync(path, 'utf8');
}

export interface ShellLab {
  source: LabSource;
  outline: LabOutline;
  programs: Programs;
}

export interface PlayedScript extends Transcript {
  playback: Playback;
  /** Each `# answer` line, with the commands that came before it. */
  answers: { goal: string; answer: string; after: Exchange[] }[];
  met: string[];
  unmet: string[];
  /** `passed`, the code of the bad remark that the run ends with, or `unmet:<goal>`. */
  verdict: string;
}

type Start = Pick<ShellLab, 'source' | 'programs'>;

const enterAtStart = (shell: Shell, { source, programs }: Start, text: string): Promise<Transcript> =>
  shell.call('enter', [{ source, programs, settings: {}, interventions: [], at: 0 }, undefined, text]);

/** What the lab's terminal opens with. */
export const promptOf = async (shell: Shell, lab: Start): Promise<string> =>
  (await enterAtStart(shell, lab, '')).prompt;

export async function playScript(runner: Runner, shell: Shell, lab: ShellLab, script: string): Promise<PlayedScript> {
  const transcript = await enterAtStart(shell, lab, script);
  const { exchanges } = transcript;
  const interventions = exchanges.flatMap((exchange) => exchange.interventions);
  const playback = await runner.run(lab.source, lab.programs, interventions);
  const { chances, remark } = playback;
  const answers = exchanges.flatMap(({ line }, i) => {
    const [, goal, answer = ''] = ANSWER.exec(line) ?? [];
    return goal ? [{ goal, answer, after: exchanges.slice(0, i) }] : [];
  });
  const met = [
    ...transcript.goals,
    ...chances.filter(({ answer }) => answer === undefined).map(({ goal }) => goal),
    ...answers.filter(({ goal, answer }) => isRightAnswer(chances, goal, answer)).map(({ goal }) => goal),
  ];
  const unmet = Object.entries(lab.outline.goals).flatMap(([goal, kind]) =>
    kind === 'check' || met.includes(goal) ? [] : [goal],
  );
  const verdict = unmet.length === 0 ? 'passed' : remark?.tone === 'bad' ? remark.code : `unmet:${unmet[0]}`;
  return { ...transcript, playback, answers, met, unmet, verdict };
}
