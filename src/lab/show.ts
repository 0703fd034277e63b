import type { Settings } from '../grading/outcome.ts';
import type { Playback } from '../sandbox/playback.ts';
import type { Runner } from '../sandbox/runner.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Programs } from '../sim/scenario.ts';
import { Choreography } from '../stage/choreography.ts';
import type { LabManifest } from './manifest.ts';
import { type Narration, narrate } from './narration.ts';

/** An intervention, and the stage time at which the learner made it. */
export interface Pinned {
  intervention: Intervention;
  pin: number;
}

/** What to run. */
export interface Script {
  programs: Programs;
  settings: Settings;
  history: Pinned[];
  /** The message whose story a large run keeps. */
  follow?: number | undefined;
  /** The solution's run, which meets no goal for the learner. */
  demonstration?: boolean;
}

/** One run, ready to be played. It never changes: an intervention makes another. */
export interface Show extends Script, Playback {
  choreography: Choreography;
  narration: Narration;
}

export async function prepareShow(
  runner: Pick<Runner, 'run'>,
  { source, text }: Pick<LabManifest, 'source' | 'text'>,
  script: Script,
): Promise<Show> {
  const { programs, settings, history } = script;
  const interventions = history.map(({ intervention }) => intervention);
  const playback = await runner.run(source, programs, interventions, settings, script.follow);
  const choreography = new Choreography(
    playback.trace,
    history.map(({ pin }) => pin),
    playback.speed,
  );
  return { ...script, ...playback, choreography, narration: narrate(playback.trace, text.effects) };
}

/** What the learner had done by a stage time. A command that waited did some of it after it was typed. */
export function historyBy({ history, choreography }: Show, time: number): Pinned[] {
  const now = choreography.virtualTime(time);
  return history.filter(({ pin, intervention }) => pin <= time && intervention.at <= now);
}

/** The history in which the learner acts at a stage time. Whatever they had done later is undone. */
export function rewriteHistory(show: Show, time: number, deed: Omit<Intervention, 'at'>): Pinned[] {
  const at = show.choreography.virtualTime(time);
  return [...historyBy(show, time), { intervention: { at, ...deed }, pin: time }];
}
