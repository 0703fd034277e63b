// The incident's timeline, for the notes beside it and for its debrief.
import type { CaseFile } from '../../drills/case-file.ts';
import { STOPPED } from '../../drills/protocol.ts';
import type { Violation } from '../../grading/invariants.ts';
import type { Effect } from '../../sim/intervention.ts';
import { drill as words } from '../words/drill.ts';
import { effectName } from '../words/effects.ts';
import type { Sentence } from '../words/sentence.ts';
import { type Dossier, worded } from './desk.ts';

export interface Note {
  at: number;
  kind: 'page' | 'clue' | 'named' | 'action' | 'verdict';
  sentence: Sentence;
}

export const actionName = (dossier: Dossier, effect: Effect): Sentence =>
  effect.type === 'patch' ? words.patched(worded(dossier, dossier.text.changes[effect.change])) : effectName(effect);

export function verdictOn(dossier: Dossier, { code, values }: Violation): Record<'title' | 'why', Sentence> {
  const { title = code, why = '' } = (code === STOPPED ? words.ranAway : dossier.text.verdicts[code]) ?? {};
  return { title: worded(dossier, title, values), why: worded(dossier, why, values) };
}

/** The clues that are spelt out: none when unguided, and none that gives the cause away before a suspect is named. */
export function findsOf({ incident, work }: Dossier): CaseFile['found'] {
  const { found, named } = incident.file;
  const told = incident.briefing.clues.filter(({ step }) => work.guided && (step === 'observe' || named.length > 0));
  return found.filter(({ clue }) => told.some(({ name }) => name === clue));
}

/** Oldest first. */
export function notesOf(dossier: Dossier): Note[] {
  const { incident, text, work } = dossier;
  const { named, interventions, verdicts } = incident.file;
  const note = (kind: Note['kind'], at: number, sentence: Sentence): Note => ({ kind, at, sentence });
  const actions = interventions.flatMap(({ at, effect }, i) =>
    effect.type === 'waited' || work.staged.includes(i)
      ? []
      : { i, ...note('action', at, actionName(dossier, effect)) },
  );
  const tests = verdicts.map(({ at, after, violation }) => ({
    i: after - 0.5,
    ...note(
      'verdict',
      at,
      words.tested(violation && verdictOn(dossier, violation).title, incident.briefing.verifyLasts),
    ),
  }));
  return [
    note('page', incident.briefing.opened, [words.paged]),
    ...findsOf(dossier).map(({ at, clue }) => note('clue', at, worded(dossier, text.clues[clue]?.found))),
    ...named.map(({ at, suspect }) => note('named', at, words.named(worded(dossier, text.suspects[suspect]?.label)))),
    // With the clock paused they share a time, and only their places tell their order.
    ...[...actions, ...tests].sort((a, b) => a.i - b.i),
  ].sort((a, b) => a.at - b.at);
}
