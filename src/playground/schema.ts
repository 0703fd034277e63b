// Reads a sketch that came from outside this tab: a link, storage or a file.
import * as z from 'zod/mini';
import { OMISSION } from '../ops/definitions/omissions.ts';
import { LinkError } from './link.ts';
import { BOUNDS, FATES, SKETCH_VERSION, type Sketch, type Visit } from './sketch.ts';

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const table = z.record(text, z.unknown());
const within = ({ min, max }: { min: number; max: number }) => z.number().check(z.gte(min), z.lte(max));
const time = within({ min: 0, max: Number.MAX_SAFE_INTEGER });
const some = <Shape extends z.core.$ZodShape>(shape: Shape) => z.partial(z.object(shape)).shape;
const listOf = <Shape extends z.core.$ZodShape>(shape: Shape) => z.array(z.object(shape));

const declared = { vhost: text, name: text, durable: flag, autoDelete: flag, arguments: table };
const grant = { user: text, vhost: text, write: text, read: text };
const name = text.check(z.refine((given) => given !== '__proto__'));
const supervised = { name, vhost: text, ...some({ role: text, startAt: time, restartAfter: time, address: text }) };
const background = { ...supervised, ...some({ user: text, password: text, nodes: texts, uneven: flag }) };

const DRAFT = z.object({
  body: text,
  ...some({ persistent: flag, messageId: text, correlationId: text, replyTo: text, expiration: text, headers: table }),
  priority: z.optional(within(BOUNDS.priority)),
});

const PRODUCER = z.object({
  ...background,
  kind: z.literal('publisher'),
  exchange: text,
  keys: texts,
  ...some({ confirms: flag, every: time, count: time, message: DRAFT }),
});

const CONSUMER = z.object({
  ...background,
  kind: z.literal('consumer'),
  queue: text,
  prefetch: within(BOUNDS.prefetch),
  ...some({ work: time, consumers: within(BOUNDS.consumers), noAck: flag, arguments: table }),
  settle: z.optional(z.object({ fate: z.enum(FATES), nth: within(BOUNDS.nth) })),
});

const PROGRAM = z.object({
  ...supervised,
  kind: z.literal('program'),
  file: text,
  side: z.enum(['producer', 'consumer']),
  ...some({ calls: texts, env: z.record(text, z.union([text, z.number()])), was: z.union([PRODUCER, CONSUMER]) }),
});

const slug = text.check(z.regex(/^[\w-]+(\/[\w-]+)?$/));

const VISIT = z.object({
  origin: z.object({ lesson: slug, lab: slug, settings: z.record(text, z.union([text, z.number()])) }),
  files: z.record(text.check(z.regex(/^[\w.-]+$/)), text),
  history: listOf({
    pin: time,
    // The run itself judges an effect, as it does one that is typed.
    intervention: z.object({
      at: time,
      effect: z.looseObject({ type: text }),
      trigger: z.optional(z.looseObject({ actor: text })),
    }),
  }),
});

const SKETCH = z.object({
  version: z.literal(SKETCH_VERSION),
  name: text,
  vhosts: listOf({ name: text, ...some({ description: text, tags: texts, defaultQueueType: text, limits: table }) }),
  exchanges: listOf({ ...declared, type: text, internal: flag }),
  queues: listOf({ ...declared, node: z.optional(text) }),
  bindings: listOf({
    vhost: text,
    source: text,
    destination: text,
    to: z.enum(['queue', 'exchange']),
    key: text,
    arguments: table,
  }),
  policies: listOf({
    vhost: text,
    name: text,
    pattern: text,
    definition: table,
    priority: z.number(),
    applyTo: text,
    operator: flag,
    imported: z.optional(flag),
  }),
  users: listOf({ name: text, tags: texts }),
  permissions: listOf({ ...grant, configure: text }),
  topicPermissions: listOf({ ...grant, exchange: text }),
  actors: z.array(z.discriminatedUnion('kind', [PRODUCER, CONSUMER, PROGRAM])),
  files: VISIT.shape.files,
  nodes: texts.check(z.minLength(1), z.maxLength(BOUNDS.nodes.max)),
  seed: within(BOUNDS.seed),
  duration: time,
  history: VISIT.shape.history,
  omissions: z.array(OMISSION),
  ...some({
    origin: VISIT.shape.origin,
    focus: z.object({ vhost: text, ...some({ kind: z.enum(['queue', 'exchange']), name: text }) }),
    unread: flag,
  }),
});

function read(schema: z.ZodMiniType, json: unknown): unknown {
  const { data, error } = schema.safeParse(json);
  if (error) throw new LinkError({ kind: 'malformed', field: error.issues[0]?.path.join('.') ?? '' });
  return data;
}

/** Unknown fields are dropped. Anything else that is wrong throws a LinkError. */
export function readSketch(json: unknown): Sketch {
  if (Number((json as Partial<Sketch> | null)?.version) > SKETCH_VERSION) throw new LinkError({ kind: 'newer' });
  return read(SKETCH, json) as Sketch;
}

export const readVisit = (json: unknown): Visit => read(VISIT, json) as Visit;
