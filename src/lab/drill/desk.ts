import type { Sight } from '../../drills/evidence.ts';
import type { Incident } from '../../drills/incident.ts';
import type { Refusal } from '../../drills/protocol.ts';
import type { Operation } from '../../sim/effects/drill.ts';
import { number } from '../words/numbers.ts';
import { fromTemplate, type Sentence } from '../words/sentence.ts';
import type { Case } from './manifest.ts';
import type { Work } from './work.ts';

/** An open incident, and what is known and has been done about it. */
export interface Dossier extends Omit<Case, 'source'> {
  incident: Pick<Incident, 'briefing' | 'status' | 'guidance' | 'file'>;
  work: Work;
}

/** What each part of a drill's page works with. */
export interface Desk extends Dossier {
  incident: Incident;
  /** Saves and redraws afterwards. If the action fails, the learner is told why, and this gives nothing. */
  attempt<Value>(action: () => Promise<Value>): Promise<Value | undefined>;
  /** Says what came of it, too. */
  operate(operation: Operation): Promise<Refusal | 'done' | undefined>;
  /** Has the parsers brought into the worker, while the learner is still choosing or writing. */
  expectDeploy(): void;
  /** Saves and redraws. */
  changed(): void;
  goTo(sight: Sight): void;
}

/** One of the drill's own sentences, with its blanks filled. `{order is|orders are}` agrees with `count`. */
export function worded({ incident }: Dossier, template = '', more: Record<string, unknown> = {}): Sentence {
  const agreeing = template.replace(/\{([^{|}]+)\|([^{|}]+)\}/g, more.count === 1 ? '$1' : '$2');
  const values = Object.entries({ ...incident.briefing.values, ...more });
  const written = values.map(([name, value]) => [name, typeof value === 'number' ? number(value) : value]);
  return fromTemplate(agreeing, Object.fromEntries(written));
}
