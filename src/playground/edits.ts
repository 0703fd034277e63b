import { mapped, without } from './lists.ts';
import { renameActor, renameEnd, renameVhost } from './renaming.ts';
import type { Sketch } from './sketch.ts';
import { IN_VHOSTS, type InVhost, type Thing, touches } from './things.ts';

export const add = (sketch: Sketch, { section, item }: Thing): Sketch => ({
  ...sketch,
  [section]: [...sketch[section], item],
});

/** Whatever named the old thing names the new one. */
export function replace(sketch: Sketch, old: Thing, item: Thing['item']): Sketch {
  const renamed = 'name' in item && 'name' in old.item && item.name !== old.item.name;
  const next = {
    ...sketch,
    [old.section]: mapped<unknown>(sketch[old.section], (each) => (each === old.item ? item : each)),
  };
  if (!renamed) return next;
  if (old.section === 'exchanges') return renameEnd(next, 'exchange', old.item, item.name);
  if (old.section === 'queues') return renameEnd(next, 'queue', old.item, item.name);
  if (old.section === 'vhosts') return renameVhost(next, old.item.name, item.name);
  return old.section === 'actors' ? renameActor(next, old.item.name, item.name) : next;
}

/** As in the broker, its bindings go with it, and clients that name it are left to fail. */
export function remove(sketch: Sketch, thing: Thing): Sketch {
  const next: Sketch = {
    ...sketch,
    [thing.section]: without<unknown>(sketch[thing.section], (each) => each === thing.item),
  };
  switch (thing.section) {
    case 'exchanges':
    case 'queues':
      return { ...next, bindings: without(next.bindings, (binding) => touches(binding, thing)) };
    case 'actors': {
      const { item } = thing;
      const history = without(next.history, ({ intervention: { effect, trigger } }) =>
        [trigger?.actor, 'actor' in effect && effect.actor].includes(item.name),
      );
      return { ...(item.kind === 'program' ? dropUnusedFile(next, item.file) : next), history };
    }
    case 'vhosts': {
      const isInside = ({ vhost }: InVhost): boolean => vhost === thing.item.name;
      const { focus: _, ...rest } = next.actors
        .filter(isInside)
        .reduce((each, item) => remove(each, { section: 'actors', item }), next);
      const lists = IN_VHOSTS.map((list) => [list, without<InVhost>(rest[list], isInside)]);
      return { ...rest, ...Object.fromEntries(lists) };
    }
    default:
      return next;
  }
}

export function dropUnusedFile(sketch: Sketch, file: string): Sketch {
  if (sketch.actors.some((actor) => actor.kind === 'program' && actor.file === file)) return sketch;
  const { [file]: _, ...files } = sketch.files;
  return { ...sketch, files };
}

/** Whatever named a node that goes is left to choose again, and the faults, which may have, are cleared. */
export function withNodes(sketch: Sketch, count: number): Sketch {
  const [first] = sketch.nodes;
  const nodes: Sketch['nodes'] = [
    first,
    ...Array.from({ length: count - 1 }, (_, nth) => sketch.nodes[nth + 1] ?? `rabbit@mq${nth + 2}`),
  ];
  if (count >= sketch.nodes.length) return { ...sketch, nodes };
  const isGone = (node: string | undefined): boolean => node !== undefined && !nodes.includes(node);
  return {
    ...sketch,
    nodes,
    history: [],
    queues: mapped(sketch.queues, (queue) => (isGone(queue.node) ? { ...queue, node: first } : queue)),
    actors: mapped(sketch.actors, (actor) =>
      actor.kind !== 'program' && actor.nodes?.some(isGone) ? { ...actor, nodes } : actor,
    ),
  };
}
