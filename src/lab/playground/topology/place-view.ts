// What the map says in text of the thing at its centre.
import type { Link, Place } from '../../../playground/atlas.ts';
import type { Thing } from '../../../playground/things.ts';
import { button, element } from '../../dom.ts';
import { number } from '../../words/numbers.ts';
import { map as words } from '../../words/topology.ts';
import type { Playground } from '../playground.ts';
import { labelOf, nameOf } from './drawing.ts';
import { paged } from './paged.ts';

const FIRST = 6;

export const kindOf = (place: Place): HTMLElement =>
  element('span', { className: 'aside' }, ` ${place.row.type} ${words.kinds[place.kind]}`);

export function detailsOf(place: Place, playground: Playground, pick: (place: Place) => void): HTMLElement[] {
  const { vhost, kind, name, row } = place;
  const section = kind === 'queue' ? 'queues' : 'exchanges';
  const item = playground.sketch[section].find((each) => each.vhost === vhost && each.name === name);
  const select = (tab: string): void => {
    playground.select({ section, item } as Thing);
    playground.showTab(tab);
  };
  const fact = (label: string, text: string): HTMLElement[] =>
    text ? [element('p', {}, element('span', { className: 'aside' }, `${label} `), element('code', {}, text))] : [];
  const pairs = (table: object): string =>
    Object.entries(table)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
      .join(', ');
  const policies = place.kind === 'queue' ? [place.row.policy, place.row.operator_policy] : [row.policy];
  const effective = place.kind === 'queue' ? pairs(place.row.effective_policy_definition) : '';
  const side = (title: string, links: Link[], end: 'from' | 'to'): HTMLElement =>
    element(
      'div',
      {},
      element('h3', {}, title, ' ', element('span', { className: 'count' }, number(links.length))),
      paged(links, FIRST, (link) => [
        button(nameOf(link[end]), () => pick(link[end]), 'name'),
        ' ',
        element('code', {}, labelOf(link)),
      ]),
    );
  return [
    element(
      'div',
      { className: 'row' },
      element('h2', { tabIndex: -1 }, nameOf(place), kindOf(place)),
      ...(item ? [button(words.edit, () => select('build')), button(words.toStage, () => select('stage'))] : []),
    ),
    ...fact(words.arguments, pairs(row.arguments)),
    ...fact(words.policy, policies.filter(Boolean).join(' + ') + (effective && ` → ${effective}`)),
    element(
      'div',
      { className: 'sides' },
      side(words.incoming, place.incoming, 'from'),
      side(words.outgoing, place.outgoing, 'to'),
    ),
  ];
}
