import { button, element } from '../../dom.ts';
import { showMore } from '../../words/topology.ts';

const PAGE = 100;

/** A list that shows its first few items, and more when asked: there may be thousands. */
export function paged<Item>(
  items: readonly Item[],
  first: number,
  show: (item: Item) => (Node | string)[],
): HTMLElement {
  const list = element('ul', { tabIndex: -1 });
  const add = (count: number): void => {
    const { length } = list.children;
    list.append(...items.slice(length, length + count).map((item) => element('li', {}, ...show(item))));
    const left = items.length - list.children.length;
    if (left === 0 && document.activeElement === more) list.focus({ preventScroll: true });
    Object.assign(more, { textContent: showMore(left), hidden: left === 0 });
  };
  const more = button('', () => add(PAGE), 'name');
  add(first);
  return element('div', { className: 'paged' }, list, more);
}
