import type { Content, Method } from '../../broker/index.ts';
import type { Hop } from '../sim/trace.ts';
import type { Client } from './client.ts';

type Load = Pick<Hop, 'cargo' | 'messages'>;

/** A poller asks for ever. This many empty answers in a row show the habit. */
const POLLS_SHOWN = 2;
/** Publishes wait only while an alarm holds them back, and those on a channel in error are never handled. */
const MOST_WAITING = 1_000;

/** Says which messages a frame is about. It may start in the middle of a connection, so it asks the broker's channel. */
export class Ledger {
  readonly #client: Client;
  readonly #waiting: { channel: number; content: Content }[] = [];
  readonly #unconfirmed = new Map<number, { tag: number; message: number; exchange: string }[]>();
  #polled = '';
  #idlePolls = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  received(channel: number, method: Method, content?: Content): Load | undefined {
    switch (method.name) {
      case 'basic.publish':
        if (content && this.#waiting.push({ channel, content }) > MOST_WAITING) this.#waiting.shift();
        return undefined;
      case 'basic.ack':
      case 'basic.nack':
      case 'basic.reject': {
        const settled = this.#settledBy(channel, method.deliveryTag, 'multiple' in method && method.multiple);
        const kind = method.name === 'basic.ack' ? 'ack' : 'nack';
        const named = method.name === 'basic.reject' && { reject: true as const };
        return settled[0] && { cargo: { kind, queue: settled[0].queue, ...named }, messages: settled.map(messageOf) };
      }
      case 'basic.get':
        this.#polled = method.queue || (this.#client.connection.channels.get(channel)?.lastQueue ?? '');
        return this.#poll('get');
      default:
        return undefined;
    }
  }

  /** The broker has numbered a publish. Gives what it carried. */
  published(message: number, exchange: string): Content | undefined {
    const index = this.#waiting.findIndex(({ content }) => content.id === message);
    const publish = this.#waiting.splice(0, index + 1).at(-1);
    const confirms = publish && this.#client.connection.channels.get(publish.channel)?.publisher.confirms;
    if (confirms) {
      const unconfirmed = this.#unconfirmed.get(publish.channel) ?? [];
      unconfirmed.push({ tag: confirms.published + 1, message, exchange });
      this.#unconfirmed.set(publish.channel, unconfirmed);
    }
    return publish?.content;
  }

  sent(channel: number, method: Method, content?: Content): Load | undefined {
    switch (method.name) {
      case 'basic.ack':
      case 'basic.nack': {
        // A lone node answers publishes in the order in which they came.
        const unconfirmed = this.#unconfirmed.get(channel) ?? [];
        const answered = unconfirmed.splice(0, unconfirmed.findLastIndex(({ tag }) => tag <= method.deliveryTag) + 1);
        const kind = method.name === 'basic.ack' ? 'confirm' : 'refusal';
        return answered[0] && { cargo: { kind, exchange: answered[0].exchange }, messages: answered.map(messageOf) };
      }
      case 'basic.return':
        return content && { cargo: { kind: 'return', exchange: method.exchange }, messages: [content.id] };
      case 'basic.get-ok':
        this.#idlePolls = 0;
        return undefined;
      case 'basic.get-empty': {
        const load = this.#poll('empty');
        this.#idlePolls++;
        return load;
      }
      default:
        return undefined;
    }
  }

  closed(channel: number): void {
    this.#unconfirmed.delete(channel);
  }

  #poll(kind: 'get' | 'empty'): Load | undefined {
    return this.#idlePolls < POLLS_SHOWN ? { cargo: { kind, queue: this.#polled }, messages: [] } : undefined;
  }

  #settledBy(channel: number, last: number, multiple: boolean): { message: number; queue: string }[] {
    const oldest = this.#client.connection.channels.get(channel)?.receiver.unacked.oldest;
    // Most acks are for the oldest delivery, which spares a walk through all the others.
    if (oldest?.tag === last) return [{ message: oldest.entry.message.content.id, queue: oldest.queue.name }];
    return this.#client.unsettled(channel).filter(({ tag }) => (multiple ? last === 0 || tag <= last : tag === last));
  }
}

const messageOf = ({ message }: { message: number }): number => message;
