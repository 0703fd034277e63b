import { type Address, atlasOf } from '../../../playground/atlas.ts';
import type { Journey } from '../../../playground/journey.ts';
import type { Sketch } from '../../../playground/sketch.ts';
import { labelOfBinding } from '../../../stage/ways.ts';
import { element, render } from '../../dom.ts';
import { mismatch } from '../../words/reasons.ts';
import type { Sentence } from '../../words/sentence.ts';
import { routing as words } from '../../words/topology.ts';
import { paged } from './paged.ts';

const FIRST = 12;

export function tellJourney(sketch: Sketch, entrance: Address, journey: Journey): HTMLElement[] {
  const { hops, queues, nearest, refusal } = journey;
  const paragraph = (sentence: Sentence, className = ''): HTMLElement =>
    element('p', { className }, ...render(sentence));
  if (refusal) return [paragraph(words.refused(refusal), 'bad')];

  const rowOf = (name: string) => atlasOf(sketch).get(entrance.vhost)?.exchange.get(name)?.row;
  const steps = hops.flatMap(({ exchange, matched, alternate }): Sentence[] => {
    if (alternate !== undefined) return [words.alternate(exchange, alternate)];
    const heedsKeys = ['direct', 'topic', 'headers'].includes(rowOf(exchange)?.type ?? '');
    return matched.map((binding) =>
      heedsKeys
        ? words.matched(exchange, labelOfBinding(binding), binding.destination)
        : words.copied(exchange, binding.destination),
    );
  });
  const onward = hops.flatMap(
    ({ matched, alternate }) =>
      alternate ?? matched.filter(({ to }) => to === 'exchange').map(({ destination }) => destination),
  );
  const cut = new Set(
    sketch.omissions.flatMap((left) => (left.kind === 'binding' && left.vhost === entrance.vhost ? left.source : [])),
  );
  const caveats = [...new Set([entrance.name, ...onward])].flatMap((name) => [
    ...(name === entrance.name && rowOf(name)?.internal ? [words.internal(name)] : []),
    ...(rowOf(name)?.type.startsWith('x-') ? [words.oneOfMany(name)] : []),
    ...(cut.has(name) ? [words.partial(name)] : []),
  ]);
  return [
    queues.length > 0 ? paragraph([words.reaches(queues.length)], 'good') : paragraph([words.dropped], 'bad'),
    ...caveats.map((caveat) => paragraph(caveat, 'aside')),
    paged(steps, FIRST, render),
    ...(nearest
      ? [paragraph(words.nearest(nearest.binding.destination, mismatch(nearest.binding.key, nearest.mismatch)))]
      : []),
  ];
}
