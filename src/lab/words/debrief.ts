import type { Guidance } from '../../drills/case-file.ts';
import { timeOfDay } from './dashboard.ts';
import { span } from './drill.ts';
import { number } from './numbers.ts';
import { type Sentence, say } from './sentence.ts';

export const debrief = {
  title: (drill: string): string => `Debrief: ${drill}`,
  outcome(diagnosis: Guidance['diagnosis'], right: boolean, verified: boolean): string {
    const named = right
      ? `named the cause${diagnosis === 'confirmed' ? ' from its evidence' : ', without its evidence'}`
      : '';
    const cause = named || (diagnosis === 'none' ? 'named no cause' : 'named the wrong cause');
    return `You ${cause}, and ${verified ? 'your fix stood the fault’s return' : 'no fix has passed its test'}.`;
  },
  recovered: 'Alert cleared after',
  recoveredKey:
    'The alert’s time is not a score. It runs from the page until the rule that paged you stopped firing, which can be many minutes after a fix: a backlog has to drain, and a rule may look back over a window.',
  notRecovered: 'Not yet',
  lost: (units: string): string => `${units} lost`,
  doubled: (units: string): string => `${units} done twice`,
  parked: (units: string): string => `${units} set aside`,
  waiting: (units: string): string => `${units} still waiting`,
  missing: (units: string): string => `${units} unaccounted for`,
  done: (units: string): string => `${units} done`,
  share: (some: number, all: number): string => `${number(some)} of ${number(all)}`,
  wrongSuspects: 'Wrong causes named',
  failedFixes: 'Fixes that failed',
  follow: 'Follow a message',
  examples: {
    lost: (subject: string): string => `${subject}, lost`,
    missing: (subject: string): string => `${subject}, unaccounted for`,
    doubled: (subject: string): string => `${subject}, done twice`,
    parked: (subject: string): string => `${subject}, set aside`,
    waiting: (subject: string): string => `${subject}, still waiting`,
    slowest: (subject: string): string => `${subject}, the slowest`,
  },
  skipped: (count: number): string => `… at least ${number(count)} more steps …`,
  story: 'What happened',
  remedy: 'What fixes it',
  path: 'The shortest path to the cause',
  clue: (place: Sentence, found: Sentence): Sentence => say`${place}. ${found}`,
  unseen: ' You did not see this.',
  seen(ms: number, elsewhere: Sentence | undefined, buried: boolean): Sentence {
    const when = ms < 1000 ? 'at once' : `after ${span(ms)}`;
    if (buried) return say` This was among the lines of ${elsewhere ?? 'that tab'}, which you opened ${when}.`;
    return elsewhere ? say` You saw this ${when}, in ${elsewhere}.` : say` You saw this ${when}.`;
  },
  looked: (place: Sentence, typed: boolean): Sentence => (typed ? say`You ran ${place}` : say`You opened ${place}`),
  looks: 'What you looked at',
  timeline: 'What you did',
  alert: (fires: boolean): string => (fires ? 'The alert that would have caught it' : 'A better alert'),
  firesAt(t: number | undefined, opened: number): string {
    if (t === undefined) return 'This rule would not have paged you:';
    const gap = t === opened ? 'just as' : `${span(Math.abs(opened - t))} ${t < opened ? 'before' : 'after'}`;
    return `In this run, this rule fires at ${timeOfDay(t)}, ${gap} you were paged:`;
  },
  lessons: 'Where to go next',
  again: 'A link to this incident',
  export: 'Export as Markdown',
};
