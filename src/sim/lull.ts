import type { BrokerEvent } from '../../broker/index.ts';
import type { Clock } from './clock.ts';

/** Tells when a run has nothing left to do, so that a check need not sit through ten minutes of heartbeats. */
export class Lull {
  /** Each says whether routine timers may yet bring something to a head: a silently cut link, or a cluster at work. */
  readonly unsettled: (() => boolean)[] = [];
  /** Polls in a row that found nothing. */
  polls = 0;
  readonly #clock: Clock;
  /** A queued message may yet expire or time out. */
  #queued = 0;
  /** A stream's entry may be acked many times, so those are told apart. */
  readonly #unread = new Set<number>();
  readonly #streams = new Set<string>();
  #lastWork = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  observe(event: BrokerEvent): void {
    switch (event.type) {
      case 'queue-declared':
        this.#streams[event.kind === 'stream' ? 'add' : 'delete'](event.queue);
        return;
      case 'enqueued':
        this.#count(event.queue, event.entry, 1);
        break;
      case 'delivered':
        if (event.noAck) this.#count(event.queue, event.entry, -1);
        break;
      case 'acked':
      case 'discarded':
        this.#count(event.queue, event.entry, -1);
        break;
    }
    if ((event as { message?: number }).message !== undefined) this.note(false);
  }

  note(idlePoll: boolean): void {
    this.polls = idlePoll ? this.polls + 1 : 0;
    if (!idlePoll) this.#lastWork = this.#clock.tasksSet;
  }

  /** Only heartbeats are left. */
  get over(): boolean {
    return this.#empty && !this.#clock.hasWorkSetBefore(Number.POSITIVE_INFINITY);
  }

  /** Only heartbeats are left, and what the polling itself has set going. */
  get onlyPolling(): boolean {
    return this.#empty && !this.#clock.hasWorkSetBefore(this.#lastWork);
  }

  #count(queue: string, entry: number, change: 1 | -1): void {
    if (this.#streams.has(queue)) this.#unread[change > 0 ? 'add' : 'delete'](entry);
    else this.#queued += change;
  }

  get #empty(): boolean {
    return this.#queued + this.#unread.size === 0 && !this.unsettled.some((still) => still());
  }
}
