// The topology as a graph for each vhost, with the links that arguments and policies make as well as the bindings.
import type { BindingRef, Inspection, Rows } from '../../broker/index.ts';
import { isBuiltIn } from '../ops/definitions/effects.ts';
import { modelOf, perTopology } from './model.ts';

export interface Address {
  vhost: string;
  kind: 'queue' | 'exchange';
  name: string;
}

interface Linked extends Address {
  incoming: Link[];
  outgoing: Link[];
}

export type QueuePlace = Linked & { kind: 'queue'; row: Rows.QueueRow };
export type ExchangePlace = Linked & { kind: 'exchange'; row: Rows.ExchangeRow };
export type Place = QueuePlace | ExchangePlace;

export type Link = { from: Place; to: Place } & (
  | { kind: 'binding'; binding: BindingRef }
  | { kind: 'dead-letter' | 'alternate' }
);

export interface Region {
  vhost: string;
  inspection: Inspection;
  queue: Map<string, QueuePlace>;
  exchange: Map<string, ExchangePlace>;
}

export type Atlas = Map<string, Region>;

export const atlasOf = perTopology((topology): Atlas => {
  const { admin } = modelOf(topology).broker;
  const atlas: Atlas = new Map();
  for (const { name: vhost } of admin.list.vhosts()) {
    const region: Region = { vhost, inspection: admin.inspect(vhost), queue: new Map(), exchange: new Map() };
    for (const row of admin.list.exchanges(vhost))
      region.exchange.set(row.name, { vhost, kind: 'exchange', name: row.name, row, incoming: [], outgoing: [] });
    for (const row of admin.list.queues(vhost))
      region.queue.set(row.name, { vhost, kind: 'queue', name: row.name, row, incoming: [], outgoing: [] });
    connect(region, admin.list.bindings(vhost));
    atlas.set(vhost, region);
  }
  return atlas;
});

function connect(region: Region, bindings: Rows.BindingRow[]): void {
  const add = (link: Link): void => {
    link.from.outgoing.push(link);
    link.to.incoming.push(link);
  };
  for (const { source, destination, destination_type: kind, routing_key: key, arguments: args } of bindings) {
    const [from, to] = [region.exchange.get(source), region[kind].get(destination)];
    const binding = { source, destination, to: kind, key, arguments: args };
    if (from && to && source !== '') add({ kind: 'binding', from, to, binding });
  }
  const forward = (kind: 'dead-letter' | 'alternate', from: Place, name: string | undefined): void => {
    const to = name === undefined ? undefined : region.exchange.get(name);
    if (to) add({ kind, from, to });
  };
  for (const from of region.exchange.values()) forward('alternate', from, region.inspection.alternate(from.name));
  for (const from of region.queue.values()) {
    const { deadLetterExchange, deadLetterKey } = region.inspection.settings(from.name);
    forward('dead-letter', from, deadLetterExchange);
    // Of the default exchange's bindings, one to each queue, only those that dead letters take say anything.
    const [exchange, to] = [region.exchange.get('') as Place, region.queue.get(deadLetterKey ?? '')];
    if (deadLetterExchange !== '' || !to || to.incoming.some((link) => link.from === exchange)) continue;
    add({
      kind: 'binding',
      from: exchange,
      to,
      binding: { source: '', destination: to.name, to: 'queue', key: to.name },
    });
  }
}

/** False only for a built-in exchange that nothing uses. */
export const isInUse = ({ name, incoming, outgoing }: ExchangePlace): boolean =>
  !isBuiltIn(name) || incoming.length + outgoing.length > 0;

export const placesIn = (region: Region): Place[] => [
  ...[...region.exchange.values()].filter(isInUse),
  ...region.queue.values(),
];

export const placeAt = (atlas: Atlas, { vhost, kind, name }: Address): Place | undefined =>
  atlas.get(vhost)?.[kind].get(name);

/** What has all the words in its name or in a key that it is bound with. The closest names come first. */
export function search(atlas: Atlas, query: string): Place[] {
  const wanted = query.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const ranks: [Place[], Place[], Place[], Place[]] = [[], [], [], []];
  for (const place of [...atlas.values()].flatMap(placesIn)) {
    const name = place.name.toLowerCase();
    if (has(name)) ranks[name === wanted ? 0 : name.startsWith(wanted) ? 1 : 2].push(place);
    else if (place.incoming.some((link) => link.kind === 'binding' && has(link.binding.key))) ranks[3].push(place);
  }
  return ranks.flat();
}

/** Every broker has `/`, which is offered only if it is used or is the only one. */
export function vhostsIn(atlas: Atlas): string[] {
  const unused = atlas.size > 1 && placesIn(atlas.get('/') as Region).length === 0;
  return [...atlas.keys()].filter((vhost) => vhost !== '/' || !unused);
}
