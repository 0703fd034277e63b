import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorReport, isLearnersError, type Report, verdictReport } from '../lab/telling/verdicts.ts';
import { plain } from '../lab/words/sentence.ts';
import { type Caller, printable, readCall, usageLine, WrongCall } from './command.ts';
import {
  CONTENT,
  createRunner,
  type Lesson,
  pickFiles,
  readCourse,
  readFiles,
  readLabScript,
  readStarter,
} from './lessons.ts';
import { scriptReport } from './script-report.ts';
import { createShell, playScript, readScript, scriptNames } from './shell-scripts.ts';

const USAGE = {
  synopsis: '<part>/<lesson> [DIR]',
  help: `Grades the files in DIR as the lesson's page would. With no DIR, it grades the lesson's own solution.
It runs them with your rights, so check only files that you would run yourself.

Exits with 0 if they pass, 1 if they fail, and 2 for a wrong call. With no lesson, it lists them.`,
};

/** Grades the files in a folder as the page would. Returns the exit code: 0 passed, 1 failed, 2 wrong call, 3 our fault. */
export async function check(args: string[], { command, folder: cwd }: Caller): Promise<number> {
  const usage = { ...USAGE, command };
  const [id = '', folder, ...extra] = readCall(args, usage, {}, ({ positionals }) => positionals);
  try {
    const lessons = readCourse().flatMap((part) => part.lessons);
    const lesson = lessons.find((known) => known.id === id.replace(/\/$/, ''));
    if (!lesson || extra.length > 0) throw new WrongCall(`The lessons are: ${lessons.map(({ id }) => id).join(', ')}`);
    const from = folder ? resolve(cwd, folder) : join(CONTENT, lesson.id, 'solution');
    const reports = await grade(lesson, from);
    for (const report of reports) print(report);
    return reports.every(({ tone }) => tone === 'good') ? 0 : 1;
  } catch (error) {
    if (error instanceof WrongCall) {
      console.error(`${usageLine(usage)}\n${error.message}`);
      return 2;
    }
    print(errorReport(error));
    return isLearnersError(error) ? 1 : 3;
  }
}

async function grade(lesson: Lesson, folder: string): Promise<Report[]> {
  const [runner, shell] = [createRunner(), createShell()];
  try {
    const script = await readLabScript(lesson.id);
    const answer = readFiles(folder);
    const reports: Report[] = [];
    const wanted: string[] = [];
    for (const [name, outline] of Object.entries(await runner.engine.call('outline', [script]))) {
      const text = lesson.labs[name];
      if (!text) continue;
      const { edit, runs } = outline;
      const solved = scriptNames(name).find((file) => existsSync(join(CONTENT, lesson.id, 'solution', file)));
      const commands = solved && readScript(folder, name);
      if (solved) wanted.push(solved);
      if (commands !== undefined) {
        const programs = await runner.compile(pickFiles(readStarter(lesson.id), runs));
        const played = await playScript(runner, shell, { source: { script, name }, outline, programs }, commands);
        const report = scriptReport(played, text);
        reports.push({ ...report, title: [`${solved}: `, ...report.title] });
      }
      wanted.push(...edit);
      const given = edit.filter((file) => file in answer);
      if (given.length === 0) continue;
      const programs = await runner.compile({
        ...pickFiles(readStarter(lesson.id), runs),
        ...pickFiles(answer, given),
      });
      const report = verdictReport(await runner.check({ script, name }, programs), text);
      reports.push({ ...report, title: [`${given.join(', ')}: `, ...report.title] });
    }
    if (wanted.length === 0) throw new WrongCall(`${lesson.id} has no code to check.`);
    if (reports.length === 0) throw new WrongCall(`${folder} has no ${wanted.join(' or ')}.`);
    return reports;
  } finally {
    runner.close();
    shell.close();
  }
}

function print({ tone, title, scope, details }: Report): void {
  const lines = [`${tone === 'good' ? '✓' : '×'} ${plain(title)}`, ...(scope ? [scope] : []), ...details.map(plain)];
  console.log(lines.map(printable).join('\n  '));
}
