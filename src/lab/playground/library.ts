import { LinkError } from '../../playground/link.ts';
import type { Sketch } from '../../playground/sketch.ts';
import { freeName } from '../../playground/things.ts';
import { Undoable } from '../../playground/undo.ts';
import * as shelf from './shelf.ts';

/** A sketch that this tab has open. */
export class Work extends Undoable {
  id = shelf.newId();
  stored: shelf.Stored | undefined;
  /** False until it is edited, for an example or a link, which can be had again. */
  kept = false;
}

export interface LibraryEvents {
  saved(work: Work): void;
  /** Another tab had changed it, so this tab's goes on as a sketch of its own. */
  forked(work: Work): void;
  failed(full: boolean): void;
}

/** The reader's sketches. Those opened in this tab stay in memory, so all goes on working when storage does not. */
export class Library {
  readonly #open = new Set<Work>();
  readonly #events: LibraryEvents;
  #saving: Promise<void> = Promise.resolve();

  constructor(events: LibraryEvents) {
    this.#events = events;
  }

  get unsaved(): boolean {
    return [...this.#open].some(({ kept, sketch, stored }) => kept && sketch !== stored?.sketch);
  }

  /** The latest first. */
  async list(): Promise<{ id: string; name: string; savedAt?: number }[]> {
    await this.#saving;
    const labels = (await this.#attempt(shelf.labels)) ?? [];
    const unsaved = [...this.#open].filter(({ id, kept }) => kept && !labels.some((label) => label.id === id));
    return [...unsaved.map(({ id, sketch }) => ({ id, name: sketch.name })), ...labels];
  }

  async create(sketch: Sketch): Promise<Work> {
    const taken = (await this.list()).map(({ name }) => name);
    const work = new Work({ ...sketch, name: freeName(sketch.name, taken, ' ') });
    this.#open.add(work);
    return work;
  }

  /** With its undo, unless another tab has changed it since. */
  async open(id: string): Promise<Work | undefined> {
    await this.#saving;
    const known = [...this.#open].find((work) => work.id === id);
    if (known && known.sketch !== known.stored?.sketch) return known;
    const stored = await this.#attempt(() => shelf.load(id));
    if (!stored || stored.revision === known?.stored?.revision) return known;
    const work = Object.assign(new Work(stored.sketch), { id, stored, kept: true });
    if (known) this.#open.delete(known);
    this.#open.add(work);
    return work;
  }

  /** Saves go one at a time, and each writes the sketch as it is by its turn. */
  save(work: Work): void {
    work.kept = true;
    this.#saving = this.#saving.then(() => this.#attempt(() => this.#write(work)));
  }

  async discard(id: string): Promise<void> {
    await this.#saving;
    for (const work of this.#open) if (work.id === id) this.#open.delete(work);
    await this.#attempt(() => shelf.discard(id));
  }

  async #write(work: Work): Promise<void> {
    if (work.sketch === work.stored?.sketch) return;
    work.stored = await shelf.save(work.id, work.sketch, work.stored);
    if (work.stored) return this.#events.saved(work);
    work.id = shelf.newId();
    const taken = (await shelf.labels()).map(({ name }) => name);
    work.sketch = { ...work.sketch, name: freeName(work.sketch.name, taken, ' ') };
    this.#events.forked(work);
    await this.#write(work);
  }

  async #attempt<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await action();
    } catch (error) {
      if (error instanceof LinkError) throw error;
      this.#events.failed((error as Error | null)?.name === 'QuotaExceededError');
      return undefined;
    }
  }
}
