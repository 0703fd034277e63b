// Makes whatever named a thing follow it to its new name.
import type { PlainTable } from '../../broker/index.ts';
import type { Intervention } from '../sim/scenario.ts';
import { mapped } from './lists.ts';
import type { Actor, Exchange, Queue, Sketch } from './sketch.ts';
import { IN_VHOSTS, type InVhost, touches } from './things.ts';

export function renameVhost(sketch: Sketch, from: string, vhost: string): Sketch {
  const move = (item: InVhost): InVhost => (item.vhost === from ? { ...item, vhost } : item);
  const lists = IN_VHOSTS.map((list) => [list, mapped<InVhost>(sketch[list], move)]);
  return { ...sketch, ...Object.fromEntries(lists), focus: { vhost } };
}

/** The arguments and policy keys whose value is an exchange that messages are passed on to. */
export const FORWARDING = ['x-dead-letter-exchange', 'dead-letter-exchange', 'alternate-exchange'];

export function renameExchange(sketch: Sketch, old: Exchange, name: string): Sketch {
  const { vhost } = old;
  const renamed = (given: string): string => (given === old.name ? name : given);
  const forwarding =
    <Field extends string>(field: Field) =>
    <Item extends InVhost & Record<Field, PlainTable>>(item: Item): Item => {
      const keys = item.vhost === vhost ? FORWARDING.filter((key) => item[field][key] === old.name) : [];
      if (keys.length === 0) return item;
      return { ...item, [field]: { ...item[field], ...Object.fromEntries(keys.map((key) => [key, name])) } };
    };
  return {
    ...sketch,
    exchanges: mapped<Exchange>(sketch.exchanges, forwarding('arguments')),
    queues: mapped<Queue>(sketch.queues, forwarding('arguments')),
    policies: mapped(sketch.policies, (policy) => forwarding('definition')(policy)),
    bindings: mapped(sketch.bindings, (binding) => {
      if (!touches(binding, { section: 'exchanges', item: old })) return binding;
      const { source, destination, to } = binding;
      return {
        ...binding,
        source: renamed(source),
        destination: to === 'exchange' ? renamed(destination) : destination,
      };
    }),
    actors: mapped(sketch.actors, (actor) =>
      actor.kind === 'publisher' && actor.vhost === vhost && actor.exchange === old.name
        ? { ...actor, exchange: name }
        : actor,
    ),
  };
}

export function renameQueue(sketch: Sketch, old: Queue, name: string): Sketch {
  const follow = (actor: Actor): Actor => {
    if (actor.vhost !== old.vhost) return actor;
    if (actor.kind === 'consumer' && actor.queue === old.name) return { ...actor, queue: name };
    if (actor.kind !== 'publisher' || actor.exchange !== '' || !actor.keys.includes(old.name)) return actor;
    return { ...actor, keys: actor.keys.map((key) => (key === old.name ? name : key)) };
  };
  return {
    ...sketch,
    actors: mapped(sketch.actors, follow),
    bindings: mapped(sketch.bindings, (binding) =>
      touches(binding, { section: 'queues', item: old }) ? { ...binding, destination: name } : binding,
    ),
  };
}

export function renameActor(sketch: Sketch, from: string, actor: string): Sketch {
  return {
    ...sketch,
    history: sketch.history.map((made) => ({
      ...made,
      intervention: recast(made.intervention, (name) => (name === from ? actor : name)),
    })),
  };
}

/** The same intervention, on actors that go by other names. */
export function recast({ at, effect, trigger }: Intervention, nameOf: (actor: string) => string): Intervention {
  return {
    at,
    effect: 'actor' in effect ? { ...effect, actor: nameOf(effect.actor) } : effect,
    ...(trigger && { trigger: { ...trigger, actor: nameOf(trigger.actor) } }),
  };
}
