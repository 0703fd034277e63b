import type { Kind } from '../../playground/fresh.ts';
import { stageVhost, vhostsOf } from '../../playground/staging.ts';
import { offerOptions, part } from '../dom.ts';
import type { Work } from './library.ts';

export interface Commands {
  undo(): void;
  redo(): void;
  share(): void;
  browse(): void;
  'clear-faults'(): void;
  'run-shared'(): void;
}

export interface Choices {
  add(kind: Kind): void;
  rename(name: string): void;
  stage(vhost: string): void;
}

/** The buttons and fields round the stage, and the keys for undo and redo. */
export class Toolbar {
  readonly #root: HTMLElement;
  readonly #name: HTMLInputElement;
  readonly #vhost: HTMLSelectElement;

  constructor(root: HTMLElement, commands: Commands, choices: Choices) {
    this.#root = root;
    this.#name = part(root, 'name');
    this.#vhost = part(root, 'vhost');
    for (const [name, command] of Object.entries(commands)) part(root, name).onclick = () => command();
    for (const each of root.querySelectorAll<HTMLElement>('[data-add]'))
      each.onclick = () => choices.add(each.dataset.add as Kind);
    this.#name.onchange = () => choices.rename(this.#name.value.trim());
    this.#vhost.onchange = () => choices.stage(this.#vhost.value);
    document.addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      // Text has an undo of its own.
      const typing = (event.target as Element).closest(
        'input:not([type="checkbox"], [type="range"]), textarea, .monaco, dialog',
      );
      if (!(event.ctrlKey || event.metaKey) || event.altKey || typing || (key !== 'z' && key !== 'y')) return;
      event.preventDefault();
      commands[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
    });
  }

  update({ sketch, canUndo, canRedo }: Work): void {
    const root = this.#root;
    this.#name.value = sketch.name;
    // A button that is disabled drops the focus.
    part(root, 'undo').ariaDisabled = String(!canUndo);
    part(root, 'redo').ariaDisabled = String(!canRedo);
    const vhosts = vhostsOf(sketch);
    offerOptions(this.#vhost, vhosts);
    this.#vhost.value = stageVhost(sketch);
    (this.#vhost.parentElement as HTMLElement).hidden = vhosts.length === 1;
    part(root, 'gate').hidden = !sketch.unread;
    root.classList.toggle('unread', sketch.unread === true);
    root.classList.toggle(
      'blank',
      [sketch.actors, sketch.exchanges, sketch.queues].every(({ length }) => length === 0),
    );
  }
}
