import type { Unstamped } from './lanes.ts';
import { Row } from './row.ts';

export interface Slot {
  message: number;
  entry: number;
  redelivered: boolean;
}

export interface Contents {
  /** The head comes first. */
  ready: Slot[];
  unacked: Slot[];
}

/** How much a queue holds. `first` lists a short row whole, and only the head of a long one. */
export interface Level {
  ready: number;
  unacked: number;
  first: Contents;
}

export const EMPTY: Level = { ready: 0, unacked: 0, first: { ready: [], unacked: [] } };

/** What each queue holds, replayed from the broker's events. The events say where a message goes; no rule is here. */
export class QueueContents {
  private readonly queues = new Map<string, { ready: Row; unacked: Row }>();

  /** Reading a stream takes nothing out of it. */
  private readonly streams = new Set<string>();

  of(queue: string): Contents {
    const { ready, unacked } = this.rowsOf(queue);
    return { ready: ready.all, unacked: unacked.all };
  }

  /** The number of each message that it holds, at far less cost than `of`. */
  *messagesIn(queue: string): Generator<number> {
    const { ready, unacked } = this.rowsOf(queue);
    yield* ready.messages();
    yield* unacked.messages();
  }

  levelOf(queue: string): Level {
    const { ready, unacked } = this.rowsOf(queue);
    return { ready: ready.length, unacked: unacked.length, first: { ready: ready.first, unacked: unacked.first } };
  }

  apply(event: Unstamped): void {
    switch (event.type) {
      case 'queue-declared':
        this.streams[event.kind === 'stream' ? 'add' : 'delete'](event.queue);
        break;
      case 'enqueued':
        this.rowsOf(event.queue).ready.insert(event, false, event.ahead);
        break;
      case 'requeued':
        this.take(event);
        this.rowsOf(event.queue).ready.insert(event, true, event.ahead);
        break;
      case 'delivered': {
        const { ready, unacked } = this.rowsOf(event.queue);
        if (!this.streams.has(event.queue)) ready.remove(event.entry);
        if (!event.noAck) unacked.insert(event, event.redelivered);
        break;
      }
      case 'acked':
      case 'released':
        this.rowsOf(event.queue).unacked.remove(event.entry);
        break;
      case 'discarded':
        this.take(event);
        break;
    }
  }

  private take({ queue, entry }: { queue: string; entry: number }): void {
    const { ready, unacked } = this.rowsOf(queue);
    // Overflow and expiry take the head, which saves a search of all that is unacked.
    const atHead = ready.head === entry && !this.streams.has(queue);
    if (atHead || !unacked.remove(entry)) ready.remove(entry);
  }

  private rowsOf(queue: string): { ready: Row; unacked: Row } {
    let rows = this.queues.get(queue);
    if (!rows) {
      rows = { ready: new Row(), unacked: new Row() };
      this.queues.set(queue, rows);
    }
    return rows;
  }
}
