import { element, part } from '../dom.ts';
import { commonStart, lineBefore } from './completing.ts';

const MOST_CHOICES = 120;

interface LineActions {
  enter(text: string): void;
  complete(line: string): Promise<string[]>;
  interrupt(text: string): void;
  clear(): void;
  page(direction: number): void;
  /** The field has changed its height. */
  grew(): void;
}

/** The line being typed: its keys, its history and its completion. */
export class LineInput {
  readonly field: HTMLTextAreaElement;
  readonly #choices: HTMLElement;
  readonly #actions: LineActions;
  readonly #history: string[] = [];
  /** How far back in the history the field is, and what it held before it went there. */
  #back = 0;
  #draft = '';

  constructor(root: Element, actions: LineActions) {
    this.field = part(root, 'line');
    this.#choices = part(root, 'choices');
    this.#actions = actions;
    this.field.oninput = () => this.#changed();
    this.field.onkeydown = (event) => {
      const action = event.isComposing ? undefined : this.#actionOf(event);
      if (!action) return;
      event.preventDefault();
      action();
    };
    const keys = {
      tab: () => this.#complete(),
      up: () => this.#recall(1),
      down: () => this.#recall(-1),
      interrupt: () => this.#interrupt(),
    };
    for (const [name, action] of Object.entries(keys)) {
      const key = part(root, `key-${name}`);
      // The field keeps the focus, and so a phone keeps its keyboard up.
      key.onpointerdown = (event) => event.preventDefault();
      key.onclick = action;
    }
  }

  set(text: string, caret = text.length): void {
    this.field.value = text;
    this.field.setSelectionRange(caret, caret);
    this.#changed();
  }

  remember(line: string): void {
    if (line !== this.#history.at(-1)) this.#history.push(line);
  }

  #actionOf({ key, ctrlKey, shiftKey, altKey, metaKey }: KeyboardEvent): (() => void) | undefined {
    const { value, selectionStart, selectionEnd } = this.field;
    if (shiftKey || altKey || metaKey) return undefined;
    if (ctrlKey && key === 'c' && selectionStart === selectionEnd) return () => this.#interrupt();
    if (ctrlKey && key === 'l') return this.#actions.clear;
    if (ctrlKey && key === 'u') return () => this.set(value.slice(selectionStart), 0);
    if (ctrlKey) return undefined;
    if (key === 'PageUp' || key === 'PageDown') return () => this.#actions.page(key === 'PageUp' ? -1 : 1);
    if (key === 'Enter') return () => this.#actions.enter(this.#take());
    // With nothing to complete, Tab must still lead out of the terminal.
    if (key === 'Tab' && value.trim() !== '') return () => this.#complete();
    if (key === 'ArrowUp' && (this.#back > 0 || !value.slice(0, selectionStart).includes('\n')))
      return () => this.#recall(1);
    if (key === 'ArrowDown' && (this.#back > 0 || !value.slice(selectionEnd).includes('\n')))
      return () => this.#recall(-1);
    return undefined;
  }

  #take(): string {
    const { value } = this.field;
    this.#back = 0;
    this.set('');
    return value;
  }

  #interrupt(): void {
    this.#actions.interrupt(this.#take());
  }

  #recall(step: number): void {
    const back = this.#back + step;
    if (back < 0 || back > this.#history.length) return;
    if (this.#back === 0) this.#draft = this.field.value;
    this.#back = back;
    this.set(back === 0 ? this.#draft : (this.#history.at(-back) as string));
  }

  async #complete(): Promise<void> {
    const { value, selectionStart } = this.field;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionStart)];
    const words = await this.#actions.complete(before);
    if (this.field.value !== value || words.length === 0) return;
    const start = lineBefore(words[0] as string, before);
    const take = (word: string, whole: boolean): void => {
      const head = start + word + (whole && !/[/\\=]$/.test(word) ? ' ' : '');
      this.set(head + after, head.length);
    };
    const common = commonStart(words);
    if (start.length + common.length >= before.length) take(common, words.length === 1);
    if (words.length === 1) return;
    const choices = words.slice(0, MOST_CHOICES).map((word) => {
      const name = word.replace(/^.*[/\\](?=.)/, '');
      const onpointerdown = (event: Event): void => event.preventDefault();
      return element('li', { onpointerdown, onclick: () => take(word, true) }, name);
    });
    this.#choices.replaceChildren(...choices, ...(words.length > MOST_CHOICES ? [element('li', {}, '…')] : []));
    this.#actions.grew();
  }

  #changed(): void {
    this.#choices.replaceChildren();
    this.field.style.height = '';
    if (this.field.value) this.field.style.height = `${this.field.scrollHeight}px`;
    this.#actions.grew();
  }
}
