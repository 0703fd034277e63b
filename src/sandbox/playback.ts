// A run, with all that the page needs to play it.
import { initialSettings, type Remark, scenarioOf, type Unit } from '../authoring/lab.ts';
import { type Chance, findChances } from '../grading/goals.ts';
import { Outcome, type Settings } from '../grading/outcome.ts';
import type { Sample } from '../grading/series.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Programs } from '../sim/scenario.ts';
import type { Trace } from '../sim/trace.ts';
import { plotsOf } from './plots.ts';
import type { LabSource, Pulse } from './protocol.ts';
import { labOf, type Simulate } from './runs.ts';

/** Undisturbed runs kept for sweeps, which mostly ask for the same ones again. */
const KEPT_RUNS = 40;

/** A chart's figures. A sweep's samples are by the value of that control, and the others' by time. */
export interface Plot {
  name: string;
  unit: Unit;
  reference: number | undefined;
  sweep?: string;
  lines: { name: string; samples: Sample[] }[];
}

export interface Playback {
  trace: Trace;
  settings: Settings;
  chances: Chance[];
  plots: Plot[];
  /** `event` is the place in the trace from which it shows. */
  remark: (Omit<Remark, 'at'> & { event: number }) | undefined;
  /** Virtual milliseconds to each of the stage's, in a lab that plays at an even pace. */
  speed: number | undefined;
}

export type PlaybackApi = {
  run(
    lab: LabSource,
    programs: Programs,
    interventions: readonly Intervention[],
    settings: Settings,
    follow?: number,
  ): Promise<Playback>;
};

export function playbackApi(simulate: Simulate, pulse: Pulse): PlaybackApi {
  const swept = new Map<string, Outcome>();
  return {
    async run(source, programs, interventions, changed, follow) {
      const lab = labOf(source);
      const play = async (settings: Settings, done: readonly Intervention[]): Promise<Outcome> => {
        const { trace } = await simulate(lab, settings, { programs, interventions: done, follow }, (each) =>
          each.finish(),
        );
        return new Outcome(trace, settings);
      };
      const run = await play({ ...initialSettings(lab), ...changed }, interventions);
      const { trace, settings } = run;
      const runWith = async (other: Settings): Promise<Outcome> => {
        const onStage = interventions.length === 0 && JSON.stringify(other) === JSON.stringify(settings);
        const key = JSON.stringify([source, programs, other]);
        if (swept.size > KEPT_RUNS) swept.clear();
        if (!swept.has(key)) swept.set(key, onStage ? run : await play(other, []));
        return swept.get(key) as Outcome;
      };
      const plots = await plotsOf(lab, run, runWith, pulse);
      const found = lab.remarks?.find(run);
      const { at = run.end, ...said } = found ?? {};
      const remark = found && { ...(said as typeof found), event: trace.events.indexOf(at) };
      const { duration, large } = scenarioOf(lab, settings);
      const playsIn = large?.playsIn ?? lab.playsIn;
      const speed = playsIn && duration / playsIn;
      return { trace, settings, chances: findChances(lab.goals, run), plots, remark, speed };
    },
  };
}
