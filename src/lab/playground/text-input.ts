import { element } from '../dom.ts';

const MOST_SUGGESTED = 200;

/** For names, keys and values, which no browser or phone may improve. */
export const AS_TYPED = { spellcheck: false, autocomplete: 'off', autocapitalize: 'off', autocorrect: false } as const;

export const textInput = (properties: Partial<HTMLInputElement> = {}): HTMLInputElement =>
  element('input', { type: 'text', ...AS_TYPED, ...properties });

let lists = 0;

/** The input offers these names once what this gives is in the page. */
export function suggestions(input: HTMLElement, names: readonly string[]): HTMLDataListElement {
  const options = names.slice(0, MOST_SUGGESTED).map((value) => element('option', { value }));
  const list = element('datalist', { id: `suggestions-${++lists}` }, ...options);
  input.setAttribute('list', list.id);
  return list;
}
