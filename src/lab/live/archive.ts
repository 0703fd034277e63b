import { type Keyframe, type LiveEvent, type Part, REELS_KEPT, type Unlisted } from '../../live/feed.ts';
import type { MessageInfo, Trace } from '../../sim/trace.ts';

export interface LiveTrace extends Trace {
  unlisted: Unlisted[];
}

type Reel = Part & { keyframe: Keyframe };

/** The reels that the page has been sent, which make one trace for each vhost. */
export class Archive {
  #reels: Reel[] = [];

  /** The vhost that a client last entered, or else the first that has anything. */
  get busiest(): string | undefined {
    const events = this.#events;
    const entrance = events.findLast(({ type, vhost }) => type === 'process-started' && vhost !== undefined);
    return (entrance ?? events.find(({ vhost }) => vhost !== undefined))?.vhost;
  }

  add({ keyframe, events, messages }: Part): void {
    if (keyframe) {
      const kept = keyframe.seamless ? this.#reels.slice(1 - REELS_KEPT) : [];
      this.#reels = [...kept, { keyframe, events: [], messages: [] }];
    }
    this.#reels.at(-1)?.events.push(...events);
    this.#reels.at(-1)?.messages.push(...messages);
  }

  clear(): void {
    this.#reels = [];
  }

  traceOf(vhost: string, node: string): LiveTrace {
    const { setup = [], unlisted = [], counted = false } = this.#reels[0]?.keyframe ?? {};
    const events = this.#events.filter((event) => (event.vhost ?? vhost) === vhost);
    const before = new Set(setup);
    const actors = events.flatMap((event) =>
      event.type === 'process-started'
        ? [[event.actor, { kind: 'program', file: '', side: event.side, calls: [] }]]
        : [],
    );
    const messages: MessageInfo[] = [];
    // The first description is of the message as it was published.
    for (const reel of this.#reels) for (const [number, info] of reel.messages) messages[number - 1] ??= info;
    return {
      nodes: [node],
      actors: Object.fromEntries(actors),
      services: {},
      deadLetterExchanges: {},
      setup: events.filter((event) => before.has(event)).length,
      events,
      messages,
      unlisted: unlisted.filter((each) => each.vhost === vhost),
      ...(counted && { large: { published: 0, effects: [] } }),
    };
  }

  get #events(): LiveEvent[] {
    return [...(this.#reels[0]?.keyframe.setup ?? []), ...this.#reels.flatMap(({ events }) => events)];
  }
}
