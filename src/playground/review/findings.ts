import type { Address } from '../atlas.ts';

/** Each kind of finding, the gravest first, with the page that explains it. */
export const TOPICS = {
  refused: { level: 'fault', lesson: 'routing/queue-lifetimes' },
  'missing-dead-letter-exchange': { level: 'fault', lesson: 'reliability/dead-letters' },
  'dead-letters-unroutable': { level: 'fault', lesson: 'reliability/dead-letters' },
  'dead-letter-loop': { level: 'fault', lesson: 'reliability/retry-ladder' },
  'drops-poison': { level: 'fault', lesson: 'reliability/dead-letters' },
  'missing-alternate': { level: 'fault', lesson: 'routing/unroutable' },
  'unbound-exchange': { level: 'fault', lesson: 'routing/unroutable' },
  'wildcard-in-direct': { level: 'fault', lesson: 'routing/topic' },
  mirroring: { level: 'upgrade', lesson: 'operating/quorum-queues' },
  'transient-queue': { level: 'upgrade', lesson: 'routing/queue-lifetimes' },
  'retired-argument': { level: 'upgrade', lesson: 'routing/queue-lifetimes' },
  'retry-loop': { level: 'note', lesson: 'reliability/retry-ladder' },
  'drops-at-limit': { level: 'note', lesson: 'reliability/length-limits' },
  'idle-policy': { level: 'note', lesson: 'operating/look-inside' },
  'loops-unchecked': { level: 'note', lesson: 'reliability/retry-ladder' },
} as const;

export type Topic = keyof typeof TOPICS;

export type Finding = { about: Address | { vhost: string; kind: 'policy' | 'vhost'; name: string } } & (
  | { topic: 'refused'; reason: string }
  | { topic: 'missing-dead-letter-exchange' | 'missing-alternate'; exchange: string }
  | { topic: 'dead-letters-unroutable'; exchange: string; key: string }
  /** In the order in which a message goes round. */
  | { topic: 'dead-letter-loop' | 'retry-loop'; queues: string[] }
  | { topic: 'drops-poison'; limit: number }
  | { topic: 'wildcard-in-direct'; key: string; destination: string }
  | { topic: 'retired-argument'; argument: string }
  /** `queues` is how many it applies to. */
  | { topic: 'mirroring'; queues: number }
  | { topic: 'unbound-exchange' | 'transient-queue' | 'drops-at-limit' | 'idle-policy' | 'loops-unchecked' }
);

export const addressOf = ({ vhost, kind, name }: Address): Address => ({ vhost, kind, name });
