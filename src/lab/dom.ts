import type { Sentence } from './words/sentence.ts';

export { write } from '../stage/set.ts';

/** A part of the markup that Lab.astro wrote. */
export function part<Type extends Element = HTMLElement>(root: Element, name: string): Type {
  const found = root.querySelector<Type>(`[data-part="${name}"]`);
  if (!found) throw new Error(`The lab has no part '${name}'.`);
  return found;
}

/** Strings become text nodes, so nothing that a learner typed is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export function button(label: string, onclick: () => void, className = ''): HTMLButtonElement {
  return element('button', { type: 'button', className, onclick }, label);
}

/** The build has no global document, and passes its own. */
export function render(sentence: Sentence, owner: Document = document): (Node | string)[] {
  return sentence.map((piece) =>
    typeof piece === 'string' ? piece : Object.assign(owner.createElement(piece.tag), { textContent: piece.text }),
  );
}

/** Gives a select these options, and keeps its choice if that is among them. */
export function offerOptions(select: HTMLSelectElement, values: readonly string[]): void {
  if (JSON.stringify([...select.options].map(({ value }) => value)) === JSON.stringify(values)) return;
  const chosen = select.value;
  select.replaceChildren(...values.map((value) => element('option', { value, selected: value === chosen }, value)));
}

let stillness: MediaQueryList | undefined;

export const prefersStillness = (): boolean => {
  stillness ??= matchMedia('(prefers-reduced-motion: reduce)');
  return stillness.matches;
};

/** The browser may still be reading a file after the click. */
const KEPT_FOR = 60_000;

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
