import { expect, test } from 'vitest';
import { initialSettings, scenarioOf } from '../../src/authoring/lab.ts';
import { pageFolders, readLesson } from '../../src/cli/lessons.ts';
import { lendingsOf } from '../../src/components/prepare-lendings.ts';
import { sketchOfLab } from '../../src/playground/from-lab.ts';
import { labOf } from '../../src/playground/lab.ts';
import { readSketch } from '../../src/playground/schema.ts';
import { exportsOf } from '../../src/sandbox/exports.ts';
import { runner } from '../support/labs.ts';
import { isChosen } from '../support/lessons.ts';
import { shell } from '../support/terminal.ts';
import { compiled, run } from './running.ts';

/** Whole runs are the lessons' own tests. */
const OPENING = 4_000;

const lessons = pageFolders()
  .filter(isChosen)
  .map((id) => readLesson(id))
  .filter(({ labs }) => Object.keys(labs).length > 0);

/** Each control at its far end. */
const farSettings = ({ controls = {} }) =>
  Object.fromEntries(
    Object.entries(controls).flatMap(([name, { hidden, options, max, text }]) =>
      hidden ? [] : [[name, options?.at(-1) ?? max ?? text]],
    ),
  );

test.each(lessons)('each lab of $id runs in the playground just as in its lesson', async (lesson) => {
  const lendings = await lendingsOf(lesson, { runner, shell });
  expect([...lendings.keys()]).toEqual(Object.keys(lesson.labs));
  for (const [name, lending] of lendings) {
    const lab = exportsOf(lending.script)[name];
    for (const settings of lab.controls ? [{}, farSettings(lab)] : [{}]) {
      const sketch = sketchOfLab(lending, {
        origin: { lesson: lesson.id, lab: name, settings },
        files: {},
        history: [],
      });
      const scenario = scenarioOf(lab, { ...initialSettings(lab), ...settings });
      expect(readSketch(sketch)).toEqual(sketch);
      expect(labOf(sketch, lab).large).toEqual(scenario.large);
      if (scenario.large) continue;

      const duration = Math.min(sketch.duration, OPENING);
      const script = `${lending.script};
        const lab = module.exports.${name};
        module.exports = { cut: { ...lab, charts: {}, goals: {}, remarks: undefined, vary: (given) => ({ ...lab.vary?.(given), duration: ${duration} }) } };`;
      const { trace } = await runner.run({ script, name: 'cut' }, await compiled(sketch.files), [], settings);
      const played = await run({ ...sketch, duration }, lending.script);
      expect(played.trace.events, name).toEqual(trace.events);
      expect(played.trace.messages, name).toEqual(trace.messages);
    }
  }
});
