import { replace } from '../../../playground/edits.ts';
import { defined } from '../../../playground/lists.ts';
import { whyRefused } from '../../../playground/refusals.ts';
import type { Sketch } from '../../../playground/sketch.ts';
import { type Section, type Thing, twinOf } from '../../../playground/things.ts';
import { building as words } from '../../words/building.ts';
import type { Playground } from '../playground.ts';
import { textField } from './fields.ts';

type Changes<Item> = { [Name in keyof Item]?: Item[Name] | undefined };

/** One thing, while its form is open. */
export class Editing<Item extends Thing['item']> {
  item: Item;
  /** The sketch as this form last left it. In any other, the form is out of date. */
  known: Sketch;
  /** Called after each change that is made. */
  changed = (): void => {};
  readonly playground: Playground;
  readonly #section: Section;
  readonly #reshape: () => void;

  constructor(playground: Playground, { section, item }: Thing, reshape: () => void) {
    this.playground = playground;
    this.#section = section;
    this.item = item as Item;
    this.known = playground.sketch;
    this.#reshape = reshape;
  }

  get refusal(): string | undefined {
    return whyRefused(this.playground.sketch, this.#thing(this.item));
  }

  /** Gives the reason, if the change is not made. A thing that the broker already refuses takes any, to be mended by steps. */
  set(changes: Changes<Item>): string | undefined {
    const { playground } = this;
    const { sketch } = playground;
    const item = defined({ ...this.item, ...changes }) as Item;
    if (JSON.stringify(item) === JSON.stringify(this.item)) return undefined;
    const thing = this.#thing(item);
    const twin = twinOf(sketch, thing);
    if (twin && twin.item !== this.item) return this.#section === 'bindings' ? words.boundAlready : words.nameTaken;
    const refusal = whyRefused(sketch, thing);
    if (refusal && !this.refusal) return refusal;
    playground.edit(replace(sketch, this.#thing(this.item), item), thing);
    this.item = playground.selected?.item as Item;
    this.known = playground.sketch;
    this.changed();
    return undefined;
  }

  /** For a change after which the form has other fields. */
  reshape(changes: Changes<Item>): string | undefined {
    const refusal = this.set(changes);
    if (!refusal) this.#reshape();
    return refusal;
  }

  nameField(this: Editing<Item & { name: string }>): HTMLElement {
    return textField(words.name, this.item.name, (typed) => {
      const name = typed.trim();
      // An actor's name is a key of the run's plain objects.
      if (name === '' || name in Object.prototype) return words.noName;
      return this.set({ name } as Changes<Item & { name: string }>);
    });
  }

  #thing(item: Item): Thing {
    return { section: this.#section, item } as Thing;
  }
}
