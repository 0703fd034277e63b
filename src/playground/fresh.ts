// New things, made so that messages flow through them as soon as they can.
import { type Consumer, DECLARED, type Draft, type Producer, type Sketch } from './sketch.ts';
import { stageVhost } from './staging.ts';
import { freeName, namesIn, type Thing } from './things.ts';

export const KINDS = ['producer', 'exchange', 'queue', 'consumer', 'policy', 'vhost'] as const;

export type Kind = (typeof KINDS)[number];

/** What an actor does until it is told otherwise. */
export const USUAL = {
  every: 1_000,
  message: { body: '{"order":{n}}' } satisfies Draft,
  work: 500,
  restartAfter: 1_000,
};

/** A new actor is attached to the exchange or queue that is selected, if one is. */
export function freshThing(sketch: Sketch, kind: Kind, selected?: Thing): Thing {
  const vhost = stageVhost(sketch);
  const named = (items: readonly { name: string; vhost: string }[]) => ({
    vhost,
    name: freeName(kind, namesIn(items, vhost)),
  });
  const freeAmong = (items: readonly { name: string }[]): string =>
    freeName(
      kind,
      items.map(({ name }) => name),
    );
  const actor = { vhost, name: freeAmong(sketch.actors), restartAfter: USUAL.restartAfter };
  switch (kind) {
    case 'producer':
      return {
        section: 'actors',
        item: {
          ...actor,
          kind: 'publisher',
          ...aim(sketch, vhost, selected),
          every: USUAL.every,
          message: USUAL.message,
        },
      };
    case 'consumer':
      return {
        section: 'actors',
        item: {
          ...actor,
          kind: 'consumer',
          queue: queueToServe(sketch, vhost, selected),
          prefetch: 1,
          work: USUAL.work,
        },
      };
    case 'exchange':
      return {
        section: 'exchanges',
        item: { ...DECLARED, ...named(sketch.exchanges), type: 'direct', internal: false },
      };
    case 'queue':
      return { section: 'queues', item: { ...DECLARED, ...named(sketch.queues) } };
    case 'policy': {
      const pattern =
        selected?.section === 'queues' ? `^${selected.item.name.replace(/[^\w-]/gu, escapedInPattern)}$` : '^queue';
      const policy = {
        pattern,
        definition: { 'max-length': 100 },
        priority: 0,
        applyTo: 'queues',
        operator: false,
      } as const;
      return { section: 'policies', item: { ...named(sketch.policies), ...policy } };
    }
    case 'vhost':
      return { section: 'vhosts', item: { name: freeAmong(sketch.vhosts) } };
  }
}

const escapedInPattern = (character: string): string =>
  '\\^$.|?*+()[]{}'.includes(character) ? `\\${character}` : character;

function aim(
  { exchanges, queues, bindings }: Sketch,
  vhost: string,
  selected?: Thing,
): Pick<Producer, 'exchange' | 'keys'> {
  const exchange = selected?.section === 'exchanges' ? selected.item.name : namesIn(exchanges, vhost)[0];
  const queue = selected?.section === 'queues' ? selected.item.name : namesIn(queues, vhost)[0];
  if (exchange === undefined) return { exchange: '', keys: [queue ?? 'queue'] };
  const bound = bindings.find((binding) => binding.vhost === vhost && binding.source === exchange);
  return { exchange, keys: [bound?.key.replace(/[*#]/g, 'any') ?? 'key'] };
}

function queueToServe({ queues, actors }: Sketch, vhost: string, selected?: Thing): Consumer['queue'] {
  if (selected?.section === 'queues') return selected.item.name;
  const served = new Set(actors.map((actor) => actor.kind === 'consumer' && actor.vhost === vhost && actor.queue));
  const names = namesIn(queues, vhost);
  return names.findLast((name) => !served.has(name)) ?? names[0] ?? 'queue';
}
