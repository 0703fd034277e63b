// The sentences that verdicts.ts chooses from.
import type { Limit } from '../../sim/limits.ts';
import type { Place } from '../../sim/trace.ts';
import { counted, number } from './numbers.ts';
import { atPlace } from './reasons.ts';
import { code, type Sentence, say, strong } from './sentence.ts';

/** The step beside which a fault was tried. */
interface Moment {
  when: 'before' | 'after';
  /** Who took the step, unless the fault struck that same program. */
  other: string | undefined;
  kind: 'write' | 'receive' | 'call' | 'return';
  name: string;
  messages: number[];
  /** What became of a call that was on its way. */
  call: 'lost' | 'landed' | undefined;
}

interface Scope {
  /** The program that was killed, where no other fault was tried. */
  killed: string | undefined;
  tried: number;
  total: number;
  pairs: boolean;
  someAlone: boolean;
  runs: number;
  failed: number;
}

const LIMITS: Record<Limit, (most: number) => string> = {
  messages: (most) => `A run may publish at most ${number(most)} messages.`,
  bytes: (most) => `A run may publish at most ${most / 2 ** 20} MiB.`,
  lines: (most) => `A run may log at most ${number(most)} lines.`,
  events: (most) => `A run may record at most ${number(most)} events. Is a message being requeued for ever?`,
  steps: (most) => `A run may take at most ${number(most)} steps. Is a loop polling or retrying with no pause?`,
  waiting: (most) => `A program may have at most ${number(most)} timers and calls waiting.`,
  busy: () => 'It kept computing and never let time pass. To wait, await a timer.',
};

const DEEDS = { write: 'sent', receive: 'received', call: 'called', return: 'got the answer to' };

export const verdictPhrases = {
  limits: LIMITS,
  busyLoop: (place: Place | undefined): string => `A busy loop was stopped${atPlace(place)}`,
  hitLimit: (place: Place | undefined): string => `The run hit a limit${atPlace(place)}`,
  crashed: (place: Place | undefined): string => `Your program crashed${atPlace(place)}`,
  crashedWith: (place: Place | undefined, error: string): Sentence =>
    say`Your program crashed${atPlace(place)}: ${code(error)}`,
  syntaxError: (place: Place | undefined): string => `Syntax error${atPlace(place)}`,
  ourFault: 'Warren itself failed, not your code',
  codeKept: 'Your code is kept. Try again.',
  tooLong: (file: string): string => `${file} is too long`,
  longest: (most: number): string => `A file may have at most ${number(most)} characters.`,
  nothingWrong: 'Nothing went wrong in this run',
  passed: 'Passed',
  fault(effect: Sentence, { when, other, kind, name, messages, call }: Moment, first: boolean): Sentence {
    const about = messages.length > 0 ? ` for message ${messages.join(', ')}` : '';
    const fate = call ? `, and the call on its way ${call === 'lost' ? 'was lost' : 'still landed'}` : '';
    const who = other === undefined ? 'it' : strong(other);
    return say`${first ? '' : 'And then: '}${effect} just ${when} ${who} ${DEEDS[kind]} ${code(name)}${about}${fate}.`;
  },
  scope({ killed, tried, total, pairs, someAlone, runs, failed }: Scope): string {
    const what = killed === undefined ? 'A fault was tried' : `Your ${killed} was killed`;
    const where =
      tried === total
        ? `each of ${counted(total, 'point')}`
        : `${number(tried)} of ${counted(total, 'point')} (all at a small size, and the rest chosen by seed)`;
    const twice = pairs ? `, then ${someAlone ? 'some kinds ' : ''}at pairs of points` : '';
    return `${what} at ${where}${twice}: ${counted(runs, 'distinct run')} cover them. ${failed === 0 ? 'None' : counted(failed, 'point')} went wrong.`;
  },
};
