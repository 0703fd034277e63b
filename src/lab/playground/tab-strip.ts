import { tabs } from '../tabs.ts';
import { playground as words } from '../words/playground.ts';
import type { Mount, Playground } from './playground.ts';

/** A tab list whose panes are fetched and filled when they are first opened. */
export class TabStrip {
  readonly #list: Element;
  readonly #select: (name: string) => void;
  readonly #mounted = new Map<string, Promise<(() => void) | undefined>>();
  #current = '';

  constructor(
    root: Element,
    list: Element,
    loaders: Record<string, () => Promise<{ mount: Mount }>>,
    playground: Playground,
  ) {
    this.#list = list;
    const names = [...list.querySelectorAll<HTMLElement>('[data-tab]')].map(({ dataset }) => dataset.tab);
    const paneOf = (name?: string) => root.querySelector(`[data-pane="${name}"]`) as HTMLElement;
    this.#select = tabs(list, (name) => {
      this.#current = name;
      for (const each of names) paneOf(each).hidden = each !== name;
      const mounted = this.#mounted.has(name)
        ? undefined
        : loaders[name]?.().then(({ mount }) => mount(paneOf(name), playground));
      const failed = (error: unknown): undefined => {
        this.#mounted.delete(name);
        playground.say(words.notFetched(String(error)), 'bad');
      };
      if (mounted) this.#mounted.set(name, mounted.catch(failed));
      void this.refresh();
    });
  }

  /** Does nothing for a name that is not among its own. */
  async show(name: string): Promise<void> {
    if (!this.#list.querySelector(`[data-tab="${name}"]`)) return;
    if (name !== this.#current) this.#select(name);
    await this.refresh();
  }

  async refresh(): Promise<void> {
    (await this.#mounted.get(this.#current))?.();
  }
}
