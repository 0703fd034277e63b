// The shapes of a definitions file, as RabbitMQ 3.8 to 4.x write it. Unknown keys are ignored, as RabbitMQ ignores them.

import * as z from 'zod/mini';
import type { AmqpError } from '../../../broker/index.ts';
import type { AdminEffect } from '../../sim/effects/admin.ts';
import { MOST_DEPTH } from '../json.ts';
import { QUEUE_KINDS, splitTags } from '../settings.ts';

export const SHA_256 = 'rabbit_password_hashing_sha256';

/** The model reads `{ '!': type, value }` as a field of that type, and itself writes only these two. */
const TYPED = z.union([
  z.object({ '!': z.literal('timestamp'), value: z.int() }),
  z.object({ '!': z.literal('decimal'), value: z.object({ places: z.int(), digits: z.int() }) }),
]);

function isField(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if ('!' in value && 'value' in value) return TYPED.safeParse(value).success;
  return depth < MOST_DEPTH && Object.values(value).every((inner) => isField(inner, depth + 1));
}

/** Some releases write a table as Erlang holds it: a list of pairs, which is `[]` when empty. */
const fromPairs = (value: unknown): unknown =>
  Array.isArray(value) && value.every((pair) => Array.isArray(pair) && pair.length === 2)
    ? Object.fromEntries(value)
    : value;
const orPairs = <Type extends z.ZodMiniType>(type: Type) => z.pipe(z.transform(fromPairs), type);
const maybe = <Value>(type: z.ZodMiniType<Value>) =>
  z.optional(
    z.pipe(
      z.nullable(type),
      z.transform((value) => value ?? undefined),
    ),
  );

const text = z.string();
const flag = maybe(z.boolean());
export const TABLE = orPairs(
  z.record(text, z.unknown()).check(z.refine((value) => isField(value, 0), `plain values, at most ${MOST_DEPTH} deep`)),
);
const tags = maybe(z.union([z.array(text), z.pipe(text, z.transform(splitTags))]));
/** Some releases name a type by its module, and write `undefined` for none. */
const queueType = maybe(
  z.pipe(
    text,
    z.transform((given) => QUEUE_KINDS.find((type) => [type, `rabbit_${type}_queue`].includes(given))),
  ),
);
const listOf = <Shape extends z.core.$ZodShape>(shape: Shape) => z._default(z.array(z.object(shape)), []);
const settings = { description: maybe(text), tags, default_queue_type: queueType };
const policy = { pattern: text, definition: TABLE, priority: maybe(z.int()), 'apply-to': maybe(text) };
const declared = { vhost: text, name: text, durable: flag, auto_delete: flag, arguments: maybe(TABLE) };

const DEFINITIONS = z.object({
  vhosts: listOf({ name: text, ...settings, metadata: maybe(orPairs(z.object(settings))) }),
  users: listOf({
    name: text,
    tags,
    password: maybe(text),
    password_hash: maybe(text),
    hashing_algorithm: maybe(text),
    limits: maybe(TABLE),
  }),
  permissions: listOf({ user: text, vhost: text, configure: text, write: text, read: text }),
  topic_permissions: listOf({ user: text, vhost: text, exchange: text, write: text, read: text }),
  /** Their values may hold credentials, so only those of operator policies and limits are read. */
  parameters: listOf({ vhost: text, name: text, component: text }),
  global_parameters: listOf({ name: text }),
  policies: listOf({ vhost: text, name: text, ...policy }),
  exchanges: listOf({ ...declared, type: text, internal: flag }),
  queues: listOf({ ...declared, type: queueType }),
  bindings: listOf({
    vhost: text,
    source: text,
    destination: text,
    destination_type: z.enum(['queue', 'exchange']),
    routing_key: text,
    arguments: maybe(TABLE),
  }),
});

const OPERATOR_POLICY = z.object({ value: orPairs(z.object(policy)) });

const LIMITS = z.object({
  component: z.literal('vhost-limits'),
  value: orPairs(z.strictObject({ 'max-connections': z.optional(z.number()) })),
});

type Parsed = z.infer<typeof DEFINITIONS>;

export type Definitions = Omit<Parsed, 'policies' | 'parameters'> & {
  /** Operator policies are among these, and not among the parameters. */
  policies: (Parsed['policies'][number] & { operator?: true })[];
  /** One has `limits` if it gives a vhost only limits that the model has. */
  parameters: (Parsed['parameters'][number] & { limits?: z.infer<typeof LIMITS>['value'] })[];
};

export const LISTS = Object.keys(DEFINITIONS.shape) as (keyof Definitions)[];

/** Why a file cannot be read. None quotes the file, which may hold passwords. */
export type Flaw =
  | { kind: 'shape'; path: string; expected: string }
  | { kind: 'syntax'; line: number; column: number }
  | { kind: 'too-large'; megabytes: number }
  | { kind: 'too-many'; most: number; of: 'definitions' | 'policies' }
  | { kind: 'empty' | 'encoding' | 'cut-off' | 'not-definitions' };

/** Nothing has been imported. Either the file has a `flaw`, or `cause` is the broker's refusal of `effect`. */
export class DefinitionsError extends Error {
  override readonly cause: AmqpError | undefined;
  readonly effect: AdminEffect | undefined;
  readonly flaw: Flaw | undefined;

  constructor(message: string, why: { flaw?: Flaw; cause?: AmqpError; effect?: AdminEffect } = {}) {
    super(message);
    this.cause = why.cause;
    this.effect = why.effect;
    this.flaw = why.flaw;
  }
}

export function parseDefinitions(json: unknown): Definitions {
  const { parameters, policies, ...rest } = parse(DEFINITIONS, json);
  const isPolicy = ({ component }: { component: string }): boolean => component === 'operator_policy';
  const given = (json as { parameters: unknown[] }).parameters;
  const operatorPolicies = parameters.flatMap(({ vhost, name, component }, i) =>
    isPolicy({ component })
      ? { vhost, name, ...parse(OPERATOR_POLICY, given[i], ['parameters', i]).value, operator: true as const }
      : [],
  );
  return {
    ...rest,
    parameters: parameters.flatMap((each, i) =>
      isPolicy(each) ? [] : { ...each, limits: LIMITS.safeParse(given[i]).data?.value },
    ),
    policies: [...policies, ...operatorPolicies],
  };
}

function parse<Type extends z.ZodMiniType>(type: Type, json: unknown, within: PropertyKey[] = []): z.infer<Type> {
  const result = type.safeParse(json);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const path = [...within, ...issue.path].join('.');
  const wanted = 'values' in issue ? issue.values.join(' or ') : 'expected' in issue && issue.expected;
  const expected = wanted || (issue.code === 'custom' ? issue.message : 'something else');
  throw new DefinitionsError(`${path || 'The document'} should be ${expected}.`, {
    flaw: { kind: 'shape', path, expected },
  });
}
