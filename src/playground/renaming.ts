// Makes whatever named a thing follow it to its new name. What did not name it stays the same object.
import type { BindingRef, PlainTable } from '../../broker/index.ts';
import type { Effect, Intervention } from '../sim/intervention.ts';
import { mapped } from './lists.ts';
import type { Actor, Sketch } from './sketch.ts';
import { IN_VHOSTS, type InVhost } from './things.ts';

/** The arguments and policy keys whose value is an exchange that messages are passed on to. */
export const FORWARDING = ['x-dead-letter-exchange', 'dead-letter-exchange', 'alternate-exchange'];

/** Those whose value is a queue, where dead letters go to the default exchange. */
export const DEAD_LETTER_KEYS = ['x-dead-letter-routing-key', 'dead-letter-routing-key'];

function within<Item, Field extends keyof Item>(
  item: Item,
  field: Field,
  change: (value: Item[Field]) => Item[Field],
): Item {
  const value = change(item[field]);
  return value === item[field] ? item : { ...item, [field]: value };
}

/** Gives the function that puts the new name in those of an item's fields that hold the old. */
const renamer =
  (old: string, name: string) =>
  <Item extends object>(item: Item, ...fields: (string | false)[]): Item => {
    const stale = fields.filter((field) => field && item[field as keyof Item] === old);
    return stale.length > 0 ? { ...item, ...Object.fromEntries(stale.map((field) => [field, name])) } : item;
  };

const withEffects = (sketch: Sketch, change: (effect: Effect) => Effect): Sketch['history'] =>
  mapped(sketch.history, (made) => within(made, 'intervention', (each) => within(each, 'effect', change)));

export function renameVhost(sketch: Sketch, old: string, vhost: string): Sketch {
  const rename = renamer(old, vhost);
  const lists = IN_VHOSTS.map((list) => [list, mapped<InVhost>(sketch[list], (item) => rename(item, 'vhost'))]);
  const history = withEffects(sketch, (effect) => rename(effect, 'vhost'));
  return { ...sketch, ...Object.fromEntries(lists), history, focus: { vhost } };
}

export function renameEnd(
  sketch: Sketch,
  kind: 'exchange' | 'queue',
  old: InVhost & { name: string },
  name: string,
): Sketch {
  const rename = renamer(old.name, name);
  const here =
    <Item extends object>(change: (item: Item) => Item) =>
    (item: Item): Item =>
      ('vhost' in item ? item.vhost : '/') === old.vhost ? change(item) : item;
  /** The default exchange takes a queue's name as its key. */
  const byName = (exchange: unknown): boolean => kind === 'queue' && exchange === '';

  const inBinding = <Binding extends BindingRef>(binding: Binding): Binding =>
    rename(binding, kind === 'exchange' && 'source', binding.to === kind && 'destination');
  const inTable = (table: PlainTable): PlainTable =>
    FORWARDING.some((key) => byName(table[key]))
      ? rename(table, ...DEAD_LETTER_KEYS)
      : rename(table, ...(kind === 'exchange' ? FORWARDING : []));
  const inActor = (actor: Actor): Actor => {
    if (actor.kind === 'program') return within(actor, 'was', (was) => was && (inActor(was) as typeof was));
    if (actor.kind === 'consumer' || !byName(actor.exchange)) return rename(actor, kind);
    return within(actor, 'keys', (keys) => mapped(keys, (key) => (key === old.name ? name : key)));
  };
  const inEffect = (effect: Effect): Effect =>
    'binding' in effect
      ? within(effect, 'binding', inBinding)
      : rename(effect, kind, 'exchange' in effect && byName(effect.exchange) && 'key');

  const { exchanges, queues, policies, bindings, actors, focus } = sketch;
  return {
    ...sketch,
    exchanges: mapped(
      exchanges,
      here((exchange) => within(exchange, 'arguments', inTable)),
    ),
    queues: mapped(
      queues,
      here((queue) => within(queue, 'arguments', inTable)),
    ),
    policies: mapped(
      policies,
      here((policy) => within(policy, 'definition', inTable)),
    ),
    bindings: mapped(bindings, here(inBinding)),
    actors: mapped(actors, here(inActor)),
    history: withEffects(sketch, here(inEffect)),
    ...(focus?.kind === kind && focus.vhost === old.vhost && { focus: rename(focus, 'name') }),
  };
}

export function renameActor(sketch: Sketch, old: string, actor: string): Sketch {
  const nameOf = (name: string): string => (name === old ? actor : name);
  return {
    ...sketch,
    history: sketch.history.map((made) => within(made, 'intervention', (each) => recast(each, nameOf))),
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
