import type { Binding, Sketch } from './sketch.ts';

export type Section = 'vhosts' | 'exchanges' | 'queues' | 'bindings' | 'policies' | 'actors';

/** One thing of a sketch. `item` is the very object that its list holds. */
export type Thing<Among extends Section = Section> = {
  [Each in Among]: { section: Each; item: Sketch[Each][number] };
}[Among];

const IDENTITIES: { [Each in Section]: (item: Sketch[Each][number]) => unknown[] } = {
  vhosts: ({ name }) => [name],
  actors: ({ name }) => [name],
  exchanges: ({ name, vhost }) => [name, vhost],
  queues: ({ name, vhost }) => [name, vhost],
  policies: ({ name, vhost, operator }) => [name, vhost, operator],
  bindings: ({ destination, source, to, key, vhost }) => [destination, source, to, key, vhost],
};

const tableOf = (item: object): string =>
  JSON.stringify(Object.entries((item as Partial<Binding>).arguments ?? {}).sort());

/** The thing of a sketch that the broker would take for this one. */
export function twinOf<Found extends Thing>(sketch: Sketch, { section, item }: Found): Found | undefined {
  const identify = IDENTITIES[section] as (item: object) => unknown[];
  const wanted = identify(item);
  const found = sketch[section].find(
    (other) =>
      identify(other).every((part, nth) => part === wanted[nth]) &&
      (section !== 'bindings' || tableOf(other) === tableOf(item)),
  );
  return found && ({ section, item: found } as Found);
}

export const vhostOf = (thing: Thing): string => (thing.section === 'vhosts' ? thing.item.name : thing.item.vhost);

/** `wanted`, or else the first of `wanted-2`, `wanted-3`… that is not taken. */
export function freeName(wanted: string, taken: Iterable<string>, joint = '-'): string {
  const names = new Set(taken);
  let name = wanted;
  for (let nth = 2; names.has(name); nth++) name = `${wanted}${joint}${nth}`;
  return name;
}

export const namesIn = (items: readonly { name: string; vhost: string }[], vhost: string): string[] =>
  items.filter((item) => item.vhost === vhost).map(({ name }) => name);

export function touches(
  { vhost, source, destination, to }: Binding,
  thing: { section: 'exchanges' | 'queues'; item: { vhost: string; name: string } },
): boolean {
  const { name } = thing.item;
  if (vhost !== thing.item.vhost) return false;
  if (thing.section === 'queues') return to === 'queue' && destination === name;
  return source === name || (to === 'exchange' && destination === name);
}

export type InVhost = { vhost: string };

export const IN_VHOSTS = [
  'exchanges',
  'queues',
  'bindings',
  'policies',
  'actors',
  'permissions',
  'topicPermissions',
] as const;

export const named = <Item extends { vhost: string; name: string }>(
  items: readonly Item[],
  vhost: string,
  name: string,
): Item | undefined => items.find((item) => item.name === name && item.vhost === vhost);
