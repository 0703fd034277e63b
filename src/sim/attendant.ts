import type { BrokerEvent, Content, Method } from '../../broker/index.ts';
import type { Cast } from './cast.ts';
import type { DrillEffect } from './effects/drill.ts';
import type { Process } from './process.ts';
import type { Place } from './trace.ts';

/** What a drill adds to a run. A lab has none, so none of this is in the lessons' engine. */
export interface Attendant {
  apply(effect: DrillEffect, cast: Cast): void;
  /** They have their numbers by now, which follow one another. */
  published(actor: string, contents: readonly Content[]): void;
  observe(event: BrokerEvent): void;
  pathOf(process: Process, ends: Ends): Path | undefined;
  readonly waits: {
    awaited(process: Process, value: unknown, place: Place): void;
    called(process: Process, answer: Promise<unknown>, call: ServiceCall): void;
    answered(process: Process, call: ServiceCall): void;
  };
}

export type Direction = 'to-broker' | 'to-client';

/** `PSH` has data, which is a heartbeat if it has no method. A bare `ACK` is a keepalive probe or its answer. */
export type Flag = 'SYN' | 'PSH' | 'ACK' | 'FIN' | 'RST';

export interface Ends {
  reset(end: 'client' | 'broker'): void | Promise<void>;
}

/** The way that one link's packets take. */
export interface Path {
  /** What the broker sends when it closes the socket. */
  readonly hangUp: Flag;
  /** `client` is the address and port that the broker sees. */
  accepted(client: string): void;
  keepAlive(idle: number): void;
  /** Whether a packet that sets out now will get through. */
  carry(direction: Direction, flag: Flag, method?: Method, content?: Content): boolean;
}

export interface ServiceCall {
  service: string;
  operation: string;
  args: unknown[];
}
