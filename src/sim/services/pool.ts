interface Member {
  readonly alive: boolean;
}

/** The calls that compete for one capacity. Those beyond it wait their turn. */
export class Pool {
  readonly #capacity: number | undefined;
  readonly #waiting: [Member, () => void][] = [];
  /** How much of the load is each caller's. */
  readonly #shares = new Map<Member, number>();
  load = 0;

  constructor(capacity: number | undefined) {
    this.#capacity = capacity;
  }

  get loadOfTheLiving(): number {
    return [...this.#shares].reduce((sum, [{ alive }, share]) => sum + (alive ? share : 0), 0);
  }

  admit(caller: Member, serve: () => void): void {
    if (this.load === this.#capacity) this.#waiting.push([caller, serve]);
    else {
      this.#count(caller, 1);
      serve();
    }
  }

  release(caller: Member): void {
    this.#count(caller, -1);
    const next = this.#waiting.shift();
    if (next) this.admit(...next);
  }

  #count(caller: Member, change: 1 | -1): void {
    this.load += change;
    const share = (this.#shares.get(caller) ?? 0) + change;
    if (share > 0) this.#shares.set(caller, share);
    else this.#shares.delete(caller);
  }
}
