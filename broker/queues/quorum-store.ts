import { Deque } from '../deque.ts';
import type { Entry } from './consumer.ts';
import type { Store } from './work-queue.ts';

const HIGHEST_NORMAL_PRIORITY = 4;
const ROUND = 3;

/** Returned entries first, as they came back. Then high priority, except that every third turn goes to the oldest. */
export class QuorumStore implements Store {
  bytes = 0;
  readonly #returned = new Deque<Entry>();
  readonly #high = new Deque<Entry>();
  readonly #normal = new Deque<Entry>();
  readonly #rearrivals = new WeakMap<Entry, number>();
  #turn = 0;

  get length(): number {
    return this.#returned.length + this.#high.length + this.#normal.length;
  }

  peek(): Entry | undefined {
    return this.#front().at(0);
  }

  /** The turns that the normal priority takes among the high are left out of account. */
  first(most: number): Entry[] {
    return [this.#returned, this.#high, this.#normal].flatMap((row) => row.first(most)).slice(0, most);
  }

  shift(): Entry | undefined {
    const front = this.#front();
    const entry = front.shift();
    if (!entry) return undefined;
    if (front !== this.#returned) this.#turn = (this.#turn + 1) % ROUND;
    this.bytes -= entry.message.content.size;
    return entry;
  }

  push(entry: Entry): number {
    const { properties, size } = entry.message.content;
    this.bytes += size;
    if ((properties.priority ?? 0) <= HIGHEST_NORMAL_PRIORITY) {
      this.#normal.push(entry);
      return this.length - 1;
    }
    // Its share of the normal ones is an estimate, since an older high one also takes their turn.
    const normalTurns = Math.floor((this.#high.length + this.#turn) / (ROUND - 1));
    this.#high.push(entry);
    return this.#returned.length + this.#high.length - 1 + Math.min(this.#normal.length, normalTurns);
  }

  putBack(entry: Entry): number {
    this.bytes += entry.message.content.size;
    this.#returned.push(entry);
    return this.#returned.length - 1;
  }

  /** To the back of the normal priority, as if it had just arrived. */
  putLast(entry: Entry, arrival: number): number {
    this.#rearrivals.set(entry, arrival);
    this.bytes += entry.message.content.size;
    this.#normal.push(entry);
    return this.length - 1;
  }

  startRound(): void {
    this.#turn = 0;
  }

  #front(): Deque<Entry> {
    if (this.#returned.length > 0) return this.#returned;
    const [high, normal] = [this.#high.at(0), this.#normal.at(0)];
    if (!high || !normal) return high ? this.#high : this.#normal;
    const normalsTurn = this.#turn === ROUND - 1 && (this.#rearrivals.get(normal) ?? normal.id) < high.id;
    return normalsTurn ? this.#normal : this.#high;
  }
}
