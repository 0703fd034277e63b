import { extraRoutingKeys } from '../connections/intake.ts';
import { route } from '../exchanges/route.ts';
import type { Settings } from '../queues/settings.ts';
import type { Vhost } from '../vhost.ts';
import { createContent } from '../wire/content.ts';
import { type PlainTable, tableFrom } from '../wire/table.ts';

export interface Envelope {
  exchange: string;
  key: string;
  headers?: PlainTable | undefined;
}

const NO_BODY = new Uint8Array();

/** Questions about one vhost, which change nothing. Asking after what is not there throws NOT_FOUND. */
export class Inspection {
  readonly #vhost: Vhost;

  constructor(vhost: Vhost) {
    this.#vhost = vhost;
  }

  /** The queues that a message would reach. An observer hears of its routing. */
  route({ exchange, key, headers }: Envelope): string[] {
    const properties = { headers: tableFrom(headers) };
    const content = createContent(properties, NO_BODY);
    const message = { content, exchange, key, annotations: extraRoutingKeys(properties) };
    return route(this.#vhost.exchange(exchange), message).map(({ name }) => name);
  }

  settings(queue: string): Readonly<Settings> {
    return this.#vhost.queue(queue).settings;
  }

  /** From its argument or its policy. It need not exist. */
  alternate(exchange: string): string | undefined {
    return this.#vhost.exchange(exchange).alternate;
  }
}
