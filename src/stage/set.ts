import type { BaseType, Selection } from 'd3-selection';

/** Attributes by name, and the `text` inside. An attribute with no value is removed. */
type Values = Record<string, string | number | undefined>;

/** Writes only what differs, since a browser lays out and paints again whatever is written to. */
export function set<Mark extends BaseType, Datum, Parent extends BaseType, Above>(
  marks: Selection<Mark, Datum, Parent, Above>,
  valuesOf: (datum: Datum) => Values,
): void {
  marks.each(function (datum) {
    setOn(this as Element, valuesOf(datum));
  });
}

export function setOn(mark: Element, values: Values): void {
  for (const name in values) {
    const value = values[name]?.toString() ?? null;
    if (name === 'text') write(mark, value ?? '');
    else if (value === mark.getAttribute(name)) continue;
    else if (value === null) mark.removeAttribute(name);
    else mark.setAttribute(name, value);
  }
}

/** For an element that holds only text. Text that has not changed stays selected, and is not read out again. */
export function write(node: Element, text: string): void {
  if (node.textContent === text) return;
  // A new text node would have the browser build its box afresh.
  if (text && node.childNodes.length === 1 && node.childElementCount === 0) (node.firstChild as Text).data = text;
  else node.textContent = text;
}
