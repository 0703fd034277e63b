// A worker that makes every run which the explorer skips, beside the ones that it makes.
import '../../src/sandbox/bare-globals.ts';
import { initialSettings } from '../../src/authoring/lab.ts';
import { fingerprintOf } from '../../src/grading/equivalence.ts';
import { Explorer } from '../../src/grading/explorer.ts';
import { faultPoints } from '../../src/grading/faults.ts';
import { createSimulator, labOf, takeOverThread } from '../../src/sandbox/runs.ts';

export function createApi(pulse, platform) {
  const simulate = createSimulator(pulse, takeOverThread(platform));
  return {
    /** How many runs there are, how many the explorer made, and the faults of any whose outcome it never saw. */
    async audit(source, programs, types) {
      const lab = labOf(source);
      const faults = lab.check.faults.filter(({ effect }) => types?.includes(effect.type) ?? true);
      const settings = { ...initialSettings(lab), ...lab.check.small };
      const player = (stories) => async (_, interventions, earlyEnd) => {
        const input = { programs, interventions, findsLines: false };
        const run = await simulate(lab, settings, input, (simulation) => simulation.finish(earlyEnd));
        // Which fault came when is the input. All that followed from it is the outcome.
        stories.set(JSON.stringify(JSON.parse(fingerprintOf(run, [])).slice(1)), interventions);
        return run;
      };

      const seen = new Map();
      const explorer = new Explorer({ faults, invariants: [] }, player(seen), () => {});
      const { runs: singles, pairs } = await explorer.survey(settings, 0);
      await explorer.attemptAll(pairs, (work) => work());

      const all = new Map();
      let runs = 0;
      const explore = async (made) => {
        runs++;
        const run = await player(all)(settings, made, { polls: made.length ? 4 : 500, allIsWell: () => true });
        if (made.length === 2) return;
        for (const { intervention } of faultPoints(faults, run, made.length)) await explore([...made, intervention]);
      };
      await explore([]);
      return {
        runs,
        made: singles + pairs.length,
        missed: [...all].filter(([story]) => !seen.has(story)).map(([, made]) => made),
      };
    },
  };
}
