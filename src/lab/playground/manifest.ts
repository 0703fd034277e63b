import type { LabManifest } from '../manifest.ts';

/** All that the build tells the playground's page. */
export interface PlaygroundManifest extends Pick<LabManifest, 'workers' | 'width'> {
  /** src/playground/lab.ts, bundled. */
  maker: string;
  shell: { worker: string; prompt: string };
  /** The folder of what lessons lend. */
  lendings: string;
}
