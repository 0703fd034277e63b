// All that a learner has done in a drill, as JSON, and where it leaves them in guided mode.
import type { Violation } from '../grading/invariants.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Sight } from './evidence.ts';
import type { Briefing, Status } from './protocol.ts';

export interface CaseFile {
  seed: number;
  /** Absent until the drill has been opened. */
  now?: number;
  interventions: Intervention[];
  /** Each different thing that was looked at, and when it first was. */
  looks: { at: number; sight: Sight }[];
  /** The clues that have been seen, in the order found. */
  found: { at: number; clue: string; sight: Sight }[];
  /** Each suspect that was named. The last one stands. */
  named: { at: number; suspect: string }[];
  /** `after` counts the interventions before it. With no violation, it passed. */
  verdicts: { at: number; after: number; violation?: Violation }[];
}

export const newCaseFile = (seed: number): CaseFile => ({
  seed,
  interventions: [],
  looks: [],
  found: [],
  named: [],
  verdicts: [],
});

export const STEPS = ['observe', 'suspect', 'confirm', 'stop', 'fix', 'verify'] as const;

export interface Guidance {
  step: (typeof STEPS)[number] | 'done';
  /** While observing or confirming: the next clue to find. */
  clue?: Briefing['clues'][number];
  /** Until the evidence has been seen, a right guess and a wrong one are both `unproven`. */
  diagnosis: 'none' | 'unproven' | 'refuted' | 'confirmed';
  verified: boolean;
}

/** These relieve a symptom and leave the system as it was. */
const PASSING = ['restart', 'scale', 'move-messages', 'purge-queue', 'close-connection', 'get-messages', 'waited'];

export function guidanceOf(file: CaseFile, { clues, cause }: Briefing, { hurting }: Status): Guidance {
  const unseen = clues.filter(({ name }) => !file.found.some(({ clue }) => clue === name));
  const [toObserve, toConfirm] = ['observe', 'confirm'].map((step) => unseen.find((clue) => clue.step === step));
  const suspect = file.named.at(-1)?.suspect;
  const diagnosis = !suspect ? 'none' : toConfirm ? 'unproven' : suspect === cause ? 'confirmed' : 'refuted';
  const verdict = file.verdicts.at(-1);
  const verified = verdict !== undefined && !verdict.violation;
  const at = (step: Guidance['step'], clue?: Guidance['clue']): Guidance => ({
    step,
    ...(clue && { clue }),
    diagnosis,
    verified,
  });

  // Whatever ended the symptom may have taken with it what there was to observe.
  const relieved = !hurting && file.interventions.length > 0;
  if (diagnosis === 'none') return toObserve && !relieved ? at('observe', toObserve) : at('suspect');
  if (diagnosis === 'unproven') return at('confirm', toConfirm);
  if (diagnosis === 'refuted') return at('suspect');
  if (verified) return at('done');
  const since = file.interventions.slice(verdict?.after);
  if (since.some(({ effect }) => !PASSING.includes(effect.type))) return at('verify');
  return at(hurting && file.interventions.length === 0 ? 'stop' : 'fix');
}
