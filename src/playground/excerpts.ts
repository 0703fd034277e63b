// The parts of a topology that are small enough to draw with their links.
import type { Link, Place, Region } from './atlas.ts';
import type { Journey } from './journey.ts';

export interface Excerpt {
  places: Place[];
  links: Link[];
  /** How many more belong in it. */
  hidden: number;
}

export const MOST_PLACES = 40;
/** On each side of the centre. */
const MOST_NEIGHBOURS = 12;
/** A neighbour with more links than this is a hub, and what lies beyond it says little about the centre. */
const MOST_BEYOND = 4;

export function whole(places: Place[]): Excerpt {
  const shown = new Set(places);
  return { places, links: places.flatMap(({ outgoing }) => outgoing.filter(({ to }) => shown.has(to))), hidden: 0 };
}

/** What feeds it and what it feeds, and one step further each way. */
export function around(centre: Place): Excerpt {
  const sides = [
    (place: Place) => [...new Set(place.incoming.map(({ from }) => from))],
    (place: Place) => [...new Set(place.outgoing.map(({ to }) => to))],
  ];
  const near = sides.map((side) => side(centre).slice(0, MOST_NEIGHBOURS));
  const beyond = sides.flatMap((side, i) =>
    (near[i] as Place[]).map(side).filter(({ length }) => length <= MOST_BEYOND),
  );
  const places = [...new Set([centre, ...near.flat(), ...beyond.flat()])].slice(0, MOST_PLACES);
  const hidden = new Set(sides.flatMap((side) => side(centre))).difference(new Set(places)).size;
  return { ...whole(places), hidden };
}

export function along(region: Region, entrance: Place, { hops }: Journey): Excerpt {
  const links = hops.flatMap(({ exchange, matched, alternate }): Link[] => {
    const from = region.exchange.get(exchange) as Place;
    if (alternate !== undefined) return [{ kind: 'alternate', from, to: region.exchange.get(alternate) as Place }];
    return matched.map((binding) => ({
      kind: 'binding',
      from,
      to: region[binding.to].get(binding.destination) as Place,
      binding,
    }));
  });
  const all = [...new Set([entrance, ...links.map(({ to }) => to)])];
  const shown = new Set(all.slice(0, MOST_PLACES));
  return {
    places: [...shown],
    links: links.filter(({ from, to }) => shown.has(from) && shown.has(to)),
    hidden: all.length - shown.size,
  };
}
