// The form of the selected thing. It brings the broker with it, so it is fetched when first wanted.
import type { Thing } from '../../../playground/things.ts';
import { button, element, write } from '../../dom.ts';
import { building as words } from '../../words/building.ts';
import { playground as pageWords } from '../../words/playground.ts';
import type { Playground } from '../playground.ts';
import { consumerForm } from './consumer-form.ts';
import { Editing } from './editing.ts';
import { kindOf, labelOf } from './outline.ts';
import { producerForm } from './producer-form.ts';
import { programForm } from './program-form.ts';
import { bindingForm, exchangeForm, policyForm, queueForm, vhostForm } from './topology-forms.ts';

const FORMS = {
  producer: producerForm,
  consumer: consumerForm,
  program: programForm,
  exchange: exchangeForm,
  queue: queueForm,
  binding: bindingForm,
  policy: policyForm,
  vhost: vhostForm,
};

/** Fills `root`, and gives what to call on any change. That says false if the form must be made afresh. */
export function showForm(root: HTMLElement, playground: Playground, thing: Thing): () => boolean {
  const kind = kindOf(thing);
  const fields = element('div', { className: 'fields' });
  const fill = (): void => {
    const focused = fields.contains(document.activeElement) && document.activeElement?.getAttribute('name');
    fields.replaceChildren(...FORMS[kind](editing as never));
    if (focused) fields.querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)?.focus();
  };
  const editing = new Editing(playground, thing, fill);
  const current = (): Thing => ({ ...thing, item: editing.item }) as Thing;
  const name = element('span');
  const refusal = element('p', { className: 'bad refusal' });
  root.replaceChildren(
    element(
      'div',
      { className: 'heading' },
      button(words.back, () => playground.select(undefined), 'plain'),
      element('h2', { tabIndex: -1 }, element('span', { className: `kind ${kind}` }, words.kinds[kind]), ' ', name),
      button(pageWords.remove, () => playground.remove(current())),
    ),
    refusal,
    fields,
  );
  fill();
  return () => {
    if (playground.selected?.item !== editing.item) return false;
    // Its own edits must leave the fields alone, or the one that is being moved to would lose the focus.
    if (WATCHED.some((list) => playground.sketch[list] !== editing.known[list])) return false;
    const reason = editing.refusal;
    write(name, labelOf(current()));
    write(refusal, reason ? words.refused(reason) : '');
    return true;
  };
}

const WATCHED = ['exchanges', 'queues', 'bindings', 'nodes'] as const;
