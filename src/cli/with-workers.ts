import type { Runner } from '../sandbox/runner.ts';
import { createRunner } from './lessons.ts';
import { createShell, type Shell } from './shell-scripts.ts';

export interface Workers {
  runner: Runner;
  shell: Shell;
}

/** Each thread starts when it is first called, and all end with `work`. */
export async function withWorkers<Result>(work: (workers: Workers) => Promise<Result>): Promise<Result> {
  const [runner, shell] = [createRunner(), createShell()];
  try {
    return await work({ runner, shell });
  } finally {
    runner.close();
    shell.close();
  }
}
