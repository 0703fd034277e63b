import type { Trace } from '../sim/trace.ts';
import { element, part } from './dom.ts';
import { controls } from './words/controls.ts';

/** Most messages of a large run pass too quickly to be clicked, so any of them can be asked for by number. */
export class MessageFinder {
  readonly #field = element('input', { type: 'number', min: '1', required: true });
  readonly #form: HTMLFormElement;
  readonly #panel: HTMLElement;

  constructor(root: Element, onFind: (message: number) => void) {
    this.#panel = part(root, 'told');
    const label = element('label', {}, `${controls.messageNumber} `, this.#field);
    this.#form = element('form', { className: 'finder' }, label, element('button', {}, controls.findMessage));
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      onFind(this.#field.valueAsNumber);
    };
  }

  update({ large }: Trace): void {
    this.#field.max = String(large?.published);
    if (!large) this.#form.remove();
    else if (!this.#form.isConnected) this.#panel.before(this.#form);
  }
}
