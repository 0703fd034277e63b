import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CONTENT, readFiles } from '../../src/cli/lessons.ts';
import { readScript } from '../../src/cli/shell-scripts.ts';
import { expectWords } from '../../src/components/expect-words.ts';
import { verdictReport } from '../../src/lab/telling/trials.ts';
import { plain } from '../../src/lab/words/sentence.ts';
import { processTitle } from '../../src/lab/words/zh-cn/process-titles.ts';
import { eventsOf, expectWholeExercise, openLab } from '../support/labs.ts';
import { attemptsFile, chosenLessons } from '../support/lessons.ts';
import { offered, play } from '../support/terminal.ts';

const isLesson = (id) => !/^(reference|drills)\//.test(id);

const lessons = chosenLessons().filter(({ id, labs }) => isLesson(id) || Object.keys(labs).length > 0);

/** Titles that quote a message, and so are the same in every language. */
const QUOTED_TITLE = /^([A-Z]-\d+:? (\d+|placed|paid|shipped)|rejected|expired|maxlen|delivery_limit|)$/;

const untranslatedTitles = (trace) =>
  eventsOf(trace, 'titled').filter(({ title }) => processTitle(title) === title && !QUOTED_TITLE.test(title));

for (const { id, labs } of lessons) {
  const folder = join(CONTENT, id);
  const verdicts = attemptsFile(id, 'verdicts');
  const walkthroughs = attemptsFile(id, 'walkthroughs');
  const opened = [];
  for (const name of Object.keys(labs)) opened.push([name, await openLab(id, name)]);

  describe(id, () => {
    test.runIf(isLesson(id))('it has a lab, and 400 to 900 words', () => {
      const body = readFileSync(join(folder, 'en.mdx'), 'utf8').split(/^---$/m)[2];
      const prose = body.replace(/^import .*/gm, '').replace(/<OtherClients>.*?<\/OtherClients>|\]\(.*?\)/gs, '');
      const words = prose.match(/[a-z][\w'.]*/gi).length;
      expect(opened.length).toBeGreaterThan(0);
      expect(words).toBeGreaterThanOrEqual(400);
      expect(words).toBeLessThanOrEqual(900);
    });

    test('every attempt has a verdict', () => {
      const entries = readdirSync(join(folder, 'attempts'), { withFileTypes: true });
      const attempts = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
      expect(Object.keys(verdicts).sort()).toEqual(attempts.sort());
    });

    for (const [name, lab] of opened) {
      const { edit, goals } = lab.outline;

      test(`${name}: doing nothing meets no goal`, async () => {
        const { chances, trace } = await lab.run();
        expect(chances.filter(({ message, answer }) => (message ?? answer) === undefined)).toEqual([]);
        expect(trace.stopped).toBeUndefined();
        if (edit.length > 0) expect((await lab.check()).passed).toBe(false);
      });

      test(`${name}: the solution and the walkthrough meet every goal`, async () => {
        const script = readScript(join(folder, 'solution'), name);
        // A terminal that is only for looking has the commands in the prose for its walkthrough.
        const typed = script ?? (lab.outline.terminal && ['sleep 10', ...offered(id, name, labs)].join('\n'));
        const met = new Set(typed ? (await play(lab, typed)).met : []);
        for (const { starter, interventions, settings } of [{}, ...(walkthroughs[name] ?? [])]) {
          const { chances, trace } = await lab.run(starter ? {} : lab.solution, interventions, settings);
          expect(trace.stopped).toBeUndefined();
          expectWords(lab.outline, labs[name], trace);
          expect(untranslatedTitles(trace)).toEqual([]);
          // In a terminal, a question is met only by the solution's answer to it.
          for (const { goal, answer } of chances) if (script === undefined || answer === undefined) met.add(goal);
        }
        expect(Object.keys(goals).filter((goal) => goals[goal] !== 'check' && !met.has(goal))).toEqual([]);
        if (edit.length === 0) return;
        const { passed, telling } = await lab.check(lab.solution);
        expect([passed, telling?.failure]).toEqual([true, undefined]);
      });

      if (edit.length === 0) continue;
      // An attempt belongs to the exercise whose files it changes.
      const attempts = Object.entries(verdicts)
        .map(([attempt, expected]) => [attempt, expected, readFiles(join(folder, 'attempts', attempt))])
        .filter(([, , files]) => edit.some((file) => file in files));

      test(`${name}: it has three hints, another right answer and two wrong ones`, () =>
        expectWholeExercise(labs[name], attempts));

      test.each(attempts)(`${name}: the attempt %s gets the verdict %s`, async (_, expected, files) => {
        const verdict = await lab.check({ ...lab.solution, ...files });
        const { violation, stopped } = verdict.telling?.failure ?? {};
        expect(verdict.passed ? 'passed' : (violation?.code ?? `limit on ${stopped.limit}`)).toBe(expected);
        const { title, details } = verdictReport(verdict, labs[name]);
        expect([title, ...details].map(plain).join(' ')).not.toMatch(/\{\w+\}/);
      });
    }
  });
}
