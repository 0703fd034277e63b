import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { verdictReport } from '../lab/telling/trials.ts';
import { errorReport, isLearnersError, type Report } from '../lab/telling/verdicts.ts';
import { plain } from '../lab/words/sentence.ts';
import { type Caller, printable, readCall, usageLine, WrongCall } from './command.ts';
import { CONTENT, type Lesson, pickFiles, readFiles, readLabScript, readLessons, readStarter } from './lessons.ts';
import { scriptReport } from './script-report.ts';
import { playScript, readScript, scriptNames } from './shell-scripts.ts';
import { type Workers, withWorkers } from './with-workers.ts';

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
    const lessons = readLessons();
    const lesson = lessons.find((known) => known.id === id.replace(/\/$/, ''));
    if (!lesson || extra.length > 0) throw new WrongCall(`The lessons are: ${lessons.map(({ id }) => id).join(', ')}`);
    const from = folder ? resolve(cwd, folder) : join(CONTENT, lesson.id, 'solution');
    const reports = await withWorkers((workers) => grade(lesson, from, workers));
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

async function grade({ id, labs }: Lesson, folder: string, { runner, shell }: Workers): Promise<Report[]> {
  const nothingToCheck = new WrongCall(`${id} has no code to check.`);
  if (Object.keys(labs).length === 0) throw nothingToCheck;
  const script = await readLabScript(id);
  const [starter, answer] = [readStarter(id), readFiles(folder)];
  const reports: Report[] = [];
  const wanted: string[] = [];
  const add = (files: string[], report: Report): void =>
    void reports.push({ ...report, title: [`${files.join(', ')}: `, ...report.title] });
  for (const [name, outline] of Object.entries(await runner.engine.call('outline', [script]))) {
    const text = labs[name];
    if (!text) continue;
    const source = { script, name };
    const compile = (given: string[]) =>
      runner.compile({ ...pickFiles(starter, outline.runs), ...pickFiles(answer, given) });
    const scripts = scriptNames(name).filter((file) => existsSync(join(CONTENT, id, 'solution', file)));
    wanted.push(...scripts, ...outline.edit);
    const commands = scripts.length > 0 ? readScript(folder, name) : undefined;
    if (commands !== undefined) {
      const played = await playScript(runner, shell, { source, outline, programs: await compile([]) }, commands);
      add(scripts, scriptReport(played, text));
    }
    const given = outline.edit.filter((file) => file in answer);
    if (given.length > 0) add(given, verdictReport(await runner.check(source, await compile(given)), text));
  }
  if (wanted.length === 0) throw nothingToCheck;
  if (reports.length === 0) throw new WrongCall(`${folder} has no ${wanted.join(' or ')}.`);
  return reports;
}

function print({ tone, title, scope, details }: Report): void {
  const lines = [`${tone === 'good' ? '✓' : '×'} ${plain(title)}`, ...(scope ? [scope] : []), ...details.map(plain)];
  console.log(lines.map(printable).join('\n  '));
}
