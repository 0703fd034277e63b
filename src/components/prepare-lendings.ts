import { type Lesson, pickFiles, readLabScript, readStarter } from '../cli/lessons.ts';
import { promptOf } from '../cli/shell-scripts.ts';
import type { Workers } from '../cli/with-workers.ts';
import type { Lending } from '../playground/sketch.ts';

/** What each of a lesson's labs lends to the playground, by the lab's name. */
export async function lendingsOf({ id, labs }: Lesson, { runner, shell }: Workers): Promise<Map<string, Lending>> {
  const lendings = new Map<string, Lending>();
  if (Object.keys(labs).length === 0) return lendings;
  const [script, starter] = [await readLabScript(id), readStarter(id)];
  const outlines = await runner.engine.call('outline', [script]);
  for (const [name, { title, actions, effects, units }] of Object.entries(labs)) {
    const outline = outlines[name];
    if (!outline) continue;
    const { runs, show, machine } = outline;
    const programs = machine && (await runner.compile(pickFiles(starter, runs)));
    lendings.set(name, {
      script,
      files: pickFiles(starter, [...runs, ...show]),
      text: { title, actions, effects, units },
      actions: outline.actions,
      machine,
      ...(programs && { prompt: await promptOf(shell, { source: { script, name }, programs }) }),
    });
  }
  return lendings;
}
