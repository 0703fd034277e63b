// A drill's attempts.ts exports `attempts(cause, values)`: ways to handle it, which tests play and then verify.
import type { Operation } from '../sim/effects/drill.ts';

/** Text is a command line. An `edit` is made to the running release, and deployed, as in the editor. */
export type Move =
  | string
  | Operation
  | { type: 'wait'; for: number }
  | { type: 'edit'; service: string; file: string; find: string; replace: string };

export interface Attempts {
  /** The verdict if nothing is done. */
  untouched: string;
  /** Set where the symptom goes away by itself. */
  clearsAlone?: boolean;
  /** At least two. The first is the one that the hints lead to. */
  right: Record<string, readonly Move[]>;
  /** At least two, each with the code that it must fail with. */
  wrong: Record<string, { moves: readonly Move[]; fails: string }>;
}

export const patch = (change: string): Move => ({ type: 'patch', change });

/** Gives the way to write the `edit` moves of one file. */
export const editing =
  (service: string, file: string) =>
  (find: string, replace: string): Move => ({ type: 'edit', service, file, find, replace });
