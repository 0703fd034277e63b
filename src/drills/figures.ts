import type { Piece } from './aftermath.ts';
import type { Figures } from './protocol.ts';

export function fateOf({ state, queue }: Piece): Exclude<keyof Figures, 'accepted' | 'doubled' | 'recoveredIn'> {
  if (state !== 'pending' && state !== 'overdue') return state;
  return queue === undefined ? 'missing' : 'waiting';
}

/** Of the pieces that were accepted by a time. */
export function figuresOf(pieces: Iterable<Piece>, by: number): Figures {
  const figures = { accepted: 0, done: 0, lost: 0, doubled: 0, parked: 0, waiting: 0, missing: 0 };
  for (const piece of pieces) {
    const { acceptedAt, doneAt } = piece;
    if (acceptedAt > by) break;
    figures.accepted++;
    figures[fateOf(piece)]++;
    if (doneAt.length > 1) figures.doubled++;
  }
  return figures;
}
