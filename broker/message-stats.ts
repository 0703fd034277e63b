import type { QueueKind } from './events.ts';

/** Running totals of what channels have done, under the names that the management plugin gives them. */
export class MessageStats {
  publish = 0;
  /** The copies that queues were given. */
  publish_out = 0;
  confirm = 0;
  return_unroutable = 0;
  drop_unroutable = 0;
  deliver = 0;
  deliver_no_ack = 0;
  get = 0;
  get_no_ack = 0;
  get_empty = 0;
  redeliver = 0;
  ack = 0;
}

/** One channel's counts: those that concern a queue by its type, and the rest under `own`. */
type ChannelCounts = Record<QueueKind | 'own', MessageStats>;

export function createCounts(): ChannelCounts {
  return {
    own: new MessageStats(),
    classic: new MessageStats(),
    quorum: new MessageStats(),
    stream: new MessageStats(),
  };
}

export function sumOf(all: Iterable<MessageStats>): MessageStats {
  const sum = new MessageStats();
  // Spelt out, since a loop over the names is many times slower, and this runs for each channel in each snapshot.
  for (const stats of all) {
    sum.publish += stats.publish;
    sum.publish_out += stats.publish_out;
    sum.confirm += stats.confirm;
    sum.return_unroutable += stats.return_unroutable;
    sum.drop_unroutable += stats.drop_unroutable;
    sum.deliver += stats.deliver;
    sum.deliver_no_ack += stats.deliver_no_ack;
    sum.get += stats.get;
    sum.get_no_ack += stats.get_no_ack;
    sum.get_empty += stats.get_empty;
    sum.redeliver += stats.redeliver;
    sum.ack += stats.ack;
  }
  return sum;
}

/** The counts of many channels. They are added up only when read, so that a message is counted in few places. */
export class Tally {
  readonly open = new Set<ChannelCounts>();
  #closed: ChannelCounts[] = [];

  close(counts: ChannelCounts): void {
    this.open.delete(counts);
    // Adding up is slow enough to be worth putting off.
    if (this.#closed.push(counts) > 100) this.#closed = [merge(this.#closed)];
  }

  read(): ChannelCounts {
    return merge([...this.#closed, ...this.open]);
  }
}

function merge(all: ChannelCounts[]): ChannelCounts {
  const sum = (part: keyof ChannelCounts): MessageStats => sumOf(all.map((counts) => counts[part]));
  return { own: sum('own'), classic: sum('classic'), quorum: sum('quorum'), stream: sum('stream') };
}

/** What one node has counted, which outlives its connections and queues. */
export class NodeTotals {
  connectionsOpened = 0;
  channelsOpened = 0;
  readonly tally = new Tally();

  /** As plain data, which later counting leaves alone. */
  copy(): {
    connectionsOpened: number;
    channelsOpened: number;
    messages: MessageStats;
    byQueueType: Record<QueueKind, MessageStats>;
  } {
    const { connectionsOpened, channelsOpened } = this;
    const { own, classic, quorum, stream } = this.tally.read();
    const byQueueType = { classic: { ...classic }, quorum: { ...quorum }, stream: { ...stream } };
    return { connectionsOpened, channelsOpened, messages: { ...sumOf([own, classic, quorum, stream]) }, byQueueType };
  }
}
