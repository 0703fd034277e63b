// What it means to draw a line from one thing to another.
import type { Binding, Exchange, Sketch } from './sketch.ts';
import { freeName, type Thing, twinOf } from './things.ts';

/** An end of a line. An exchange may be a built-in one, which no sketch lists. */
export type End = Thing<'actors' | 'queues' | 'exchanges'>;

/** `thing` takes the place of `old`, or else is new. It is `old` itself where a second binding would add nothing. */
export interface Connection {
  thing: Thing;
  old?: Thing;
}

/** Gives nothing for a pair that AMQP cannot join. A line to or from an actor may be drawn either way. */
export function connect(sketch: Sketch, from: End, to: End): Connection | undefined {
  if (from.item === to.item || from.item.vhost !== to.item.vhost) return undefined;
  if (from.section === 'actors') return attach(from, to);
  if (to.section === 'actors') return attach(to, from);
  if (from.section === 'queues') {
    if (to.section === 'queues') return undefined;
    const item = { ...from.item, arguments: { ...from.item.arguments, 'x-dead-letter-exchange': to.item.name } };
    return { old: from, thing: { section: 'queues', item } };
  }
  if (from.item.name === '' || to.item.name === '') return undefined;
  const { vhost, name: source } = from.item;
  const ends = {
    vhost,
    source,
    destination: to.item.name,
    to: to.section === 'queues' ? 'queue' : 'exchange',
  } as const;
  const thing: Thing = { section: 'bindings', item: { ...ends, key: keyFor(sketch, from.item, ends), arguments: {} } };
  const old = twinOf(sketch, thing);
  return old ? { old, thing: old } : { thing };
}

function attach(old: Thing<'actors'>, { section, item: { name } }: End): Connection | undefined {
  const { item } = old;
  if (item.kind === 'consumer' && section === 'queues')
    return { old, thing: { ...old, item: { ...item, queue: name } } };
  if (item.kind !== 'publisher' || section === 'actors') return undefined;
  const aim = section === 'queues' ? { exchange: '', keys: [name] } : { exchange: name };
  return { old, thing: { ...old, item: { ...item, ...aim } } };
}

/** One that the exchange's producers use, so that the new binding carries something. */
function keyFor({ actors, bindings }: Sketch, { type }: Exchange, ends: Omit<Binding, 'key' | 'arguments'>): string {
  const { vhost, source, destination, to } = ends;
  const taken = bindings
    .filter(
      (each) => each.destination === destination && each.source === source && each.to === to && each.vhost === vhost,
    )
    .map(({ key }) => key);
  if (type === 'x-consistent-hash') return '1';
  if (type === 'fanout' || type === 'x-local-random') return '';
  if (type === 'headers') return taken.includes('') ? freeName(destination, taken) : '';
  const used = actors.flatMap((actor) =>
    actor.kind === 'publisher' && actor.vhost === vhost && actor.exchange === source ? actor.keys : [],
  );
  return (
    [...(type === 'topic' ? ['#'] : []), ...used].find((key) => !taken.includes(key)) ?? freeName(destination, taken)
  );
}
