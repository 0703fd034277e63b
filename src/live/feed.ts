// What a live page is sent. The page and the broker come from one release, so it has no version.
import type { MessageInfo, TraceEvent } from '../sim/trace.ts';

export type Side = 'producer' | 'consumer';

/** An event with no `vhost` concerns them all. `side` comes with a client's 'process-started'. */
export type LiveEvent = TraceEvent & { vhost?: string; side?: Side };

type WithoutTime<Event> = Event extends unknown ? Omit<Event, 't'> : never;

export type Unstamped = WithoutTime<LiveEvent>;

/** How many of a queue's messages a keyframe counts without listing them. */
export interface Unlisted {
  vhost: string;
  queue: string;
  ready: number;
  unacked: number;
}

/** How things stood when a reel began, so that it can be played without those before it. */
export interface Keyframe {
  setup: LiveEvent[];
  unlisted: Unlisted[];
  /** Whether it carries on from the last reel, with nothing missed. If not, time starts again at 0. */
  seamless: boolean;
  /** Whether the reel has tallies in place of each message's events. */
  counted: boolean;
}

/** What faults are offered by, wherever the playhead is. */
export interface Present {
  url: string;
  vhosts: string[];
  connections: number;
  /** The actors that are connected, and whether each can be cut before its next ack. */
  actors: [name: string, mayAck: boolean][];
  running: boolean;
  memoryAlarm: boolean;
}

/** A reel is a part with a keyframe, and the parts that follow it. */
export interface Part {
  keyframe?: Keyframe;
  events: LiveEvent[];
  messages: [number, MessageInfo][];
}

export type News = Part | { present: Present };

/** The broker and the page each keep this many reels. */
export const REELS_KEPT = 3;
