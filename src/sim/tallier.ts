import { type Lane, laneOf, stamp, type Unstamped, weightOf } from './lanes.ts';
import { QueueContents } from './queue-contents.ts';
import type { EventOf } from './trace.ts';

/** How many tallies a lab's duration is cut into. */
const TALLIES = 600;

interface Counter extends Lane {
  count: number;
  /** Events are of so many shapes that each look at one is slow, so what holds for its whole lane is noted here. */
  isHop: boolean;
  movesEntry: boolean;
  keptWhole: boolean;
  /** Few events are ever read, so this one is stamped only when it goes into a tally. */
  last: Unstamped;
  lastAt: number;
  /** The counter that came after it the last time. Traffic repeats itself, so this saves most searches. */
  next: Counter | undefined;
}

const counts = (counter: Lane, { type, at, what, actor }: Lane): boolean =>
  counter.type === type && counter.at === at && counter.what === what && counter.actor === actor;

/** Counts a large run's traffic, and sums it up at even intervals. */
export class Tallier {
  readonly contents = new QueueContents();
  readonly #interval: number;
  readonly #effects: readonly string[];
  readonly #counters = new Map<Lane['type'], Map<string, Counter[]>>();
  /** Those that have counted something since the last tally. */
  #moved: Counter[] = [];
  #latest: Counter | undefined;
  #due = 0;
  #now = 0;

  /** `effects` are the kinds of service effect that are kept one by one. */
  constructor(duration: number, effects: readonly string[] = []) {
    this.#effects = effects;
    this.#interval = Math.ceil(duration / TALLIES);
  }

  /** Gives whether the event is to be kept as well: it is not traffic, or is the first in its lane, or is asked for. */
  count(event: Unstamped, actor: string | undefined): boolean {
    const lane = laneOf(event, actor);
    if (!lane) {
      this.contents.apply(event);
      return true;
    }
    const likely = this.#latest?.next;
    const known = likely && counts(likely, lane) ? likely : this.#search(lane);
    const counter = known ?? this.#open(lane, event);
    if (this.#latest && counter !== likely) this.#latest.next = counter;
    if (counter.movesEntry) this.contents.apply(event);
    if (counter.count === 0) this.#moved.push(counter);
    counter.count += counter.isHop ? weightOf(event) : 1;
    counter.last = event;
    counter.lastAt = this.#now;
    this.#latest = counter;
    return !known || counter.keptWhole;
  }

  /** Time has reached `now`. Gives the tally that fell due before it, if any did. */
  close(now: number): EventOf<'tally'> | undefined {
    this.#now = now;
    if (now <= this.#due) return undefined;
    const tally = this.peek(this.#due);
    for (const counter of this.#moved) counter.count = 0;
    this.#moved = [];
    this.#due = Math.ceil(now / this.#interval) * this.#interval;
    return tally;
  }

  /** The traffic since the last tally, if there has been any. */
  peek(t = this.#now): EventOf<'tally'> | undefined {
    if (this.#moved.length === 0) return undefined;
    const queues = new Set(this.#moved.flatMap(({ movesEntry, at }) => (movesEntry ? at : [])));
    return {
      type: 'tally',
      flows: this.#moved.map(({ last, lastAt, actor, count }) => ({ last: stamp(last, lastAt, actor), count })),
      levels: [...queues].map((queue) => [queue, this.contents.levelOf(queue)]),
      t,
    };
  }

  #search(lane: Lane): Counter | undefined {
    return this.#counters
      .get(lane.type)
      ?.get(lane.at)
      ?.find((counter) => counts(counter, lane));
  }

  #open(lane: Lane, last: Unstamped): Counter {
    const { type, at, what, actor } = lane;
    const [isHop, movesEntry, keptWhole] = [
      'messages' in last,
      'entry' in last,
      type === 'served' && this.#effects.includes(what),
    ];
    const counter: Counter = {
      type,
      at,
      what,
      actor,
      count: 0,
      isHop,
      movesEntry,
      keptWhole,
      last,
      lastAt: this.#now,
      next: undefined,
    };
    const places = this.#counters.get(type) ?? new Map<string, Counter[]>();
    this.#counters.set(type, places.set(at, [...(places.get(at) ?? []), counter]));
    return counter;
  }
}
