// The arguments that the broker acts on, for an editor to offer. They are read from the tables that judge them.
import { POLICY_TARGETS } from './admin/policies.ts';
import { isPolicyKey, POLICY_RULES } from './admin/policy-rules.ts';
import type { QueueKind } from './events.ts';
import { HASHABLE } from './exchanges/consistent-hash.ts';
import { MATCH_MODES } from './exchanges/headers.ts';
import { EXCHANGE_TYPES } from './exchanges/types.ts';
import { DEAD_LETTER_STRATEGIES, LEADER_LOCATORS, OVERFLOW_MODES, QUEUE_MODES } from './queues/argument-rules.ts';
import { CONSUMER_ARGUMENTS, QUEUE_ARGUMENTS, validateConsumerArguments } from './queues/arguments.ts';
import { type PlainTable, tableFrom } from './wire/table.ts';

/** By name, the values that an argument may have, if they are few. */
export type KnownArguments = Map<string, readonly unknown[] | undefined>;

const CHOICES: Record<string, readonly unknown[]> = {
  overflow: OVERFLOW_MODES,
  'dead-letter-strategy': DEAD_LETTER_STRATEGIES,
  'queue-mode': QUEUE_MODES,
  'queue-leader-locator': LEADER_LOCATORS,
  'single-active-consumer': [true, false],
  'stream-match-unfiltered': [true, false],
  'hash-property': Object.keys(HASHABLE),
  match: MATCH_MODES,
};

/** These are read, and never judged or compared. */
const UNLISTED: Record<QueueKind, string[]> = {
  classic: ['x-consumer-timeout'],
  quorum: ['x-consumer-timeout'],
  stream: ['x-stream-filter-size-bytes'],
};

const known = (names: readonly string[]): KnownArguments =>
  new Map(names.toSorted().map((name) => [name, CHOICES[name.replace(/^x-/, '')]]));

export const knownArguments = {
  queueTypes: (): string[] => Object.keys(QUEUE_ARGUMENTS),
  exchangeTypes: (): string[] => [...EXCHANGE_TYPES.keys()],
  policyTargets: (): string[] => Object.keys(POLICY_TARGETS),
  queue: (type: QueueKind): KnownArguments => known([...(QUEUE_ARGUMENTS[type] ?? []), ...(UNLISTED[type] ?? [])]),
  consumer: (type: QueueKind): KnownArguments => known(CONSUMER_ARGUMENTS[type] ?? []),
  exchange: (type: string): KnownArguments =>
    known(['alternate-exchange', ...(type === 'x-consistent-hash' ? ['hash-header', 'hash-property'] : [])]),
  binding: (sourceType: string | undefined): KnownArguments => known(sourceType === 'headers' ? ['x-match'] : []),
  policy: (operator: boolean): KnownArguments =>
    known([...POLICY_RULES.keys()].filter((key) => isPolicyKey(key, operator))),
};

/** Throws what `basic.consume` would. */
export function checkConsumerArguments(
  { name, vhost }: { name: string; vhost: string },
  type: QueueKind,
  args: PlainTable,
): void {
  if (type in CONSUMER_ARGUMENTS)
    validateConsumerArguments({ kind: 'queue', name, vhost: { name: vhost } }, type, tableFrom(args));
}
