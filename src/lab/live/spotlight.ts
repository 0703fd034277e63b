import type { Trace, TraceEvent } from '../../sim/trace.ts';
import { nodeId, wayOfBinding, wayOfCargo, waysInBroker } from '../../stage/ways.ts';

/** Up to this many things are all drawn. */
const FEW = 12;
/** Of more, so many clients that have left are drawn, and so many deleted queues: those nearest the playhead. */
const MOST_GONE = { actor: 3, queue: 2 };

/** Where in the trace a thing is first and last mentioned. */
interface Span {
  first: number;
  last: number;
  gone: boolean;
}

export interface Lit {
  /** For the diagram alone: it has only the events among the things that are drawn. */
  trace: Trace;
  /** How many queues and exchanges exist, and are not drawn. */
  unused: number;
}

/**
 * A lab's diagram has all that its run ever involves. A real broker gathers clients that have left, and may have been
 * given thousands of queues. So this picks what to draw: the clients of the moment, and what they use.
 */
export class Spotlight {
  readonly trace: Trace;
  readonly #things: string[][];
  readonly #spans = new Map<string, Span>();
  readonly #gone: [string, Span][];
  #lit: (Lit & { lingering: string }) | undefined;

  constructor(trace: Trace) {
    this.trace = trace;
    this.#things = trace.events.map(thingsOf);
    for (const [index, event] of trace.events.entries()) {
      for (const id of this.#things[index] as string[]) {
        const span = this.#spans.get(id) ?? { first: index, last: index, gone: false };
        span.last = index;
        if (event.type === 'connection-closed' || event.type.endsWith('-deleted')) span.gone = true;
        else if (event.type === 'process-started' || event.type.endsWith('-declared')) span.gone = false;
        this.#spans.set(id, span);
      }
    }
    this.#gone = [...this.#spans].filter(([, { gone }]) => gone);
  }

  at(played: number): Lit {
    if (this.#spans.size <= FEW) return { trace: this.trace, unused: 0 };
    const distance = ({ first, last }: Span): number => Math.max(0, first - played, played - last);
    const nearest = this.#gone.toSorted(([, a], [, b]) => distance(a) - distance(b)).map(([id]) => id);
    const kept = Object.entries(MOST_GONE).flatMap(([kind, most]) =>
      nearest.filter((id) => id.startsWith(kind)).slice(0, most),
    );
    const lingering = JSON.stringify(kept.sort());
    if (this.#lit?.lingering !== lingering) this.#lit = { ...this.#light(kept), lingering };
    return this.#lit;
  }

  #light(kept: string[]): Lit {
    const { trace } = this;
    const isHere = (id: string): boolean => !this.#spans.get(id)?.gone || kept.includes(id);
    const actors = Object.entries(trace.actors).filter(([name]) => isHere(nodeId('actor', name)));
    const drawn = new Set(actors.map(([name]) => nodeId('actor', name)));
    const ofOthers = new Set<number>();
    const draw = (index: number): void => {
      for (const id of this.#things[index] as string[]) if (isHere(id)) drawn.add(id);
    };
    for (const [index, event] of trace.events.entries()) {
      if ('actor' in event && event.actor !== undefined && !drawn.has(nodeId('actor', event.actor))) {
        if (event.type === 'published') ofOthers.add(event.message);
      } else if ('actor' in event || ('message' in event && !ofOthers.has(event.message ?? 0))) draw(index);
    }
    // Until a message shows the way, a queue is drawn with one of the exchanges that feed it.
    const ways = trace.events.flatMap((event) => (event.type === 'bound' ? wayOfBinding(event.binding) : []));
    const fed = new Set(ways.flatMap(({ from, to }) => (drawn.has(from) ? to : [])));
    for (const { from, to } of ways) {
      if (!drawn.has(to) || fed.has(to) || !isHere(from)) continue;
      drawn.add(from);
      fed.add(to);
    }
    const events = trace.events.filter((_, index) => this.#things[index]?.every((id) => drawn.has(id)));
    const unused = [...this.#spans].filter(([id, { gone }]) => !gone && !drawn.has(id)).length;
    return { trace: { ...trace, actors: Object.fromEntries(actors), events }, unused };
  }
}

function thingsOf(event: TraceEvent): string[] {
  switch (event.type) {
    case 'exchange-declared':
    case 'exchange-deleted':
      return [nodeId('exchange', event.exchange)];
    case 'queue-declared':
    case 'queue-deleted':
    case 'enqueued':
    case 'requeued':
      return [nodeId('queue', event.queue)];
    case 'bound':
    case 'unbound':
      return Object.values(wayOfBinding(event.binding));
    case 'process-started':
    case 'connection-closed':
      return event.actor === undefined ? [] : [nodeId('actor', event.actor)];
    case 'consumer-started':
      return [nodeId('queue', event.queue), nodeId('actor', event.actor ?? '')];
    case 'sent':
      return Object.values(wayOfCargo(event.actor, event.cargo));
    default:
      return waysInBroker(event).flatMap(({ from, to }) => [from, to]);
  }
}
