import type { RaftRole } from '../events.ts';
import type { PeerChange } from '../network.ts';
import type { ClusterNode } from '../node.ts';
import { Election } from './election.ts';
import type { RaftGroup } from './group.ts';
import { Leadership } from './leadership.ts';
import { type LogEntry, messagesIn, RaftLog, type Snapshot } from './log.ts';

/** What a leader sends: the entries that follow `previous`, which the follower must hold unless it is a snapshot. */
interface Append {
  readonly from: Leadership;
  readonly previous: { index: number; term: number } | Snapshot;
  readonly entries: readonly LogEntry[];
  readonly commitIndex: number;
}

/** One node's replica: its term, its role and its log. */
export class RaftMember {
  readonly group: RaftGroup;
  readonly node: ClusterNode;
  readonly log = new RaftLog();
  readonly election: Election;
  role: RaftRole = 'follower';
  term = 0;
  commitIndex = 0;
  /** Set while it leads. */
  leadership: Leadership | undefined;
  /** False while its node is down, and once it has been removed. */
  up = false;
  #leader: RaftMember | undefined;

  constructor(group: RaftGroup, node: ClusterNode) {
    this.group = group;
    this.node = node;
    this.election = new Election(this);
  }

  get peers(): RaftMember[] {
    return this.log.members.filter((member) => member !== this);
  }

  send(to: RaftMember, arrive: () => void): void {
    this.group.network.send(this.node, to.node, () => to.up && arrive());
  }

  start(): void {
    this.up = true;
    this.become('follower', this.term);
    this.election.expect('short');
  }

  stop(): void {
    this.up = false;
    this.role = 'follower';
    this.leadership = this.#leader = undefined;
    this.election.callOff();
  }

  /** Takes its place in a new group, whose first election is over. */
  found(entries: readonly LogEntry[], leader: RaftMember): void {
    this.log.append(entries);
    this.term = this.log.lastTerm;
    this.commitIndex = this.log.lastIndex;
    this.up = this.node.running;
    this.#leader = leader;
    if (leader === this) {
      this.role = 'leader';
      this.leadership = new Leadership(this, this.commitIndex);
    } else if (this.up && !this.group.network.carries(this.node, leader.node)) this.election.expect('long');
  }

  become(role: RaftRole, term: number): void {
    const deposed = this.leadership !== undefined;
    this.role = role;
    this.term = term;
    this.leadership = this.#leader = undefined;
    this.group.report?.({ type: 'raft-role', node: this.node.name, role, term });
    if (deposed) this.group.onChange();
  }

  lead(): void {
    this.election.callOff();
    this.become('leader', this.term);
    this.leadership = new Leadership(this, this.log.lastIndex + 1);
    this.leadership.begin();
  }

  /** Whoever hears of a later term is out of date, whatever it was. */
  learnTerm(term: number): void {
    if (term > this.term) this.standDown(term);
  }

  standDown(term: number): void {
    this.election.callOff();
    this.become('follower', term);
    this.election.expect('long');
  }

  /** The rule that keeps a committed entry: some voter in any majority has it, and refuses a log without it. */
  isNotAheadOf(lastTerm: number, lastIndex: number): boolean {
    const { log } = this;
    return lastTerm > log.lastTerm || (lastTerm === log.lastTerm && lastIndex >= log.lastIndex);
  }

  notice({ kind, peer }: PeerChange): void {
    if (kind === 'up') this.leadership?.greet(peer);
    if (peer !== this.#leader?.node) return;
    if (kind === 'down') this.election.expect(peer.running || peer.crashed ? 'short' : 'brief');
    else if (kind === 'suspected') this.election.expect('long');
    else if (kind === 'restored' && this.#leader.leadership) this.election.callOff();
  }

  receive({ from, previous, entries, commitIndex }: Append): void {
    const leader = from.member;
    const answer = (reply: () => void): void => this.send(leader, reply);
    if (from.term < this.term) {
      const { term } = this;
      answer(() => leader.learnTerm(term));
      return;
    }
    if (from.term > this.term || this.role !== 'follower') this.become('follower', from.term);
    this.#leader = leader;
    this.election.callOff();
    if (!this.#holds(previous)) {
      if (!('members' in previous)) {
        const agreed = this.commitIndex;
        answer(() => from.refused(this, agreed));
        return;
      }
      this.log.install(previous);
      this.group.report?.({
        type: 'raft-snapshot',
        node: this.node.name,
        leader: leader.node.name,
        index: previous.index,
      });
    }
    const fresh = entries.findIndex(({ term }, i) => !this.#holds({ index: previous.index + 1 + i, term }));
    if (fresh >= 0) this.write(previous.index + 1 + fresh, entries.slice(fresh), leader);
    const matched = previous.index + entries.length;
    this.commit(Math.min(commitIndex, matched));
    answer(() => from.accepted(this, matched));
  }

  write(first: number, entries: readonly LogEntry[], leader: RaftMember): void {
    const { log, group } = this;
    const node = this.node.name;
    if (first <= log.lastIndex) {
      const dropped = log.truncate(first);
      group.report?.({ type: 'raft-truncated', node, first, messages: messagesIn(dropped) });
    }
    log.append(entries);
    group.report?.({
      type: 'raft-appended',
      node,
      leader: leader.node.name,
      first,
      entries: entries.map(({ term, proposal, members }) => {
        const { kind, message } = proposal?.command ?? { kind: members ? 'members' : 'noop' };
        return message === undefined ? { term, kind } : { term, kind, message };
      }),
    });
  }

  commit(index: number): void {
    this.commitIndex = Math.max(this.commitIndex, index);
    const { log, commitIndex } = this;
    if (commitIndex - log.snapshot.index >= this.group.runtime.config.snapshotInterval) log.compact(commitIndex);
  }

  /** What its snapshot covers is committed, so every later leader has the same. */
  #holds({ index, term }: { index: number; term: number }): boolean {
    return index < this.log.snapshot.index || this.log.termAt(index) === term;
  }
}
