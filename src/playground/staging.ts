// What of a sketch is on the stage: one vhost and, if that is too large to draw, what lies round the focus.
import type { Binding, Sketch } from './sketch.ts';
import { type Thing, touches, vhostOf } from './things.ts';

/** A little under what the stage draws, to leave room for what a run adds. */
const DRAWN = { things: 36, bindings: 80 };
const NEIGHBOURS = 8;

export const vhostsOf = ({ vhosts }: Sketch): string[] => [...new Set(['/', ...vhosts.map(({ name }) => name)])];

export const stageVhost = ({ focus, actors, queues, exchanges }: Sketch): string =>
  (focus ?? actors[0] ?? queues[0] ?? exchanges[0])?.vhost ?? '/';

/** The stage knows things by name alone, which only a lesson's lab is sure to keep apart across vhosts. */
export function onStage(sketch: Sketch): (item: { vhost: string }) => boolean {
  const shown = stageVhost(sketch);
  return ({ vhost }) => sketch.origin !== undefined || vhost === shown;
}

export function fitsStage(sketch: Sketch): boolean {
  const shown = onStage(sketch);
  const count = (items: readonly { vhost: string }[]): number => items.filter(shown).length;
  const { actors, exchanges, queues, bindings } = sketch;
  return count(actors) + count(exchanges) + count(queues) <= DRAWN.things && count(bindings) <= DRAWN.bindings;
}

/** The focus that brings a thing onto the stage, if that takes one. */
export function focusOn(sketch: Sketch, thing: Thing): Sketch['focus'] {
  const vhost = vhostOf(thing);
  if (
    thing.section === 'vhosts' ||
    thing.section === 'policies' ||
    thing.section === 'actors' ||
    fitsStage({ ...sketch, focus: { vhost } })
  )
    return vhost === stageVhost(sketch) ? undefined : { vhost };
  if (thing.section === 'bindings') return { vhost, kind: thing.item.to, name: thing.item.destination };
  return { vhost, kind: thing.section === 'queues' ? 'queue' : 'exchange', name: thing.item.name };
}

export interface Names {
  exchange: Set<string>;
  queue: Set<string>;
}

/** The focus, or else the source of the first binding, with a few of its bindings and their other ends. */
export function surroundings(sketch: Sketch): Names & { bindings: Binding[] } {
  const vhost = stageVhost(sketch);
  const first = sketch.bindings.find((binding) => binding.vhost === vhost);
  const { kind = 'exchange', name = first?.source } = sketch.focus ?? {};
  const names: Names = { exchange: new Set(), queue: new Set() };
  if (name === undefined) return { ...names, bindings: [] };
  names[kind].add(name);
  const centre = { section: `${kind}s`, item: { vhost, name } } as const;
  // The last are the newest, so a binding that has just been made is drawn.
  const bindings = sketch.bindings.filter((binding) => touches(binding, centre)).slice(-NEIGHBOURS);
  for (const { source, destination, to } of bindings) {
    names.exchange.add(source);
    names[to].add(destination);
  }
  return { ...names, bindings };
}
