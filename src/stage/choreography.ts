// A hop takes a millisecond and an idle stretch may take an hour, so the stage runs on a clock of its own.
// Events keep their order on it: whatever the stage shows is a true prefix of the trace.
import { bisectRight, range } from 'd3-array';
import type { Trace, TraceEvent } from '../sim/trace.ts';
import { PacedTiming } from './paced-timing.ts';
import { steadyTiming } from './steady-timing.ts';
import { FALL, type Flight, type Timing } from './timing.ts';

const BATCH = 100;

export class Choreography implements Timing {
  readonly times: number[];
  readonly flights: Flight[];
  readonly arrivals: Map<number, number>;
  readonly duration: number;
  /** Whether it keeps an even pace, at which nothing is given time to travel. */
  readonly steady: boolean;
  readonly #events: TraceEvent[];
  /** The flights by the hundred, so that a frame need not look at them all. */
  readonly #batches: { flights: Flight[]; start: number; end: number }[];

  /** `pins` are the stage times at which the learner made each intervention. With a `speed`, the stage keeps that even pace, and draws only streams. */
  constructor(trace: Trace, pins: readonly number[] = [], speed?: number) {
    const timing = speed ? steadyTiming(trace, speed) : new PacedTiming(trace, pins);
    this.times = timing.times;
    this.flights = timing.flights;
    this.arrivals = timing.arrivals;
    this.#events = trace.events;
    this.steady = speed !== undefined;
    this.duration = (this.times.at(-1) ?? 0) + FALL;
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
}
