// What the cluster's events ask of the stage's clock.
import { messagesOf, type TraceEvent } from '../../sim/trace.ts';
import type { Way } from '../ways.ts';

export type LinkCargo = 'entry' | 'note' | 'ask' | 'yes' | 'no';

export interface Crossing {
  way: Way;
  kind: LinkCargo;
  messages: number[];
}

export const wayOfLink = (from: string, to: string): Way => ({ from: `node:${from}`, to: `node:${to}` });

/** What an event shows on a link. An append is told of when it has arrived, and a vote when it sets out. */
function crossingOf(event: TraceEvent): Crossing | undefined {
  switch (event.type) {
    case 'raft-appended': {
      if (event.node === event.leader) return undefined;
      const messages = messagesOf(event);
      return { way: wayOfLink(event.leader, event.node), kind: messages.length > 0 ? 'entry' : 'note', messages };
    }
    case 'raft-snapshot':
      return { way: wayOfLink(event.leader, event.node), kind: 'note', messages: [] };
    case 'raft-vote-asked':
      return { way: wayOfLink(event.from, event.to), kind: 'ask', messages: [] };
    case 'raft-vote-cast':
      return { way: wayOfLink(event.from, event.to), kind: event.granted ? 'yes' : 'no', messages: [] };
    default:
      return undefined;
  }
}

/** The stage's clock, as far as the cluster needs it. */
export interface Conductor {
  now(): number;
  notBefore(time: number): void;
  /** Keeps things of one kind apart, and gives their pace. */
  beat(name: string, t: number): number;
  /** Waits for a message that is on its way into a queue. */
  receive(message: number, queue: string): void;
  fly(crossing: Crossing, start: number, end: number, pace: number): void;
}

/** Stage milliseconds. Bookkeeping goes by faster than messages do. */
const TRAVEL: Record<LinkCargo, number> = { entry: 560, note: 200, ask: 520, yes: 520, no: 520 };
const SEEN = 320;

/** Gives replication and elections time to be followed. */
export class ClusterBeats {
  readonly #conductor: Conductor;
  /** When the last vote, or request for one, that is bound for each node gets there. */
  readonly #due = new Map<string, number>();
  /** Entries that arrive at one virtual moment travel side by side. */
  #wave = { t: -1, start: 0 };

  constructor(conductor: Conductor) {
    this.#conductor = conductor;
  }

  /** Makes room for what an event shows. Returns whether it shows anything. */
  perform(event: TraceEvent): boolean {
    const { now, notBefore, beat, receive, fly } = this.#conductor;
    const crossing = crossingOf(event);
    const paceOf = ({ way, kind }: Crossing): number => beat(`${way.from} ${way.to} ${kind}`, event.t);
    if (crossing && 'from' in event) {
      notBefore(this.#due.get(event.from) ?? 0);
      const pace = paceOf(crossing);
      const end = now() + TRAVEL[crossing.kind] * pace;
      this.#due.set(event.to, end);
      fly(crossing, now(), end, pace);
      return true;
    }
    if (crossing) {
      const pace = paceOf(crossing);
      if (this.#wave.t !== event.t) this.#wave = { t: event.t, start: now() };
      notBefore(this.#wave.start + TRAVEL[crossing.kind] * pace);
      fly(crossing, this.#wave.start, now(), pace);
      return true;
    }
    switch (event.type) {
      case 'raft-appended':
        for (const message of messagesOf(event)) receive(message, event.queue);
        return true;
      case 'raft-committed':
        if (event.messages.length > 0) this.#pause(event);
        return true;
      case 'raft-role':
        notBefore(this.#due.get(event.node) ?? 0);
        return true;
      case 'raft-truncated':
        this.#pause(event);
        return true;
      case 'link-cut':
      case 'link-healed':
      case 'node-waiting':
      case 'alarm':
      case 'connection-blocked':
      case 'queue-availability':
        return true;
      default:
        return false;
    }
  }

  #pause({ type, t }: TraceEvent): void {
    const { now, notBefore, beat } = this.#conductor;
    const pace = beat(type, t);
    notBefore(now() + SEEN * pace);
  }
}
