import type { Connection } from '../../broker/index.ts';
import type { Side } from './feed.ts';

/** What a client is drawn as. */
export interface Actor {
  name: string;
  side: Side;
  /** Who may take the name over once it is free. */
  role: string;
  /** Whether its connection is to be cut before its next ack. */
  armed: boolean;
}

const MOST_FREE = 100;

/** Names clients. A program that is run again gets its old name back, so that it stays one thing on the stage. */
export class Names {
  readonly #taken = new Set<string>();
  readonly #free: Actor[] = [];
  #serial = 0;

  /** `place` is the exchange or queue that it first uses. */
  take({ clientProperties, vhost }: Connection, side: Side, place: string): Actor {
    const text = (key: string): string | undefined => {
      const value = clientProperties.get(key)?.value;
      return typeof value === 'string' && value.trim() ? value.trim().slice(0, 60) : undefined;
    };
    const given = text('connection_name');
    // The official clients all call themselves RabbitMQ, and only their platforms tell them apart.
    const words = [text('product'), text('platform')].map((each) => each?.split(/\s/)[0]);
    const label = given ?? words.find((word) => word && !/^(RabbitMQ|AMQP)$/.test(word)) ?? 'client';
    const role = JSON.stringify([label, vhost?.name, side, place]);
    const index = this.#free.findLastIndex((actor) => actor.role === role);
    if (index >= 0) return this.#free.splice(index, 1)[0] as Actor;

    let name = given ?? `${label} ${++this.#serial}`;
    while (this.#taken.has(name)) name = `${label} ${++this.#serial}`;
    this.#taken.add(name);
    return { name, side, role, armed: false };
  }

  release(actor: Actor): void {
    if (this.#free.push(actor) > MOST_FREE) this.#taken.delete((this.#free.shift() as Actor).name);
  }
}
