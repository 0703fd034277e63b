// What can be looked at, and which looks count as clues.
import type { Direction, Flag } from '../sim/attendant.ts';
import type { Snapshot } from '../sim/statistics.ts';
import type { Place } from '../sim/trace.ts';

/** What the page can ask to see. The dashboard, graphs, deploys and source it has already, and only reports. */
export type View =
  /** With `detail`, the page of one row of that listing. A lead without it takes either. */
  | { at: 'dashboard'; page: 'overview' | 'connections' | 'channels' | 'queues'; detail?: true }
  | { at: 'graphs' | 'deploys' | 'packets' }
  | { at: 'broker-log'; node: string }
  | { at: 'logs' | 'threads' | 'source'; service: string };

export type Sight = View | { at: 'terminal'; line: string };

export interface LogLine {
  t: number;
  replica: string;
  /** `supervisor` lines tell of starts, exits and crashes, as a container runtime's would. */
  level: 'log' | 'error' | 'supervisor';
  text: string;
}

/** An `await` that has not returned, or a service call that nothing awaits. */
export interface Wait {
  place: Place | undefined;
  /** The text of that line. */
  code: string;
  /** Such as `carrier.book("A-1042")`, where it is known to be waiting for a service. */
  call?: string;
  since: number;
}

export interface ThreadDump {
  replica: string;
  /** Absent while it is down. */
  startedAt?: number;
  /** Deliveries that it has been given and has not settled. */
  holding: number;
  /** Where its event loop is held up by synchronous work. */
  blocked?: Wait;
  /** Oldest first. */
  waits: Wait[];
}

/** A TCP segment as a capture at one end saw it. One that is dropped on the way is seen at its sender's end only. */
export interface Packet {
  t: number;
  replica: string;
  /** The client's address and port. */
  client: string;
  seenAt: 'client' | 'broker';
  direction: Direction;
  flag: Flag;
  bytes: number;
  /** An AMQP method, or `heartbeat`. */
  carries?: string;
}

/** What a view shows. Long ones give their latest part, and count what they have `omitted`. */
export type Exhibit =
  | { at: 'dashboard' | 'graphs' | 'deploys' | 'source' }
  | { at: 'broker-log'; text: string; omitted: number }
  | { at: 'logs'; lines: LogLine[]; omitted: number }
  | { at: 'threads'; dumps: ThreadDump[] }
  | { at: 'packets'; packets: Packet[]; omitted: number };

/** A look that shows a clue. In the terminal, any command whose output fits will do, and `line` is one that does. */
export type Lead =
  | (View & { at: 'dashboard' })
  | { at: 'graphs' | 'deploys' }
  | { at: 'source'; service: string }
  | { at: 'terminal'; line: string; shows: RegExp | ((output: string, typed: string) => boolean) }
  | { at: 'broker-log'; node?: string; shows: RegExp }
  | { at: 'logs'; service: string; shows: RegExp }
  | { at: 'threads'; service: string; shows(dumps: ThreadDump[], now: number): boolean }
  | { at: 'packets'; shows(packets: Packet[]): boolean };

export interface Clue {
  /** What is observed says what is wrong. What confirms tells this cause from the other suspects. */
  step: 'observe' | 'confirm';
  /** Any one will do. The first is the one that a hint points to. */
  leads: readonly [Lead, ...Lead[]];
  /** For a state of the broker that a restart or a fix ends: no look shows the clue unless this is so. */
  holds?(broker: Snapshot): boolean;
}
