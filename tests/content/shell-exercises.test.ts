import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CONTENT } from '../../src/cli/lessons.ts';
import { readScript } from '../../src/cli/shell-scripts.ts';
import { expectWords } from '../../src/components/expect-words.ts';
import { expectWholeExercise, openLab } from '../support/labs.ts';
import { attemptsFile, chosenLessons } from '../support/lessons.ts';
import { offered, play } from '../support/terminal.ts';

const lessons = chosenLessons();

/** A bad call, a command that is not there, and cmd's code for the same. */
const MISUSE = [64, 127, 9009];

test('LESSON names a lesson', () => expect(lessons.length).toBeGreaterThan(0));

for (const { id, labs } of lessons) {
  const folder = join(CONTENT, id);
  const verdicts = attemptsFile(id, 'verdicts');

  for (const name of Object.keys(labs)) {
    const lab = await openLab(id, name);
    if (!lab.outline.terminal) continue;
    const solution = readScript(join(folder, 'solution'), name);

    describe(`${id} ${name}`, () => {
      test('each command that is offered is one that the terminal takes, before the solution or after', async () => {
        for (const line of offered(id, name, labs)) {
          const takes = async (before) => {
            const { exchanges, unfinished } = await play(lab, `${before}\n${line}`);
            const { code, notice, output } = exchanges.at(-1) ?? {};
            return !unfinished && !MISUSE.includes(code) && notice?.kind !== 'stopped' && !/syntax error/.test(output);
          };
          expect((await takes('')) || (await takes(solution ?? '')), line).toBe(true);
        }
      });

      if (solution === undefined) return;
      const attempts = Object.entries(verdicts)
        .map(([attempt, expected]) => [attempt, expected, readScript(join(folder, 'attempts', attempt), name)])
        .filter(([, , script]) => script !== undefined);

      test('the solution meets every goal, and each of its answers can be read in the terminal', async () => {
        const { unmet, exchanges, answers, playback } = await play(lab, solution);
        expect(unmet, exchanges.map(({ line, output }) => `$ ${line}\n${output}`).join('')).toEqual([]);
        expect(exchanges.filter(({ code, notice }) => MISUSE.includes(code) || notice?.kind === 'stopped')).toEqual([]);
        expect(playback.trace.stopped).toBeUndefined();
        expect(playback.remark?.tone).not.toBe('bad');
        expectWords(lab.outline, labs[name], playback.trace);
        for (const { answer, after } of answers) expect(after.map(({ output }) => output).join('')).toContain(answer);
      });

      test('it has three hints, another right answer and two wrong ones', () =>
        expectWholeExercise(labs[name], attempts));

      test.each(attempts)('the attempt %s gets the verdict %s', async (_, expected, script) => {
        const { verdict, exchanges, unfinished } = await play(lab, script);
        expect(verdict, exchanges.map(({ line, output }) => `$ ${line}\n${output}`).join('')).toBe(expected);
        // A wrong answer must fail for its idea, and not for a slip of the pen.
        expect(unfinished).toBe(false);
        expect(exchanges.filter(({ code }) => MISUSE.includes(code))).toEqual([]);
      });
    });
  }
}
