// Runs the playground's example at build time, to draw its diagram before any script has run in the page.
import { join } from 'node:path';
import { createRunner } from '../cli/lessons.ts';
import { createShell, enterAtStart } from '../cli/shell-scripts.ts';
import type { PlaygroundManifest } from '../lab/playground/manifest.ts';
import { exampleSketch } from '../playground/example.ts';
import { sourceOf } from '../playground/source.ts';
import { bundleLab, PROJECT_ROOT } from '../sandbox/bundle.ts';
import { siteUrl } from './links.ts';
import { type Drawing, draw } from './prepare-lab.ts';
import { workerFile } from './workers.ts';

/** The stage's usual width on a wide screen. */
const WIDTH = 920;

export async function preparePlayground(): Promise<{ manifest: PlaygroundManifest; drawings: Drawing[] }> {
  const [runner, shell] = [createRunner(), createShell()];
  try {
    const maker = await bundleLab(join(PROJECT_ROOT, 'src/playground/lab.ts'));
    const source = sourceOf(exampleSketch(''), maker);
    const { trace } = await runner.run(source, {});
    const { prompt } = await enterAtStart(shell, { source, programs: {} }, '');
    const workers = { engine: (await workerFile('engine')).url, compiler: (await workerFile('compiler')).url };
    const lendings = siteUrl('playground/labs/');
    return {
      manifest: { maker, workers, shell: { worker: (await workerFile('shell')).url, prompt }, lendings, width: WIDTH },
      drawings: (['across', 'down'] as const).map((direction) => draw(trace, { units: {} }, direction, WIDTH)),
    };
  } finally {
    runner.close();
    shell.close();
  }
}
