// A hop takes a millisecond and an idle stretch may take an hour, so the stage runs on a clock of its own.
// Events keep their order on it: whatever the stage shows is a true prefix of the trace.
import { bisectRight, range } from 'd3-array';
import type { Cargo, Trace, TraceEvent } from '../sim/trace.ts';
import { ClusterBeats, type LinkCargo } from './cluster/beats.ts';
import { edgeId, nodeId, type Way, wayOfCargo, waysInBroker } from './graph.ts';

/** Stage milliseconds. */
export const HOP = 560;
const SPACING = 240;
const DWELL = 280;
const LONGEST_IDLE = 380;
const AFTER_FAULT = 800;
/** At an even pace, one message keeps its edge flowing for this long. */
const STREAM = 200;
export const FALL = 900;

/** Up to this many uses of one edge in a virtual second are shown at full length. Beyond, they shrink into a stream. */
const FOLLOWABLE = 8;
const BATCH = 100;

export interface Flight {
  id: number;
  edge: string;
  backwards: boolean;
  kind: Cargo['kind'] | LinkCargo | 'route';
  messages: number[];
  redelivered?: boolean;
  /** What a call asks a service to do, or the name of a method. */
  operation?: string;
  failed?: boolean;
  start: number;
  end: number;
  /** 1 at full length, towards 0 in a crowd. */
  pace: number;
  /** When it was lost. It stops there, and fades until `end`. */
  lostAt?: number;
}

const BACKWARDS = new Set<Flight['kind']>([
  'ack',
  'nack',
  'confirm',
  'refusal',
  'return',
  'get',
  'answer',
  'method-back',
]);

/** Tells how crowded each lane is. It looks only backwards, so the past keeps its timing when the future changes. */
class Crowds {
  readonly #lanes = new Map<string, { uses: number[]; oldest: number; lastStart: number }>();

  use(name: string, t: number) {
    const lane = this.#lanes.get(name) ?? { uses: [], oldest: 0, lastStart: Number.NEGATIVE_INFINITY };
    this.#lanes.set(name, lane);
    lane.uses.push(t);
    while ((lane.uses[lane.oldest] as number) <= t - 1000) lane.oldest++;
    return { lane, pace: Math.min(1, (FOLLOWABLE / (lane.uses.length - lane.oldest)) ** 2) };
  }
}

export class Choreography {
  /** The stage time of each event. */
  readonly times: number[] = [];
  readonly flights: Flight[] = [];
  readonly duration: number;
  /** Whether it keeps an even pace, at which nothing is given time to travel. */
  readonly steady: boolean;
  readonly #events: TraceEvent[];
  /** The flights by the hundred, so that a frame need not look at them all. */
  readonly #batches: { flights: Flight[]; start: number; end: number }[];
  readonly #crowds = new Crowds();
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
      this.flights.push({ id: this.flights.length, edge: edgeId(way), backwards: false, ...load, start, end, pace }),
  });
  #now = 0;
  #idleLeft = LONGEST_IDLE / 2;
  #holdUntil = 0;

  /** `pins` are the stage times at which the learner made each intervention. With a `speed`, the stage keeps that even pace, and draws only streams. */
  constructor(trace: Trace, pins: readonly number[] = [], speed?: number) {
    this.#events = trace.events;
    this.steady = speed !== undefined;
    for (const [index, event] of trace.events.entries()) {
      if (speed) this.#flow(event, speed);
      else if (index >= trace.setup) this.#place(event, event.t - (trace.events[index - 1]?.t ?? 0), pins);
      this.times.push(this.#now);
    }
    this.duration = this.#now + FALL;
    this.#batches = range(0, this.flights.length, BATCH).map((first) => {
      const flights = this.flights.slice(first, first + BATCH);
      return {
        flights,
        start: Math.min(...flights.map(({ start }) => start)),
        end: Math.max(...flights.map(({ end }) => end)),
      };
    });
  }

  /** How many events have happened by a stage time. */
  eventsBy(time: number): number {
    return bisectRight(this.times, time);
  }

  virtualTime(time: number): number {
    const next = this.eventsBy(time);
    const [before, after] = [this.#events[next - 1]?.t ?? 0, this.#events[next]?.t];
    if (after === undefined) return before;
    const start = this.times[next - 1] ?? 0;
    const t = before + ((after - before) * (time - start)) / ((this.times[next] as number) - start);
    // Rounded down, since what is done now must come before the next event.
    return Math.max(before, Math.floor(t * 1000) / 1000);
  }

  flightsDuring(from: number, to: number): Flight[] {
    const during = ({ start, end }: Pick<Flight, 'start' | 'end'>): boolean => start <= to && from < end;
    return this.#batches.filter(during).flatMap(({ flights }) => flights.filter(during));
  }

  #flow(event: TraceEvent, speed: number): void {
    this.#now = event.t / speed;
    const traffic = event.type === 'tally' ? event.flows.map(({ last }) => last) : [event];
    const ways = traffic.flatMap((each) =>
      each.type === 'sent' ? wayOfCargo(each.actor, each.cargo) : waysInBroker(each),
    );
    for (const edge of ways.map(edgeId)) {
      const stream = this.#open.get(edge);
      if (stream && stream.end >= this.#now) stream.end = this.#now + STREAM;
      else {
        const times = { start: this.#now, end: this.#now + STREAM };
        const started: Flight = {
          id: this.flights.length,
          edge,
          backwards: false,
          kind: 'route',
          messages: [],
          ...times,
          pace: 0,
        };
        this.flights.push(started);
        this.#open.set(edge, started);
      }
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
    const { lane, pace } = this.#crowds.use(name, t);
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
    const pace = this.#beat(`${edge} ${load.kind}`, t) * (load.kind.startsWith('method') ? 0.6 : 1);
    const backwards = BACKWARDS.has(load.kind);
    const times = { start: this.#now, end: this.#now + HOP * pace };
    const flight: Flight = { id: this.flights.length, edge, backwards, ...load, ...times, pace };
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
