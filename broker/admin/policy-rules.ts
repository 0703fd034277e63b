import type { QueueKind } from '../events.ts';
import { DEAD_LETTER_STRATEGIES, LEADER_LOCATORS, OVERFLOW_MODES, QUEUE_MODES } from '../queues/argument-rules.ts';
import { parseAge } from '../queues/settings.ts';
import { MAX_SEGMENT_SIZE } from '../queues/stream.ts';
import { erlangBinary, erlangLines, erlangValue } from '../wire/erlang.ts';
import { preconditionFailed } from '../wire/errors.ts';
import { fieldFrom } from '../wire/table.ts';
import type { PolicyDefinition } from './policies.ts';

interface PolicyRule {
  valid(value: unknown): boolean;
  /** What RabbitMQ calls the value when it refuses it. */
  noun: string;
  /** A policy with this key passes over queues of other types, and leaves them to the next policy. */
  types: readonly QueueKind[];
  /** Whether an operator policy may set it. */
  operator: boolean;
}

const text = (value: unknown): boolean => typeof value === 'string';
const oneOf =
  (values: unknown[]) =>
  (value: unknown): boolean =>
    values.includes(value);
const integer =
  (min: number, max = Infinity) =>
  (value: unknown): boolean =>
    Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

const ANY = ['classic', 'quorum', 'stream'] as const;
const NOT_STREAM = ['classic', 'quorum'] as const;

function rule(
  valid: PolicyRule['valid'],
  noun: string,
  types: readonly QueueKind[] = ANY,
  operator = false,
): PolicyRule {
  return { valid, noun, types, operator };
}

export const POLICY_RULES = new Map<string, PolicyRule>(
  Object.entries({
    'alternate-exchange': rule(text, 'alternate exchange name'),
    'consumer-timeout': rule(integer(0), 'consumer timeout'),
    'dead-letter-exchange': rule(text, 'dead letter exchange name', NOT_STREAM),
    'dead-letter-routing-key': rule(text, 'dead letter routing key', NOT_STREAM),
    'dead-letter-strategy': rule(oneOf(DEAD_LETTER_STRATEGIES), 'dead letter strategy', ['quorum']),
    'message-ttl': rule(integer(0), 'message TTL', NOT_STREAM, true),
    expires: rule(integer(1), 'queue expiry', NOT_STREAM, true),
    'max-length': rule(integer(0), 'maximum length', NOT_STREAM, true),
    'max-length-bytes': rule(integer(0), 'maximum length in bytes', ANY, true),
    'max-in-memory-length': rule(integer(0), 'maximum memory in bytes', ['quorum'], true),
    'max-in-memory-bytes': rule(integer(0), 'maximum memory in bytes', ['quorum'], true),
    'queue-mode': rule(oneOf(QUEUE_MODES), 'queue-mode value', ['classic']),
    'queue-version': rule(integer(1, 2), 'queue-version value', ANY, true),
    overflow: rule(oneOf(OVERFLOW_MODES), 'overflow value', NOT_STREAM, true),
    'delivery-limit': rule(integer(-Infinity), 'delivery limit', ['quorum'], true),
    'max-age': rule((value) => parseAge(String(value)) !== undefined, 'max age', ['stream']),
    'stream-max-segment-size-bytes': rule(integer(0, MAX_SEGMENT_SIZE), 'segment size', ['stream']),
    'stream-filter-size-bytes': rule(integer(16, 255), 'filter size. Valid range is 16-255'),
    'queue-leader-locator': rule(oneOf(LEADER_LOCATORS), 'queue leader locator value'),
    'initial-cluster-size': rule(integer(0), 'cluster size', ['stream']),
  }),
);

export const isPolicyKey = (key: string, operator = false): boolean => {
  const known = POLICY_RULES.get(key);
  return known !== undefined && (known.operator || !operator);
};

/** Of the keys that the model lacks, these too pass over some types of queue. */
const typesOfForeign = (key: string): readonly QueueKind[] =>
  /^(ha-|queue-master-locator$)/.test(key) ? ['classic'] : ANY;

export function validateDefinition(definition: PolicyDefinition, operator: boolean, imported = false): void {
  const entries = Object.entries(definition).sort(([a], [b]) => (a < b ? -1 : 1));
  if (entries.length === 0) throw preconditionFailed('no policy provided');
  const unknown: string[] = [];
  for (const [key, value] of entries) {
    const known = POLICY_RULES.get(key);
    const shown = erlangValue(fieldFrom(value));
    if (!known || !isPolicyKey(key, operator)) unknown.push(`{${erlangBinary(key)},${shown}}`);
    else if (!known.valid(value)) throw preconditionFailed(`${shown} is not a valid ${known.noun}`);
  }
  if (unknown.length > 0 && !imported)
    throw preconditionFailed(`${erlangLines('', '[]', unknown)} are not recognised policy settings`);
}

export function suits(definition: PolicyDefinition, type: QueueKind): boolean {
  return Object.keys(definition).every((key) => (POLICY_RULES.get(key)?.types ?? typesOfForeign(key)).includes(type));
}
