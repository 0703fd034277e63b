import type { RaftEntry, RaftRole } from '../../../broker/index.ts';
import type { TraceEvent } from '../../sim/trace.ts';

/** A new queue's log already holds two entries, which no event tells of. */
export const FIRST_INDEX = 3;

/** `event` is the place in the trace at which this member wrote it. */
export interface Written extends RaftEntry {
  event: number;
}

export interface Member {
  /** Absent while its node is down. */
  role: RaftRole | undefined;
  term: number;
  /** By index. */
  log: Written[];
  /** The entries that it last gave up, from index `first`. */
  dropped?: { event: number; first: number; entries: Written[] };
}

const newMember = (role: RaftRole): Member => ({ role, term: 1, log: new Array(FIRST_INDEX) });

/** The members of one replicated queue, replayed from the broker's events. */
export class Replicas {
  readonly members: Map<string, Member>;
  /** By index. */
  private readonly committed: Written[] = new Array(FIRST_INDEX);

  constructor(leader: string, members: readonly string[]) {
    this.members = new Map(members.map((node) => [node, newMember(node === leader ? 'leader' : 'follower')]));
  }

  /** One past the last index that any member has. */
  get end(): number {
    return Math.max(...[...this.members.values()].map(({ log }) => log.length));
  }

  isCommitted(index: number, { term }: RaftEntry): boolean {
    return this.committed[index]?.term === term;
  }

  stop(node: string): void {
    const member = this.members.get(node);
    if (member) member.role = undefined;
  }

  apply(event: TraceEvent, place: number): void {
    if (event.type === 'raft-members') {
      for (const node of this.members.keys()) if (!event.members.includes(node)) this.members.delete(node);
      for (const node of event.members) if (!this.members.has(node)) this.members.set(node, newMember('follower'));
    }
    const member = 'node' in event ? this.members.get(event.node) : undefined;
    if (!member) return;
    switch (event.type) {
      case 'raft-role':
        Object.assign(member, { role: event.role, term: event.term });
        break;
      case 'raft-appended':
        for (const [nth, entry] of event.entries.entries()) member.log[event.first + nth] = { ...entry, event: place };
        break;
      case 'raft-truncated':
        member.dropped = { event: place, first: event.first, entries: member.log.splice(event.first) };
        break;
      case 'raft-snapshot':
        member.log = this.committed.slice(0, event.index + 1);
        break;
      case 'raft-committed':
        for (let index = this.committed.length; index <= event.index; index++)
          this.committed[index] = member.log[index] as Written;
        break;
    }
  }
}
