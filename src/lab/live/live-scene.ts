import type { Level } from '../../sim/queue-contents.ts';
import type { TraceEvent } from '../../sim/trace.ts';
import { Scene } from '../../stage/scene.ts';
import type { LiveTrace } from './archive.ts';

type Counts = Pick<Level, 'ready' | 'unacked'>;

/** A recording may begin with a backlog of which it knows only the size. Those messages are counted off as they move. */
export class LiveScene extends Scene {
  readonly #unlisted: Map<string, Counts>;

  constructor(trace: LiveTrace) {
    super(trace);
    this.#unlisted = new Map(trace.large ? [] : trace.unlisted.map((each) => [each.queue, { ...each }]));
  }

  override levelOf(queue: string): Level {
    const [level, more] = [super.levelOf(queue), this.#unlisted.get(queue)];
    return more ? { ...level, ready: level.ready + more.ready, unacked: level.unacked + more.unacked } : level;
  }

  override playTo(count: number): void {
    super.playTo(Math.min(count, this.#unlisted.size > 0 ? this.trace.setup : count));
    while (this.played < count) {
      const event = this.trace.events[this.played] as TraceEvent;
      const queue = 'entry' in event ? event.queue : undefined;
      const more = queue === undefined ? undefined : this.#unlisted.get(queue);
      const before = more && super.levelOf(queue as string);
      super.playTo(this.played + 1);
      const row = before && this.#rowMissedBy(event, before, super.levelOf(queue as string), more);
      if (more && row) more[row]--;
    }
  }

  /** The row that an event took a message from, if that message was not among those listed. */
  #rowMissedBy(event: TraceEvent, before: Counts, after: Counts, more: Counts): keyof Counts | false {
    switch (event.type) {
      case 'delivered':
        return this.queues.get(event.queue)?.kind !== 'stream' && before.ready === after.ready && 'ready';
      case 'acked':
      case 'released':
      case 'requeued':
        return before.unacked === after.unacked && 'unacked';
      case 'discarded': {
        if (before.ready + before.unacked > after.ready + after.unacked) return false;
        const held = event.cause === 'rejected' || event.cause === 'delivery_limit';
        return more.unacked > 0 && (held || more.ready === 0) ? 'unacked' : 'ready';
      }
      default:
        return false;
    }
  }
}
