import type { Sketch } from './sketch.ts';
import { type Thing, twinOf } from './things.ts';

const MOST_STEPS = 200;

interface Step {
  sketch: Sketch;
  selected: Thing | undefined;
}

/** A sketch and what is selected in it, with the way back and forward. Steps share all that they did not change. */
export class Undoable implements Step {
  sketch: Sketch;
  selected: Thing | undefined;
  readonly #past: Step[] = [];
  #future: Step[] = [];
  #streak: string | undefined;

  constructor(sketch: Sketch) {
    this.sketch = sketch;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Edits in a row with one `streak`, such as the keystrokes in a file, are one step. */
  edit(next: Sketch, selected = this.selected, streak?: string): void {
    if (streak === undefined || streak !== this.#streak)
      this.#past.push({ sketch: this.sketch, selected: this.selected });
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    this.#future = [];
    this.#streak = streak;
    this.sketch = next;
    this.selected = selected && twinOf(next, selected);
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    to.push({ sketch: this.sketch, selected: this.selected });
    // Its name, and whether its code has been read, are not edits.
    const { name, unread = false } = this.sketch;
    this.sketch = { ...step.sketch, name, unread };
    this.selected = step.selected;
    this.#streak = undefined;
  }
}
