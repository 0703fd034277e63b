import type { Channel } from './channel.ts';
import type { Connection } from './connection.ts';

/** Answers a channel's publishes. On a lone node, those that arrived together share one ack, if the peer can tell. */
export class Confirms {
  unconfirmed = 0;
  readonly #connection: Connection;
  readonly #channel: Channel;
  #published = 0;
  #answered = 0;

  constructor(channel: Channel) {
    this.#connection = channel.connection;
    this.#channel = channel;
  }

  /** The number that the last publish is confirmed by. */
  get published(): number {
    return this.#published;
  }

  add(taken: boolean): void {
    if (taken) {
      if (this.#published++ === this.#answered) this.#connection.afterBatch(this.flush);
      return;
    }
    this.flush();
    this.defer()(false);
  }

  /** Gives the way to answer one publish by itself, whenever its queues have. A later one may be answered first. */
  defer(): (taken: boolean) => void {
    const deliveryTag = ++this.#published;
    this.#answered = deliveryTag;
    this.unconfirmed++;
    return (taken) => {
      const channel = this.#channel;
      this.unconfirmed--;
      if (!channel.open) return;
      if (taken) channel.counts.own.confirm++;
      this.#connection.send(
        channel.number,
        taken
          ? { name: 'basic.ack', deliveryTag, multiple: false }
          : { name: 'basic.nack', deliveryTag, multiple: false, requeue: true },
      );
    };
  }

  readonly flush = (): void => {
    const count = this.#published - this.#answered;
    if (count === 0) return;
    this.#answered = this.#published;
    this.#channel.counts.own.confirm += count;
    this.#connection.send(this.#channel.number, {
      name: 'basic.ack',
      deliveryTag: this.#published,
      multiple: count > 1,
    });
  };
}
