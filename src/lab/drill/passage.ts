import type { Segment } from './segments.ts';

type Sighting = 'sent' | 'got' | 'unseen';

/** What the client's capture shows of a segment, which way it went, and what the broker's shows. */
export function passageOf({ direction, seenAt, crossed }: Segment): [Sighting, '->' | '<-', Sighting] {
  const at = (end: Segment['seenAt']): Sighting =>
    !crossed && end !== seenAt ? 'unseen' : direction === `to-${end}` ? 'got' : 'sent';
  return [at('client'), direction === 'to-broker' ? '->' : '<-', at('broker')];
}
