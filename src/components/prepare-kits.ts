// Makes each exercise's kit: a project that lacks only the learner's files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTENT, type Lesson, pickFiles, readLabScript, readStarter } from '../cli/lessons.ts';
import { projectReadme } from '../lab/words/project.ts';
import { type Kit, kitOf } from '../project/files.ts';
import { bundleForProject, PROJECT_ROOT } from '../sandbox/bundle.ts';
import type { Runner } from '../sandbox/runner.ts';
import { isProgram } from '../sim/scenario.ts';

export async function kitsOf({ id, labs }: Lesson, runner: Runner): Promise<Kit[]> {
  if (Object.keys(labs).length === 0) return [];
  const outlines = await runner.engine.call('outline', [await readLabScript(id)]);
  const { amqplib, sucrase } = JSON.parse(readFileSync(join(PROJECT_ROOT, 'package.json'), 'utf8')).devDependencies;
  const scripts = {
    run: await bundleForProject(join(PROJECT_ROOT, 'src/project/run.ts')),
    preload: await bundleForProject(join(PROJECT_ROOT, 'src/project/preload.ts')),
    lab: await bundleForProject(join(CONTENT, id, 'lab.ts')),
  };
  return Object.entries(labs).flatMap(([lab, { title }]) => {
    const outline = outlines[lab];
    if (!outline?.edit.some(isProgram)) return [];
    const starter = pickFiles(readStarter(id), [...outline.runs, ...outline.show]);
    const readme = projectReadme({ ...outline, lesson: id, title });
    return [kitOf({ ...outline, lesson: id, lab, readme, starter, scripts, dependencies: { amqplib, sucrase } })];
  });
}
