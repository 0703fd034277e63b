import { Deque } from '../deque.ts';
import { firstIndex } from '../lists.ts';
import type { Table } from '../wire/table.ts';
import type { Delivery, Entry } from './consumer.ts';
import type { Store } from './work-queue.ts';

interface Level {
  /** Whatever has been delivered was ahead of all that has not, so returns need sorting only among themselves. */
  returned: Deque<Entry>;
  fresh: Deque<Entry>;
}

/** The highest priority first; within one, the order of arrival, to which a requeued entry goes back. */
export class ClassicStore implements Store {
  length = 0;
  bytes = 0;
  readonly #maxPriority: number;
  readonly #levels: (Level | undefined)[] = [];
  /** No level above this holds anything. */
  #top = 0;

  constructor(args: Table) {
    const asked = args.get('x-max-priority');
    // To RabbitMQ a maximum of 0 is a maximum of 1.
    this.#maxPriority = asked ? Math.max(1, Number(asked.value)) : 0;
  }

  /** The order in which entries that are rejected together are dead-lettered. */
  byPriority(deliveries: Delivery[]): Entry[] {
    return deliveries.map(({ entry }) => entry).sort((a, b) => this.#priorityOf(b) - this.#priorityOf(a));
  }

  peek(): Entry | undefined {
    return this.#front()?.at(0);
  }

  first(most: number): Entry[] {
    const rows = this.#levels.toReversed().flatMap((level) => (level ? [level.returned, level.fresh] : []));
    return rows.flatMap((row) => row.first(most)).slice(0, most);
  }

  shift(): Entry | undefined {
    const entry = this.#front()?.shift();
    if (!entry) return undefined;
    this.length--;
    this.bytes -= entry.message.content.size;
    return entry;
  }

  push(entry: Entry): number {
    const priority = this.#priorityOf(entry);
    const { returned, fresh } = this.#admit(entry, priority);
    fresh.push(entry);
    return this.#countAbove(priority) + returned.length + fresh.length - 1;
  }

  putBack(entry: Entry): number {
    const priority = this.#priorityOf(entry);
    const { returned } = this.#admit(entry, priority);
    const index = firstIndex(0, returned.length, (i) => (returned.at(i) as Entry).id > entry.id);
    returned.insert(index, entry);
    return this.#countAbove(priority) + index;
  }

  #priorityOf({ message }: Entry): number {
    return this.#maxPriority && Math.min(this.#maxPriority, message.content.properties.priority ?? 0);
  }

  #admit(entry: Entry, priority: number): Level {
    this.length++;
    this.bytes += entry.message.content.size;
    this.#top = Math.max(this.#top, priority);
    this.#levels[priority] ??= { returned: new Deque(), fresh: new Deque() };
    return this.#levels[priority];
  }

  #front(): Deque<Entry> | undefined {
    for (; this.length > 0; this.#top--) {
      const level = this.#levels[this.#top];
      if (level?.returned.length) return level.returned;
      if (level?.fresh.length) return level.fresh;
    }
    return undefined;
  }

  #countAbove(priority: number): number {
    let count = 0;
    for (let above = priority + 1; above <= this.#top; above++) {
      const level = this.#levels[above];
      if (level) count += level.returned.length + level.fresh.length;
    }
    return count;
  }
}
