import type { Lending } from '../playground/sketch.ts';
import type { Runner } from '../sandbox/runner.ts';
import { type Lesson, pickFiles, readLabScript, readStarter } from './lessons.ts';
import { type createShell, enterAtStart } from './shell-scripts.ts';

/** What each of a lesson's labs lends to the playground, by the lab's name. */
export async function lendingsOf(
  { id, labs }: Lesson,
  runner: Runner,
  shell: ReturnType<typeof createShell>,
): Promise<Map<string, Lending>> {
  const lendings = new Map<string, Lending>();
  if (Object.keys(labs).length === 0) return lendings;
  const [script, starter] = [await readLabScript(id), readStarter(id)];
  const outlines = await runner.engine.call('outline', [script]);
  for (const [name, { title, actions, effects, units }] of Object.entries(labs)) {
    const outline = outlines[name];
    if (!outline) continue;
    const { runs, show, machine } = outline;
    const login =
      machine &&
      (await enterAtStart(
        shell,
        { source: { script, name }, programs: await runner.compile(pickFiles(starter, runs)) },
        '',
      ));
    lendings.set(name, {
      script,
      files: pickFiles(starter, [...runs, ...show]),
      text: { title, actions, effects, units },
      actions: outline.actions,
      machine,
      ...(login && { prompt: login.prompt }),
    });
  }
  return lendings;
}
