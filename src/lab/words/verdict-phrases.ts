// The sentences that verdicts.ts chooses from.
import type { Limit } from '../../sim/limits.ts';
import type { Place } from '../../sim/trace.ts';
import { number } from './numbers.ts';
import { atPlace } from './reasons.ts';

const LIMITS: Record<Limit, (most: number) => string> = {
  messages: (most) => `A run may publish at most ${number(most)} messages.`,
  bytes: (most) => `A run may publish at most ${most / 2 ** 20} MiB.`,
  lines: (most) => `A run may log at most ${number(most)} lines.`,
  events: (most) => `A run may record at most ${number(most)} events. Is a message being requeued for ever?`,
  steps: (most) => `A run may take at most ${number(most)} steps. Is a loop polling or retrying with no pause?`,
  waiting: (most) => `A program may have at most ${number(most)} timers and calls waiting.`,
  busy: () => 'It kept computing and never let time pass. To wait, await a timer.',
};

export const verdictPhrases = {
  limits: LIMITS,
  busyLoop: (place: Place | undefined): string => `A busy loop was stopped${atPlace(place)}`,
  hitLimit: (place: Place | undefined): string => `The run hit a limit${atPlace(place)}`,
  crashed: (place: Place | undefined): string => `Your program crashed${atPlace(place)}`,
  syntaxError: (place: Place | undefined): string => `Syntax error${atPlace(place)}`,
  ourFault: 'Warren itself failed, not your code',
  codeKept: 'Your code is kept. Try again.',
  tooLong: (file: string): string => `${file} is too long`,
  longest: (most: number): string => `A file may have at most ${number(most)} characters.`,
};
