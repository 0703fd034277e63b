import { connect, type End } from '../../../playground/connect.ts';
import { add } from '../../../playground/edits.ts';
import { whyRefused } from '../../../playground/refusals.ts';
import type { Exchange, Queue } from '../../../playground/sketch.ts';
import { type Thing, touches, twinOf } from '../../../playground/things.ts';
import { element } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import { suggestions, textInput } from '../text-input.ts';
import type { Editing } from './editing.ts';
import { section } from './fields.ts';
import { chips } from './outline.ts';

/** The bindings of an exchange or a queue, and a way to bind it by name, to what the stage may not have room for. */
export function bindingsOf(editing: Editing<Exchange> | Editing<Queue>, list: 'exchanges' | 'queues'): HTMLElement {
  const { playground } = editing;
  const current = () => ({ section: list, item: editing.item }) as Thing<'exchanges' | 'queues'>;
  const { sketch } = playground;
  const self = current();
  const ends: End[] = [
    ...(self.section === 'exchanges' ? sketch.queues.map((item) => ({ section: 'queues', item }) as const) : []),
    ...sketch.exchanges.map((item) => ({ section: 'exchanges', item }) as const),
  ].filter(({ item }) => item.vhost === self.item.vhost && item !== self.item);
  const label = self.section === 'exchanges' ? words.bindTo : words.bindFrom;
  const input = textInput({ ariaLabel: label, placeholder: label });
  const names = ends.map(({ item }) => item.name);
  const problem = element('p', { className: 'bad', role: 'alert' });
  const form = element('form', {}, input, suggestions(input, names), element('button', {}, words.bind));
  form.onsubmit = (event) => {
    event.preventDefault();
    const [now, from] = [playground.sketch, current()];
    const other = ends.find(({ item }) => item.name === input.value.trim());
    const { thing } =
      (other && (from.section === 'exchanges' ? connect(now, from, other) : connect(now, other, from))) ?? {};
    const refusal = !thing ? words.noSuchEnd : twinOf(now, thing) ? words.boundAlready : whyRefused(now, thing);
    problem.textContent = refusal ?? '';
    if (thing && !refusal) playground.edit(add(now, thing), thing);
  };
  const own = element('div');
  let listed: unknown;
  editing.changed = () => {
    const [{ bindings }, thing] = [playground.sketch, current()];
    if (bindings !== listed)
      own.replaceChildren(
        chips(
          playground,
          'bindings',
          bindings.filter((binding) => touches(binding, thing)),
        ),
      );
    listed = bindings;
  };
  editing.changed();
  return section(words.sections.bindings, own, element('div', { className: 'adder' }, form), problem);
}
