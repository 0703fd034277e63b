import type { Report } from '../ops/shell/host.ts';
import type { TraceEvent } from '../sim/trace.ts';
import { messagesOf } from '../sim/trace.ts';
import type { Outcome } from './outcome.ts';

export type Goal =
  | { kind: 'happens'; find(run: Outcome): TraceEvent | undefined }
  | { kind: 'opened'; find(run: Outcome): TraceEvent[] }
  | { kind: 'shown'; find(report: Report, run: Outcome): boolean }
  | { kind: 'answered'; find(run: Outcome): Answer | readonly Answer[] | undefined }
  | { kind: 'check' };

type Answer = string | number;

/** Met when the stage reaches the event that `find` gives. */
export const happens = (find: (run: Outcome) => TraceEvent | undefined): Goal => ({ kind: 'happens', find });

/** Met when the learner reads a message's story as far as one of the events that `find` gives. */
export const opened = (find: (run: Outcome) => TraceEvent[]): Goal => ({ kind: 'opened', find });

/** Met when a command in the terminal reports what `find` is looking for. `run` ends where that command did. */
export const shown = (find: (report: Report, run: Outcome) => boolean): Goal => ({ kind: 'shown', find });

/** A question. It is met when the learner types what `find` gives, or one of several things. */
export const answered = (find: (run: Outcome) => Answer | readonly Answer[] | undefined): Goal => ({
  kind: 'answered',
  find,
});

/** Met when the learner's code passes the lab's check. */
export const passesCheck = (): Goal => ({ kind: 'check' });

/** A way to meet a goal in one run: reach this event, with this message's story open if one is named. */
export interface Chance {
  goal: string;
  event: number;
  message?: number;
  /** For a question: what must be typed instead. */
  answer?: string;
}

/** Case, quotes, space at the ends, commas between thousands and a Chinese keyboard make no difference to an answer. */
const plainAnswer = (answer: Answer): string =>
  String(answer)
    .normalize('NFKC')
    .replaceAll('。', '.')
    .replace(/[“”‘’]/g, '"')
    .trim()
    .toLowerCase()
    .replace(/^(["'`])(.*)\1$/, '$2')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '');

export const isRightAnswer = (chances: Chance[], question: string, typed: string): boolean =>
  chances.some(({ goal, answer }) => goal === question && answer === plainAnswer(typed));

export function findChances(goals: Record<string, Goal>, run: Outcome): Chance[] {
  const places = new Map(run.trace.events.map((event, index) => [event, index]));
  return Object.entries(goals).flatMap(([name, goal]): Chance[] => {
    if (goal.kind === 'check' || goal.kind === 'shown') return [];
    if (goal.kind === 'answered')
      return [goal.find(run) ?? []].flat().map((answer) => ({ goal: name, event: 0, answer: plainAnswer(answer) }));
    const found = [goal.find(run) ?? []].flat();
    return found.flatMap((event) => {
      const chance = { goal: name, event: places.get(event) as number };
      return goal.kind === 'happens' ? [chance] : messagesOf(event).map((message) => ({ ...chance, message }));
    });
  });
}
