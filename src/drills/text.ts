// What a drill's front matter has under `drill`. Any sentence may have {blanks} for the drill's values, and `code`.
import { z } from 'zod';

const sentences = z.record(z.string(), z.string());
/** From a question, to the place, to the answer. */
const hints = z.array(z.string()).min(1).max(3);

export const drillText = z.strictObject({
  /** What monitoring says when it pages. */
  page: z.string(),
  /** What someone on the team would know of the system: a short paragraph. */
  system: z.string(),
  /** One piece of work and several, such as order and orders. */
  unit: z.tuple([z.string(), z.string()]),
  /** What each service of the fleet is for. Its name may be a blank too. */
  services: sentences,
  /** Each change's commit message. */
  changes: sentences,
  graphs: z.record(z.string(), z.strictObject({ title: z.string(), lines: sentences })),
  /** What the cause might be, and how each would show. Every cause is among them. */
  suspects: z.record(z.string(), z.strictObject({ label: z.string(), tell: z.string() })),
  /** `found` says what the clue shows. */
  clues: z.record(z.string(), z.strictObject({ hints, found: z.string() })),
  /** Hints for the steps `stop` and `fix`, and the debrief's paragraphs. `otherFlaws` are in the source, and not the cause. */
  causes: z.record(
    z.string(),
    z.strictObject({
      stop: hints,
      fix: hints,
      story: z.string(),
      remedy: z.string(),
      otherFlaws: z.string().optional(),
      alert: z.string(),
    }),
  ),
  /** A violation's own values fill these blanks too. */
  verdicts: z.record(z.string(), z.strictObject({ title: z.string(), why: z.string() })),
  /** As in a lab: a sentence for each kind of service effect, and the stage's word for each that is counted. */
  effects: sentences.default({}),
  units: z.record(z.string(), z.tuple([z.string(), z.string()])).default({}),
  /** The lessons that teach it, such as `consuming/prefetch`. */
  lessons: z.array(z.string()),
});

export type DrillText = z.infer<typeof drillText>;
