import { join } from 'node:path';
import { Outcome } from '../../src/grading/outcome.ts';
import { codeIn } from '../../src/playground/sketch.ts';
import { sourceOf } from '../../src/playground/source.ts';
import { bundleLab, PROJECT_ROOT } from '../../src/sandbox/bundle.ts';
import { runner } from '../support/labs.ts';

const maker = await bundleLab(join(PROJECT_ROOT, 'src/playground/lab.ts'));

export const compiled = (files) => runner.compile(codeIn(files));

/** Runs a sketch in the engine, as the page does. */
export async function run(sketch, lesson) {
  const interventions = sketch.history.map(({ intervention }) => intervention);
  const { trace } = await runner.run(sourceOf(sketch, maker, lesson), await compiled(sketch.files), interventions);
  return new Outcome(trace);
}

export const changed = (sketch, name, fields) => ({
  ...sketch,
  actors: sketch.actors.map((actor) => (actor.name === name ? { ...actor, ...fields } : actor)),
});
