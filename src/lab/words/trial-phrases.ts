// The sentences that telling/trials.ts chooses from.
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
  /** It has the name of a consumer's ack, which would mislead. */
  confirm: boolean;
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
  runs: number;
  failed: number;
}

const DEEDS = { write: 'sent', receive: 'received', call: 'called', return: 'got the answer to' };

export const trialPhrases = {
  crashedWith: (place: Place | undefined, error: string): Sentence =>
    say`Your program crashed${atPlace(place)}: ${code(error)}`,
  nothingWrong: 'Nothing went wrong in this run',
  passed: 'Passed',
  fault(effect: Sentence, { when, other, kind, name, confirm, messages, call }: Moment, first: boolean): Sentence {
    const about = messages.length > 0 ? ` for message ${messages.join(', ')}` : '';
    const fate = call ? `, and the call on its way ${call === 'lost' ? 'was lost' : 'still landed'}` : '';
    const what = confirm ? 'the confirm' : code(name);
    const who = other === undefined ? 'it' : strong(other);
    return say`${first ? '' : 'And then: '}${effect} just ${when} ${who} ${DEEDS[kind]} ${what}${about}${fate}.`;
  },
  scope({ killed, tried, total, pairs, runs, failed }: Scope): string {
    const what = killed === undefined ? 'A fault was tried' : `Your ${killed} was killed`;
    const where =
      tried === total
        ? `each of ${counted(total, 'point')}`
        : `${number(tried)} of ${counted(total, 'point')} (every point of a small run, and a sample of a large one)`;
    const twice = pairs ? ', then at pairs of points' : '';
    return `${what} at ${where}${twice}: ${counted(runs, 'distinct run')} cover them. ${failed === 0 ? 'None' : counted(failed, 'point')} went wrong.`;
  },
};
