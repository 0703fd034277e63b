// Runs a lab at build time, to check it and to give its page all that it needs.
import { join } from 'node:path';
import { CONTENT, pickFiles, readLabScript, readSolution, readStarter } from '../cli/lessons.ts';
import { promptOf, readScript } from '../cli/shell-scripts.ts';
import { withWorkers } from '../cli/with-workers.ts';
import type { LabManifest, LabText } from '../lab/manifest.ts';
import type { Playback } from '../sandbox/playback.ts';
import { type Drawing, drawStage } from './draw-stage.ts';
import { expectWords } from './expect-words.ts';
import { siteUrl } from './links.ts';
import { workerFile } from './workers.ts';

/** The stage's usual width on a wide screen. */
const WIDTH = { besideEditor: 680, alone: 1000 };

interface PreparedLab {
  manifest: LabManifest;
  drawings: Drawing[];
  hasQueue: boolean;
  firstRemark: Playback['remark'];
}

export const runnerUrls = async (): Promise<LabManifest['workers']> => ({
  engine: (await workerFile('engine')).url,
  compiler: (await workerFile('compiler')).url,
});

export async function prepareLab(
  lesson: string,
  name: string,
  text: LabText | undefined,
  showcase: boolean,
): Promise<PreparedLab> {
  return withWorkers(async ({ runner, shell }) => {
    const source = { script: await readLabScript(lesson), name };
    const outlines = await runner.engine.call('outline', [source.script]);
    const outline = outlines[name];
    if (!outline) throw new Error(`lab.ts does not export it. It exports: ${Object.keys(outlines).join(', ')}.`);
    if (!text) throw new Error(`The front matter has no 'labs.${name}'.`);

    const starter = readStarter(lesson);
    const programs = await runner.compile(pickFiles(starter, outline.runs));
    const { trace, remark } = await runner.run(source, programs);
    expectWords(outline, text, trace);
    const solution = pickFiles({ ...starter, ...readSolution(lesson) }, outline.edit);
    const files = pickFiles(starter, [...outline.edit, ...outline.show]);
    const workers = await runnerUrls();
    const terminal = outline.terminal && {
      worker: (await workerFile('shell')).url,
      prompt: await promptOf(shell, { source, programs }),
      solution: readScript(join(CONTENT, lesson, 'solution'), name),
    };
    const kit = siteUrl(`kits/${lesson}/${name}.json`);
    const withEditor = outline.edit.length > 0;
    const width = withEditor ? WIDTH.besideEditor : WIDTH.alone;
    const { drawings, played } = drawStage(trace, text.units, width);
    return {
      manifest: { lesson, source, outline, text, files, programs, solution, workers, terminal, kit, width, showcase },
      drawings,
      hasQueue: withEditor || trace.events.some(({ type }) => type === 'queue-declared'),
      firstRemark: remark && remark.event < played ? remark : undefined,
    };
  }).catch((error: Error) => {
    throw new Error(`The lab '${name}' of content/${lesson} is wrong. ${error.message}`);
  });
}
