import type { Trace, TraceEvent } from '../sim/trace.ts';
import { ClusterBeats } from './cluster/beats.ts';
import { FALL, type Flight, HOP, type Timing } from './timing.ts';
import { edgeId, nodeId, type Way, wayOfCargo, waysInBroker } from './ways.ts';

/** Stage milliseconds. */
const SPACING = 240;
const DWELL = 280;
const LONGEST_IDLE = 380;
const AFTER_FAULT = 800;

/** Up to this many uses of one edge in a virtual second are shown at full length. Beyond, they shrink into a stream. */
const FOLLOWABLE = 8;

/** Things of one kind, which are kept apart. */
interface Lane {
  /** The virtual time of each, and the first of those that is in the last second. */
  uses: number[];
  oldest: number;
  lastStart: number;
}

/** Gives each hop time to be seen, and cuts idle stretches short. It looks only backwards, so the past keeps its timing when the future changes. */
export class PacedTiming implements Timing {
  readonly times: number[] = [];
  readonly flights: Flight[] = [];
  readonly arrivals = new Map<number, number>();
  readonly #lanes = new Map<string, Lane>();
  /** Flights that have not ended: by hop, or by message and destination inside the broker. */
  readonly #open = new Map<number | string, Flight>();
  /** When each queued message has been seen for long enough to leave. */
  readonly #resting = new Map<number, number>();
  /** Each message's last flight inside the broker. Its replication comes after it, and so does a dead queue's nack. */
  readonly #routed = new Map<number, Flight>();
  readonly #cluster = new ClusterBeats({
    now: () => this.#now,
    notBefore: (time) => this.#notBefore(time),
    beat: (name, t) => this.#beat(name, t),
    receive: (message, queue) => this.#land(`${message} ${nodeId('queue', queue)}`),
    fly: ({ way, ...load }, start, end, pace) =>
      this.flights.push({ edge: edgeId(way), ...load, start, end, pace, nth: this.flights.length }),
  });
  #now = 0;
  #idleLeft = LONGEST_IDLE / 2;
  #holdUntil = 0;

  /** `pins` are the stage times at which the learner made each intervention. */
  constructor({ events, setup }: Trace, pins: readonly number[]) {
    for (const [index, event] of events.entries()) {
      if (index >= setup) this.#place(event, event.t - (events[index - 1]?.t ?? 0), pins);
      this.times.push(this.#now);
    }
  }

  #place(event: TraceEvent, gap: number, pins: readonly number[]): void {
    const pin = event.type === 'intervened' ? pins[event.nth ?? -1] : undefined;
    if (pin !== undefined) {
      this.#notBefore(pin);
      this.#idleLeft = LONGEST_IDLE;
      return;
    }
    const waited = Math.min(gap, this.#idleLeft);
    this.#idleLeft -= waited;
    this.#now += waited;
    if (this.#perform(event)) this.#idleLeft = LONGEST_IDLE;
  }

  /** Makes room for what an event shows. Returns whether it shows anything. */
  #perform(event: TraceEvent): boolean {
    switch (event.type) {
      case 'sent': {
        const { cargo, actor, messages, hop } = event;
        if (cargo.kind === 'deliver') this.#leaveQueue(messages[0]);
        if (cargo.kind === 'refusal') this.#notBefore(this.#routed.get(messages[0] ?? 0)?.end ?? 0);
        this.#depart(hop, wayOfCargo(actor, cargo), event.t, {
          kind: cargo.kind,
          messages,
          ...(cargo.kind === 'deliver' && { redelivered: cargo.redelivered }),
          ...(cargo.kind === 'call' && { operation: cargo.operation }),
          ...(cargo.kind === 'answer' && { failed: cargo.error !== undefined }),
          ...('reject' in cargo && { operation: 'reject' }),
          ...('method' in cargo && { operation: cargo.method }),
        });
        return true;
      }
      case 'arrived':
      case 'lost':
        this.#land(event.hop, event.type === 'lost');
        return true;
      case 'routed':
      case 'unroutable':
        this.#land(`${event.message} ${nodeId('exchange', event.exchange)}`);
        this.#route(event, event.message);
        return true;
      case 'refused':
      case 'enqueued': {
        this.#land(`${event.message} ${nodeId('queue', event.queue)}`);
        if (event.type === 'enqueued') this.arrivals.set(event.entry, this.#now);
        const pace = this.#routed.get(event.message)?.pace ?? 1;
        this.#resting.set(event.message, this.#now + DWELL * pace);
        this.#route(event, event.message);
        return true;
      }
      case 'delivered':
        this.#leaveQueue(event.message);
        return true;
      case 'requeued':
      case 'discarded': {
        const pace = this.#beat(event.type, event.t);
        this.#resting.set(event.message, this.#now + HOP * pace);
        this.#route(event, event.message);
        return true;
      }
      case 'process-ended':
      case 'node-stopped': {
        const pace = this.#beat('fault', event.t);
        if (event.type === 'node-stopped' || event.cause.kind !== 'exited')
          this.#holdUntil = this.#now + AFTER_FAULT * pace;
        return true;
      }
      case 'process-started':
        if (event.life === 1) return false;
        this.#beat('fault', event.t);
        return true;
      case 'node-started':
      case 'exchange-declared':
      case 'queue-declared':
      case 'bound':
        this.#beat('topology', event.t);
        return true;
      case 'service-changed':
      case 'titled':
      case 'logged':
        return true;
      default:
        return this.#cluster.perform(event);
    }
  }

  #notBefore(time: number): void {
    this.#now = Math.max(this.#now, time);
  }

  #leaveQueue(message: number | undefined): void {
    this.#notBefore(this.#resting.get(message ?? 0) ?? 0);
  }

  /** Keeps things of one kind apart, and after the pause that follows a fault. Returns their pace. */
  #beat(name: string, t: number): number {
    const lane = this.#lanes.get(name) ?? { uses: [], oldest: 0, lastStart: Number.NEGATIVE_INFINITY };
    this.#lanes.set(name, lane);
    lane.uses.push(t);
    while ((lane.uses[lane.oldest] as number) <= t - 1000) lane.oldest++;
    const pace = Math.min(1, (FOLLOWABLE / (lane.uses.length - lane.oldest)) ** 2);
    this.#notBefore(Math.max(lane.lastStart + SPACING * pace, this.#holdUntil));
    lane.lastStart = this.#now;
    return pace;
  }

  #route(event: TraceEvent, message: number): void {
    for (const way of waysInBroker(event)) {
      const key = `${message} ${way.to}`;
      if (!this.#open.has(key)) this.#depart(key, way, event.t, { kind: 'route', messages: [message] });
      this.#routed.set(message, this.#open.get(key) as Flight);
    }
  }

  #depart(
    key: number | string,
    way: Way,
    t: number,
    load: Pick<Flight, 'kind' | 'messages' | 'redelivered' | 'operation' | 'failed'>,
  ): void {
    const edge = edgeId(way);
    // The chatter of a handshake is for the gist, and goes by faster.
    const lane = `${edge} ${load.kind}`;
    const pace = this.#beat(lane, t) * (load.kind.startsWith('method') ? 0.6 : 1);
    const nth = (this.#lanes.get(lane) as Lane).uses.length;
    const flight: Flight = { edge, ...load, start: this.#now, end: this.#now + HOP * pace, pace, nth };
    this.flights.push(flight);
    this.#open.set(key, flight);
  }

  #land(key: number | string, lost = false): void {
    const flight = this.#open.get(key);
    if (!flight) return;
    this.#open.delete(key);
    if (lost) flight.lostAt = this.#now;
    else this.#notBefore(flight.end);
    flight.end = lost ? this.#now + FALL * flight.pace : this.#now;
  }
}
