// All the things of a sketch, as buttons, and the settings of its run.
import { withNodes } from '../../../playground/edits.ts';
import { BOUNDS, type Sketch } from '../../../playground/sketch.ts';
import { onStage } from '../../../playground/staging.ts';
import { type Section, type Thing, twinOf } from '../../../playground/things.ts';
import { labelOfBinding } from '../../../stage/ways.ts';
import { button, element } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import type { Playground } from '../playground.ts';
import { textInput } from '../text-input.ts';
import { choiceField, section } from './fields.ts';
import { numberField } from './number-field.ts';

const MOST_LISTED = 24;
const SECONDS = { min: 0.1, max: 86_400, fractions: true, unit: words.seconds };
const SECTIONS = ['actors', 'exchanges', 'queues', 'bindings', 'policies', 'vhosts'] as const;
const KINDS = {
  exchanges: 'exchange',
  queues: 'queue',
  bindings: 'binding',
  policies: 'policy',
  vhosts: 'vhost',
} as const;

export function kindOf(thing: Thing): keyof typeof words.kinds {
  if (thing.section !== 'actors') return KINDS[thing.section];
  return thing.item.kind === 'publisher' ? 'producer' : thing.item.kind;
}

export const labelOf = ({ item }: Thing): string =>
  'name' in item ? item.name : `${item.source} → ${item.destination}`;

export function chips(playground: Playground, list: Section, items: readonly Thing['item'][]): HTMLElement {
  const shown = items.slice(0, MOST_LISTED).map((item) => {
    const thing = { section: list, item } as Thing;
    // A change of nodes may have replaced it since.
    const chip = button(
      labelOf(thing),
      () => playground.select(twinOf(playground.sketch, thing)),
      `thing ${kindOf(thing)}`,
    );
    const key = 'source' in item && labelOfBinding(item);
    if (key) chip.append(' ', element('code', {}, key));
    return element('li', {}, chip);
  });
  const rest = items.length - shown.length;
  return element(
    'ul',
    { className: 'things' },
    ...shown,
    ...(rest > 0 ? [element('li', { className: 'quiet' }, words.andMore(rest))] : []),
  );
}

function listsOf(playground: Playground, search: string): HTMLElement[] {
  const { sketch } = playground;
  const [shown, wanted] = [onStage(sketch), search.trim().toLowerCase()];
  return SECTIONS.flatMap((list) => {
    const items = (sketch[list] as readonly Thing['item'][]).filter(
      (item) =>
        (!('vhost' in item) || shown(item)) &&
        (!wanted ||
          labelOf({ section: list, item } as Thing)
            .toLowerCase()
            .includes(wanted)),
    );
    return items.length > 0 ? [section(words.sections[list], chips(playground, list, items))] : [];
  });
}

/** Fills `root`, and gives what to call on any change. That says false if it must be made afresh. */
export function showOutline(root: HTMLElement, playground: Playground): () => boolean {
  let known = playground.sketch;
  const { duration, seed, nodes, origin } = known;
  const edit = (next: Sketch): undefined => {
    playground.edit(next);
    known = playground.sketch;
  };
  const lists = element('div', {}, ...listsOf(playground, ''));
  const search = textInput({ type: 'search', ariaLabel: words.search, placeholder: words.search });
  search.oninput = () => lists.replaceChildren(...listsOf(playground, search.value));
  const lesson =
    origin && element('a', { href: origin.lesson === 'home' ? '../' : `../${origin.lesson}/` }, words.toLesson);
  root.replaceChildren(
    element(
      'p',
      { className: 'quiet intro', tabIndex: -1 },
      ...(lesson ? [words.fromLesson, ' ', lesson] : [words.intro]),
    ),
    ...(SECTIONS.some((list) => known[list].length > MOST_LISTED) ? [search] : []),
    lists,
    section(
      words.theRun,
      numberField(words.duration, duration / 1_000, SECONDS, (seconds = 0) =>
        edit({ ...playground.sketch, duration: Math.round(seconds * 1_000) }),
      ),
      choiceField(words.nodes, nodes.length, [1, 3, 5], (count) => edit(withNodes(playground.sketch, count))),
      numberField(words.seed, seed, { ...BOUNDS.seed, hint: words.seedHint }, (given = 0) =>
        edit({ ...playground.sketch, seed: given }),
      ),
      element(
        'div',
        { className: 'row' },
        button(words.addVhost, () => playground.add('vhost')),
      ),
    ),
  );
  return () => !playground.selected && playground.sketch === known;
}
