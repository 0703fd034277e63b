// What an import left out. It is saved with a sketch and shared in links, so it holds names and never a value.
import * as z from 'zod/mini';

const text = z.string();
const named = { vhost: text, name: text };

export const OMISSION = z.discriminatedUnion('kind', [
  /** A shovel, a federation upstream, a vhost's limits. */
  z.object({ kind: z.literal('parameter'), component: text, ...named }),
  z.object({ kind: z.enum(['global-parameter', 'user-limits']), name: text }),
  z.object({ kind: z.literal('password'), name: text, algorithm: text }),
  z.object({ kind: z.literal('credentials'), count: z.int() }),
  z.object({ kind: z.literal('server-named'), ...named }),
  /** These are kept, and do nothing in the model. */
  z.object({ kind: z.enum(['policy-keys', 'arguments']), ...named, keys: z.array(text) }),
  /** `reason` is in the broker's words. */
  z.object({ kind: z.enum(['queue', 'exchange', 'policy', 'permission']), ...named, reason: text }),
  z.object({ kind: z.literal('binding'), vhost: text, source: text, destination: text, reason: text }),
]);

export type Omission = z.infer<typeof OMISSION>;
