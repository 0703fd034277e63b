// What travels on the stage's edges, and when.
import type { Cargo } from '../sim/trace.ts';
import type { LinkCargo } from './cluster/beats.ts';

/** Stage milliseconds. */
export const HOP = 560;
export const FALL = 900;

export interface Flight {
  edge: string;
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
  /** How many of its kind have set out on its edge. */
  nth: number;
  /** When it was lost. It stops there, and fades until `end`. */
  lostAt?: number;
}

/** One way of putting a trace on the stage's clock. */
export interface Timing {
  /** The stage time of each event. */
  readonly times: number[];
  readonly flights: Flight[];
  /** When each entry came into its queue, if it was seen to. */
  readonly arrivals: Map<number, number>;
}
