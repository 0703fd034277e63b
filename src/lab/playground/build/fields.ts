// A form's fields. Each commits when it is left or changed, and shows a refusal under itself, keeping what was typed.
import { element } from '../../dom.ts';
import { AS_TYPED, suggestions } from '../text-input.ts';

/** Gives the reason, if the value was not taken. */
export type Commit<Value> = (value: Value) => string | undefined;

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Options {
  hint?: string | undefined;
  placeholder?: string | undefined;
  /** Put after the control. */
  beside?: (Node | string)[];
}

let ids = 0;

/** One field's change may be what another was refused for lack of. */
export function retryRefused(beside: Element): void {
  for (const control of beside.closest('.fields')?.querySelectorAll('[aria-invalid="true"]') ?? [])
    control.dispatchEvent(new Event('change'));
}

export function field(
  label: string,
  control: Control,
  commit: () => string | undefined,
  { hint, beside = [] }: Options,
): HTMLElement {
  const id = `field-${++ids}`;
  const problem = element('p', { id: `${id}-problem`, className: 'bad', role: 'alert' });
  Object.assign(control, { id, name: label });
  control.setAttribute('aria-describedby', `${id}-problem${hint ? ` ${id}-hint` : ''}`);
  control.onchange = () => {
    const refusal = commit();
    problem.textContent = refusal ?? '';
    control.ariaInvalid = refusal ? 'true' : null;
    if (!refusal) retryRefused(control);
  };
  return element(
    'div',
    { className: `field ${control.type}` },
    element('label', { htmlFor: id }, label),
    element('div', { className: 'control' }, control, ...beside),
    problem,
    ...(hint ? [element('p', { id: `${id}-hint`, className: 'quiet' }, hint)] : []),
  );
}

export function textField(
  label: string,
  value: string,
  commit: Commit<string>,
  options: Options & { suggested?: string[] | undefined; lines?: number } = {},
): HTMLElement {
  const { suggested, lines, placeholder = '', beside = [] } = options;
  const input = lines ? element('textarea', { rows: lines }) : element('input', { type: 'text' });
  Object.assign(input, AS_TYPED, { value, placeholder });
  const list = suggested ? [suggestions(input, suggested)] : [];
  return field(label, input, () => commit(input.value), { ...options, beside: [...beside, ...list] });
}

/** A value that is not among the choices is added to them, so that what is shown is always what is there. */
export function choiceField<Value>(
  label: string,
  value: Value,
  choices: readonly Value[],
  commit: Commit<Value>,
  options: Options & { labelOf?(value: Value): string } = {},
): HTMLElement {
  const { labelOf = String } = options;
  const all = choices.includes(value) ? choices : [value, ...choices];
  const select = element(
    'select',
    {},
    ...all.map((each) => element('option', { selected: each === value }, labelOf(each))),
  );
  return field(label, select, () => commit(all[select.selectedIndex] as Value), options);
}

export function flagField(label: string, checked: boolean, commit: Commit<boolean>, hint?: string): HTMLElement {
  const box = element('input', { type: 'checkbox', checked });
  const read = (): string | undefined => {
    const refusal = commit(box.checked);
    if (refusal) box.checked = !box.checked;
    return refusal;
  };
  return field(label, box, read, { hint });
}

export const section = (title: string, ...content: Node[]): HTMLElement =>
  element('section', {}, element('h3', {}, title), ...content);

const opened = new Set<string>();

/** It stays open from one thing to the next. */
export function more(title: string, ...content: Node[]): HTMLElement {
  const details = element('details', { open: opened.has(title) }, element('summary', {}, title), ...content);
  details.ontoggle = () => opened[details.open ? 'add' : 'delete'](title);
  return details;
}
