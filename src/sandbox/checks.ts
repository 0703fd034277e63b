// The engine's side of Check.
import { initialSettings, type Lab } from '../authoring/lab.ts';
import { Explorer, type Play, type Rehearsal, type Together } from '../grading/explorer.ts';
import type { Settings } from '../grading/outcome.ts';
import type { Failure, Survey, Trial } from '../grading/verdict.ts';
import type { Programs } from '../sim/scenario.ts';
import type { LabSource, Pulse } from './protocol.ts';
import { labOf, type Simulate } from './runs.ts';

export type CheckApi = {
  survey(lab: LabSource, programs: Programs, size: number): Promise<Survey | undefined>;
  rehearsal(lab: LabSource, programs: Programs, settings: Settings): Promise<Rehearsal>;
  attempt(lab: LabSource, programs: Programs, trials: Trial[]): Promise<(Failure | undefined)[]>;
};

export function checkApi(simulate: Simulate, pulse: Pulse, together: Together): CheckApi {
  const explorerOf = (lab: Lab, programs: Programs): Explorer => {
    if (!lab.check) throw new Error('This lab has nothing to check.');
    const play: Play = (settings, interventions, earlyEnd) => {
      // Runs under faults are only judged. Replaying one finds its lines.
      const input = { programs, interventions, findsLines: interventions.length === 0 };
      return simulate(lab, settings, input, (simulation) => simulation.finish(earlyEnd));
    };
    return new Explorer(lab.check, play, pulse);
  };
  return {
    survey(source, programs, size) {
      const lab = labOf(source);
      return explorerOf(lab, programs).survey(initialSettings(lab), size);
    },
    rehearsal: (source, programs, settings) => explorerOf(labOf(source), programs).rehearsal(settings),
    async attempt(source, programs, trials) {
      await explorerOf(labOf(source), programs).attemptAll(trials, together);
      return trials.map(({ failure }) => failure);
    },
  };
}
