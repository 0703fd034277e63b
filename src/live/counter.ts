import type { Broker } from '../../broker/index.ts';
import { laneOf, weightOf } from '../sim/lanes.ts';
import { EMPTY, type Level } from '../sim/queue-contents.ts';
import type { Flow } from '../sim/trace.ts';
import type { LiveEvent, Unstamped } from './feed.ts';

/** What has happened in a vhost since the last tally. */
interface Counts {
  flows: Map<string, Flow>;
  queues: Set<string>;
}

/** Traffic that is too fast to follow, counted by lane. It may start with any backlog, so the broker gives the levels. */
export class Counter {
  readonly #broker: Broker;
  readonly #vhosts = new Map<string, Counts>();
  readonly #seen = new Set<string>();

  constructor(broker: Broker) {
    this.#broker = broker;
    for (const { vhost, name, messages } of broker.admin.list.queues())
      if (messages > 0) this.#in(vhost).queues.add(name);
  }

  /** Gives whether the event is to be kept as well: it is not traffic, or is the first of its lane, which draws the way. */
  count(event: LiveEvent): boolean {
    const lane = laneOf(event);
    if (!lane) return true;
    const { vhost = '' } = event;
    const { flows, queues } = this.#in(vhost);
    const key = `${lane.type}\n${lane.at}\n${lane.what}\n${lane.actor}`;
    const flow = flows.get(key);
    if (flow) {
      flow.count += weightOf(event);
      return false;
    }
    const last = 'messages' in event ? { ...event, messages: event.messages.slice(-1) } : event;
    flows.set(key, { last, count: weightOf(event) });
    if ('queue' in event) queues.add(event.queue);
    return this.#seen.size < this.#seen.add(`${vhost}\n${key}`).size;
  }

  /** One tally for each vhost in which something has happened since the last. */
  close(): Unstamped[] {
    const tallies = [...this.#vhosts].map(([vhost, { flows, queues }]): Unstamped => {
      const levels = [...queues].map((queue): [string, Level] => {
        const { ready = 0, unacked = 0 } = this.#broker.admin.queueInfo(queue, { vhost }) ?? {};
        return [queue, { ...EMPTY, ready, unacked }];
      });
      return { type: 'tally', vhost, flows: [...flows.values()], levels };
    });
    this.#vhosts.clear();
    return tallies;
  }

  #in(vhost: string): Counts {
    if (!this.#vhosts.has(vhost)) this.#vhosts.set(vhost, { flows: new Map(), queues: new Set() });
    return this.#vhosts.get(vhost) as Counts;
  }
}
