// Arguments, a policy's definition or headers: a row for each, and a way to add those that the broker knows.
import type { KnownArguments, PlainTable } from '../../../../broker/index.ts';
import { FORWARDING } from '../../../playground/renaming.ts';
import { readValue, writeValue } from '../../../playground/values.ts';
import { button, element } from '../../dom.ts';
import { ARGUMENT_HINTS, building as words } from '../../words/building.ts';
import { textInput } from '../text-input.ts';
import { type Commit, choiceField, retryRefused, section, textField } from './fields.ts';

const mayBeDefault = (name: string): boolean => /^(x-)?dead-letter-exchange$/.test(name);

export interface Table {
  title: string;
  /** As it now stands. */
  read(): PlainTable;
  commit: Commit<PlainTable>;
  known?: KnownArguments;
  /** These have a field of their own. */
  omit?: string[];
  exchanges?: string[];
}

export function tableField({ title, read, commit, known = new Map(), omit = [], exchanges }: Table): HTMLElement {
  const rows = element('div', { className: 'rows' });
  const adder = element('div', { className: 'adder' });
  const listed = new Set(omit);

  const rowOf = (name: string): HTMLElement => {
    const set = (value: unknown): string | undefined => commit({ ...read(), [name]: value });
    const drop = button(
      '×',
      () => {
        const { [name]: _, ...rest } = read();
        const refusal = Object.hasOwn(read(), name) ? commit(rest) : undefined;
        (row.querySelector('[role="alert"]') as Element).textContent = refusal ?? '';
        if (refusal) return;
        row.remove();
        retryRefused(rows);
        listed.delete(name);
        offer()?.focus();
      },
      'unset',
    );
    drop.ariaLabel = words.dropEntry(name);
    const [value, choices] = [Object.hasOwn(read(), name) ? read()[name] : undefined, known.get(name)];
    const options = { beside: [drop], hint: known.has(name) ? ARGUMENT_HINTS[name.replace(/^x-/, '')] : undefined };
    // What looks like a number is one, unless the broker wants text there.
    const typed = (text: string): string | undefined => {
      const refusal = set(readValue(text));
      return refusal && typeof readValue(text) !== 'string' && !set(text) ? undefined : refusal;
    };
    const row = choices
      ? choiceField(name, value, choices, (choice) => (choice === undefined ? undefined : set(choice)), {
          ...options,
          labelOf: (each) => (each === undefined ? words.choose : String(each)),
        })
      : textField(name, value === undefined ? '' : writeValue(value), typed, {
          ...options,
          placeholder: mayBeDefault(name) ? words.defaultExchange : undefined,
          suggested: FORWARDING.includes(name) ? exchanges : undefined,
        });
    listed.add(name);
    return row;
  };

  const begin = (name: string): void => {
    // Empty is a value here, so a row that is left so must already count.
    if (mayBeDefault(name) && !commit({ ...read(), [name]: '' })) retryRefused(rows);
    const row = rows.appendChild(rowOf(name));
    offer();
    row.querySelector<HTMLElement>('input, select')?.focus();
  };

  const offer = (): HTMLElement | null => {
    const names = [...known.keys()].filter((name) => !listed.has(name));
    const other = textInput({
      ariaLabel: words.otherEntry(title),
      placeholder: names.length > 0 ? words.orAnyName : words.entryName,
    });
    const choice = element(
      'select',
      { ariaLabel: words.knownEntry(title) },
      ...[words.choose, ...names].map((name, nth) => element('option', { value: nth > 0 ? name : '' }, name)),
    );
    const form = element(
      'form',
      {},
      ...(names.length > 0 ? [choice] : []),
      other,
      element('button', { ariaLabel: words.addEntry(title) }, words.add),
    );
    // Arrow keys change a closed list at each step, so only a choice made by pointer adds at once.
    let pointed = false;
    choice.onpointerdown = choice.onkeydown = ({ type }: Event) => {
      pointed = type === 'pointerdown';
    };
    choice.onchange = () => pointed && form.requestSubmit();
    form.onsubmit = (event) => {
      event.preventDefault();
      const name = other.value.trim() || choice.value;
      if (name && !listed.has(name)) begin(name);
    };
    adder.replaceChildren(form);
    return form.querySelector('select, input');
  };

  rows.append(
    ...Object.keys(read())
      .filter((name) => !listed.has(name))
      .map(rowOf),
  );
  offer();
  return section(title, rows, adder);
}
