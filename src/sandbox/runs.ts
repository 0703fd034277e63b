// Makes a lab's runs inside a worker.
import { type Lab, scenarioOf } from '../authoring/lab.ts';
import type { Settings } from '../grading/outcome.ts';
import { installGlobals } from '../sim/node/globals.ts';
import { startProgram } from '../sim/node/program.ts';
import type { RunInput } from '../sim/scenario.ts';
import { type SimHost, Simulation } from '../sim/simulation.ts';
import type { Trace } from '../sim/trace.ts';
import { exportsOf } from './exports.ts';
import { type LabSource, type Platform, type Pulse, SEED } from './protocol.ts';
import { sealGlobals } from './seal.ts';
import { createThreads, type OnThread } from './threads.ts';

/** `drive` may be called again with a fresh simulation, so it must change nothing outside it. */
export type Simulate = <Result extends { trace: Trace }>(
  lab: Lab,
  settings: Settings,
  input: Omit<RunInput, 'seed'>,
  drive: (simulation: Simulation) => Promise<Result>,
) => Promise<Result>;

/** Takes over the worker's globals, which from then on answer for the process that is running. */
export function takeOverThread(platform: Platform): OnThread {
  const onThread = createThreads(platform);
  installGlobals();
  sealGlobals();
  return onThread;
}

export function createSimulator(pulse: Pulse, onThread: OnThread): Simulate {
  return (lab, settings, input, drive) =>
    onThread((thread) => {
      const host: SimHost = {
        startProgram: (process, spec, files) => startProgram(process, spec, files, thread),
        pulse,
      };
      return drive(new Simulation(scenarioOf(lab, settings), { ...input, seed: SEED }, host));
    });
}

export const labsIn = exportsOf<Lab>;

export function labOf({ script, name }: LabSource): Lab {
  const lab = labsIn(script)[name];
  if (!lab) throw new Error(`lab.ts exports no lab '${name}'.`);
  return lab;
}
