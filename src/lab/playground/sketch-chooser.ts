import { exampleSketch } from '../../playground/example.ts';
import { isLink } from '../../playground/link.ts';
import type { Sketch } from '../../playground/sketch.ts';
import { playground as words } from '../words/playground.ts';
import type { Reader } from './dialogs.ts';
import { Library, Work } from './library.ts';
import type { SketchRunner } from './sketch-runner.ts';

export interface Audience {
  /** Another sketch is on show. */
  switched(): void;
  renamed(): void;
  say(text: string, tone?: 'good' | 'bad'): void;
  /** How saving stands, or nothing if all is well. */
  storage(trouble: string | undefined): void;
}

/** Decides which sketch is on show: a link's, the one that this tab had, the latest, or the example. */
export class SketchChooser implements Reader {
  readonly library: Library;
  readonly #runner: SketchRunner;
  readonly #audience: Audience;
  #work = new Work(exampleSketch(words.exampleName));

  constructor(runner: SketchRunner, audience: Audience) {
    this.#runner = runner;
    this.#audience = audience;
    this.library = new Library({
      saved: (work) => {
        audience.storage(undefined);
        if (work === this.#work) this.#remember();
      },
      forked: (work) => {
        audience.renamed();
        audience.say(words.forked(work.sketch.name));
      },
      failed: (full) => audience.storage(full ? words.storageFull : words.storageOff),
    });
    addEventListener('hashchange', () => void this.#followLink());
    addEventListener('beforeunload', (event) => this.library.unsaved && event.preventDefault());
  }

  current(): Work {
    return this.#work;
  }

  async start(): Promise<void> {
    if (!(await this.#followLink())) await this.#resume();
  }

  async open(sketch: Sketch): Promise<void> {
    this.#show(await this.library.create(sketch));
    this.library.save(this.#work);
  }

  async reopen(id: string): Promise<void> {
    const work = await this.#attempt(() => this.library.open(id), words.unreadable);
    if (!work) return;
    this.#show(work);
    this.#remember();
  }

  async discard(id: string): Promise<void> {
    await this.library.discard(id);
    if (id === this.#work.id) await this.#resume();
  }

  async #resume(): Promise<void> {
    const kept = await this.library.list();
    const { id } = kept.find((each) => each.id === history.state?.sketch) ?? kept[0] ?? {};
    const work = id && (await this.#attempt(() => this.library.open(id), words.unreadable));
    this.#show(work || (await this.library.create(exampleSketch(words.exampleName))));
  }

  /** The address keeps the link until its sketch is edited, and so saved. */
  async #followLink(): Promise<boolean> {
    const { hash } = location;
    if (!isLink(hash)) return false;
    this.#audience.say('');
    const sketch = await this.#attempt(async () => (await import('./arrival.ts')).sketchOfLink(hash, this.#runner));
    if (sketch) this.#show(await this.library.create(sketch));
    else history.replaceState(history.state, '', location.pathname);
    return sketch !== undefined;
  }

  #show(work: Work): void {
    this.#work = work;
    this.#audience.switched();
  }

  /** So that a reload comes back to this sketch, whatever other tabs have saved. */
  #remember(): void {
    const sketch = this.#work.id;
    if (history.state?.sketch !== sketch || isLink(location.hash))
      history.replaceState({ sketch }, '', location.pathname);
  }

  async #attempt<Result>(action: () => Promise<Result>, excuse?: string): Promise<Result | undefined> {
    try {
      return await action();
    } catch (error) {
      this.#audience.say(excuse ?? (await import('./arrival.ts')).complaintOf(error), 'bad');
      return undefined;
    }
  }
}
