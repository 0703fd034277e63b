import type { BrokerEvent, Content } from '../../broker/index.ts';
import type { Clock } from './clock.ts';
import { stamp, type Unstamped } from './lanes.ts';
import { type Large, type Limit, type Limits, limitsOf } from './limits.ts';
import { describeMessage } from './message-info.ts';
import type { QueueContents } from './queue-contents.ts';
import { Tallier } from './tallier.ts';
import type { Hop, MessageInfo, Place, Trace, TraceEvent } from './trace.ts';

/** A poller asks until the deadline. This many polls in a row show the habit; the rest are idle time. */
const POLLS_SHOWN = 4;
/** A message that is requeued for ever would fill a large run's trace by itself. */
const LONGEST_STORY = 5_000;

/** Writes the trace, and stops the run when it passes a limit. */
export class Recorder {
  readonly events: TraceEvent[] = [];
  readonly messages: MessageInfo[] = [];
  readonly owners = new Map<number, string>();
  readonly limits: Limits;
  readonly large: Large | undefined;
  published = 0;
  stopped: Trace['stopped'];
  readonly #clock: Clock;
  readonly #tallier: Tallier | undefined;
  readonly #follows: number | undefined;
  #storyLength = 0;
  #hops = 0;
  #idlePolls = 0;

  constructor(clock: Clock, { large, duration }: { large?: Large | undefined; duration: number }, follows?: number) {
    this.#clock = clock;
    this.large = large;
    this.limits = limitsOf(large);
    this.#tallier = large && new Tallier(duration, large.effects);
    this.#follows = follows;
  }

  /** What has been written so far. Asking changes nothing. */
  get written(): Pick<Trace, 'events' | 'messages' | 'large' | 'stopped'> {
    const { events, messages, published, stopped } = this;
    const tally = this.#tallier?.peek();
    const follows = this.#follows;
    const large = this.large && { published, effects: this.large.effects ?? [], ...(follows && { follows }) };
    return {
      events: tally ? [...events, tally] : events,
      messages,
      ...(large && { large }),
      ...(stopped && { stopped }),
    };
  }

  /** What a large run's queues hold now. */
  get contents(): QueueContents | undefined {
    return this.#tallier?.contents;
  }

  stop(limit: Limit, place?: Place): void {
    this.stopped ??= { limit, ...(this.large && { most: this.limits[limit] }), ...(place && { place }) };
  }

  /** `actor` holds the connection that a broker's event is about. */
  record(event: Unstamped, actor?: string): void {
    if (this.stopped) return;
    if (this.#tallier) this.#sift(event, actor, this.#tallier);
    else this.#keep(event, actor);
  }

  observe(event: BrokerEvent): void {
    // On events of so many shapes, reading a field is several times quicker than asking with `in`.
    const { connection } = event as { connection?: number };
    this.record(event, connection === undefined ? undefined : this.owners.get(connection));
  }

  /** Gives the message its number. */
  addMessage(exchange: string, key: string, content: Content): number {
    if (this.published === this.limits.messages) this.stop('messages');
    if (this.stopped) return 0;
    const number = ++this.published;
    if (!this.large || number === this.#follows) this.messages[number - 1] = describeMessage(exchange, key, content);
    return number;
  }

  /** Records that something set out, and returns the function that records how it ended. */
  depart({ actor, cargo, messages }: Omit<Hop, 'hop'>): (end: 'arrived' | 'lost') => void {
    if (cargo.kind === 'get') this.#idlePolls++;
    else if (cargo.kind !== 'empty') this.#idlePolls = 0;
    if (this.#idlePolls > POLLS_SHOWN) return () => {};
    const hop = this.#hops++;
    this.record({ type: 'sent', hop, actor, cargo, messages });
    return (type) => this.record({ type, hop, actor, cargo, messages });
  }

  /** The story is not held against the limit, so following a message never changes how a run ends. */
  #keep(event: Unstamped, actor: string | undefined): void {
    if (this.events.length - this.#storyLength < this.limits.events)
      this.events.push(stamp(event, this.#clock.now, actor));
    else this.stop('events');
  }

  #sift(event: Unstamped, actor: string | undefined, tallier: Tallier): void {
    const tally = tallier.close(this.#clock.now);
    if (tally) this.events.push(tally);
    if (tallier.count(event, actor)) this.#keep(event, actor);
    else if (this.#follows !== undefined && this.#storyLength < roomFor(event) && concerns(event, this.#follows)) {
      this.#storyLength++;
      this.events.push(stamp(event, this.#clock.now, actor));
    }
  }
}

/** Such a story still has its ending, unless the message goes round a cycle of dead-lettering too. */
const roomFor = ({ type }: Unstamped): number =>
  type === 'acked' || type === 'discarded' || type === 'enqueued' ? 2 * LONGEST_STORY : LONGEST_STORY;

function concerns(event: Unstamped, followed: number): boolean {
  const { message, messages } = event as { message?: number; messages?: number[] };
  return message === followed || messages?.includes(followed) === true;
}
