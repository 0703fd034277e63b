const FIRST_CAPACITY = 8;

/** A ring buffer. Unlike an array's `shift`, taking from the front costs the same at any length. */
export class Deque<T> {
  length = 0;
  #items: (T | undefined)[] = new Array(FIRST_CAPACITY);
  #head = 0;

  at(index: number): T | undefined {
    return index < this.length ? this.#items[this.#slot(index)] : undefined;
  }

  first(most: number): T[] {
    return Array.from({ length: Math.min(most, this.length) }, (_, index) => this.at(index) as T);
  }

  push(item: T): void {
    if (this.length === this.#items.length) this.#resize(this.length * 2);
    this.#items[this.#slot(this.length++)] = item;
  }

  shift(): T | undefined {
    if (this.length === 0) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head] = undefined;
    this.#head = this.#slot(1);
    this.length--;
    if (this.#items.length > 4096 && this.length * 8 < this.#items.length) this.#resize(this.#items.length / 4);
    return item;
  }

  /** Moves whichever side of `index` is shorter. */
  insert(index: number, item: T): void {
    if (this.length === this.#items.length) this.#resize(this.length * 2);
    const items = this.#items;
    if (index * 2 < this.length) {
      this.#head = this.#slot(-1);
      for (let i = 0; i < index; i++) items[this.#slot(i)] = items[this.#slot(i + 1)];
    } else {
      for (let i = this.length; i > index; i--) items[this.#slot(i)] = items[this.#slot(i - 1)];
    }
    items[this.#slot(index)] = item;
    this.length++;
  }

  /** Empties it and gives what it held. */
  takeAll(): T[] {
    const all: T[] = [];
    while (this.length > 0) all.push(this.shift() as T);
    return all;
  }

  #slot(index: number): number {
    return (this.#head + index) & (this.#items.length - 1);
  }

  #resize(capacity: number): void {
    const items: (T | undefined)[] = new Array(capacity);
    for (let i = 0; i < this.length; i++) items[i] = this.at(i);
    this.#items = items;
    this.#head = 0;
  }
}
