import type { Piece } from './aftermath.ts';
import { fateOf } from './figures.ts';

/** A piece of work whose story says something of the incident. `message` is the first that carried it. */
export interface Example {
  fate: 'lost' | 'missing' | 'doubled' | 'parked' | 'waiting' | 'slowest';
  subject: string;
  message: number;
}

/** Of the pieces that were accepted by a time: the first to meet each bad end, and the one that was done most slowly. */
export function examplesOf(
  pieces: Iterable<Piece>,
  by: number,
  messageOf: (subject: string) => number | undefined,
): Example[] {
  const chosen: Partial<Record<Example['fate'], string>> = {};
  let longest = 0;
  for (const piece of pieces) {
    const { subject, acceptedAt, doneAt } = piece;
    if (acceptedAt > by) break;
    const [done = acceptedAt, again] = doneAt;
    const fate = fateOf(piece);
    if (fate !== 'done') chosen[fate] ??= subject;
    else if (again !== undefined) chosen.doubled ??= subject;
    else if (done - acceptedAt > longest) [chosen.slowest, longest] = [subject, done - acceptedAt];
  }
  return (['lost', 'missing', 'doubled', 'parked', 'waiting', 'slowest'] as const).flatMap((fate) => {
    const subject = chosen[fate];
    // Work that was turned away before it was published has no story.
    const message = subject && messageOf(subject);
    return message ? { fate, subject, message } : [];
  });
}
