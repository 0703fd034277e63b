// Runs the playground's example at build time, to draw its diagram before any script has run in the page.
import { join } from 'node:path';
import { promptOf } from '../cli/shell-scripts.ts';
import { withWorkers } from '../cli/with-workers.ts';
import type { PlaygroundManifest } from '../lab/playground/manifest.ts';
import { exampleSketch } from '../playground/example.ts';
import { sourceOf } from '../playground/source.ts';
import { bundleLab, PROJECT_ROOT } from '../sandbox/bundle.ts';
import { type Drawing, drawStage } from './draw-stage.ts';
import { siteUrl } from './links.ts';
import { runnerUrls } from './prepare-lab.ts';
import { workerFile } from './workers.ts';

/** The stage's usual width on a wide screen. */
const WIDTH = 920;

export function preparePlayground(): Promise<{ manifest: PlaygroundManifest; drawings: Drawing[] }> {
  return withWorkers(async ({ runner, shell }) => {
    const maker = await bundleLab(join(PROJECT_ROOT, 'src/playground/lab.ts'));
    const source = sourceOf(exampleSketch(''), maker);
    const { trace } = await runner.run(source, {});
    const manifest = {
      maker,
      workers: await runnerUrls(),
      shell: { worker: (await workerFile('shell')).url, prompt: await promptOf(shell, { source, programs: {} }) },
      lendings: siteUrl('playground/labs/'),
      width: WIDTH,
    };
    return { manifest, drawings: drawStage(trace, {}, WIDTH).drawings };
  });
}
