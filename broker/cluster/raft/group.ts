import type { Runtime } from '../../runtime.ts';
import type { ReplicaEvent } from '../events.ts';
import type { Gate } from '../gate.ts';
import type { Network, PeerChange } from '../network.ts';
import { type ClusterNode, isMajority, namesOf } from '../node.ts';
import { RaftClient } from './client.ts';
import type { Leadership } from './leadership.ts';
import { type Command, messagesIn, type Proposal } from './log.ts';
import { RaftMember } from './member.ts';

interface GroupOwner {
  report?: (event: ReplicaEvent) => void;
  /** The leader or the members have changed. */
  onChange(): void;
}

/**
 * The replicas of one queue, or of the metadata store. Raft has every member apply the same commands in the same
 * order, so one copy of the state serves for all: a command is applied to it when a leader first commits it.
 */
export class RaftGroup implements Gate {
  readonly runtime: Runtime;
  readonly network: Network;
  readonly report: GroupOwner['report'];
  readonly onChange: () => void;
  /** Commands of no client's, which each leader takes on until one has applied them. */
  readonly duties = new Set<Proposal>();
  /** The members that are committed, and those that the operator has asked for. */
  members: readonly RaftMember[];
  wanted: readonly RaftMember[];
  /** The latest to have committed anything. It may be over. */
  leadership: Leadership;
  readonly #replicas = new Map<ClusterNode, RaftMember>();
  readonly #clients = new Map<ClusterNode, RaftClient>();
  #applied: number;

  /** The first node leads. */
  constructor(runtime: Runtime, network: Network, nodes: readonly ClusterNode[], owner: GroupOwner) {
    this.runtime = runtime;
    this.network = network;
    this.report = owner.report;
    this.onChange = owner.onChange;
    const members = nodes.map((node) => this.memberOn(node));
    const leader = members[0] as RaftMember;
    this.members = this.wanted = members;
    for (const member of members) member.found([{ term: 1, members }, { term: 1 }], leader);
    this.leadership = leader.leadership as Leadership;
    this.#applied = leader.commitIndex;
    if (!leader.up) leader.stop();
    for (const node of network.nodes) {
      if (network.sees(node, leader.node)) this.clientOn(node).follow(this.leadership);
    }
  }

  get nodes(): ClusterNode[] {
    return this.members.map(({ node }) => node);
  }

  get resizing(): boolean {
    return this.wanted.length !== this.members.length || this.wanted.some((member) => !this.members.includes(member));
  }

  /** Whether the leader could commit a command now. */
  get available(): boolean {
    return this.leadership.current && this.#reachesMajority(this.leadership.member.node);
  }

  /** An election is only a short wait. */
  isOpenTo(node: ClusterNode): boolean {
    return this.available ? this.network.carries(node, this.leadership.member.node) : this.#reachesMajority(node);
  }

  pass(node: ClusterNode, done: () => void): void {
    this.submit(node, { kind: 'request', done });
  }

  submit(node: ClusterNode, command: Command): void {
    this.clientOn(node).submit(command);
  }

  addDuty(command: Command): void {
    const proposal = { command, applied: false, serial: 0 };
    this.duties.add(proposal);
    for (const { leadership } of this.#replicas.values()) leadership?.propose([proposal]);
  }

  resize(nodes: readonly ClusterNode[]): void {
    this.wanted = nodes.map((node) => this.memberOn(node));
    for (const member of this.wanted) if (member.node.running && !member.up) member.start();
    for (const { leadership } of this.#replicas.values()) leadership?.changeMembers();
  }

  notice(change: PeerChange): void {
    if (change.kind === 'down') this.#clients.get(change.node)?.peerDown(change.peer);
    const member = this.#replicas.get(change.node);
    if (member?.up) member.notice(change);
  }

  nodeStarted(node: ClusterNode): void {
    const member = this.#replicas.get(node);
    if (member && this.#belongs(member)) member.start();
  }

  nodeStopped(node: ClusterNode): void {
    this.#replicas.get(node)?.stop();
    this.#clients.get(node)?.stop();
  }

  /** As in RabbitMQ, what was still on its way to a deleted queue is confirmed. */
  dissolve(): void {
    this.members = this.wanted = [];
    for (const member of this.#replicas.values()) member.stop();
    for (const client of this.#clients.values()) this.runtime.later(() => client.appliedUpTo(Number.MAX_VALUE));
  }

  apply(leadership: Leadership, index: number): void {
    if (index <= this.#applied) return;
    const { member, term } = leadership;
    const entries = member.log.slice(this.#applied + 1, index);
    this.#applied = index;
    const fresh = entries.filter(({ proposal }) => !proposal?.applied);
    this.report?.({
      type: 'raft-committed',
      node: member.node.name,
      term,
      index,
      messages: [...new Set(messagesIn(fresh))],
    });
    if (leadership !== this.leadership) {
      this.leadership = leadership;
      this.onChange();
    }
    const heard = new Map<RaftClient, number>();
    for (const { proposal, members } of entries) {
      if (members) this.#setMembers(members);
      if (!proposal) continue;
      if (proposal.client) heard.set(proposal.client, proposal.serial);
      if (proposal.applied) continue;
      proposal.applied = true;
      this.duties.delete(proposal);
      proposal.command.apply?.();
    }
    for (const [client, serial] of heard) this.network.send(member.node, client.node, () => client.appliedUpTo(serial));
  }

  memberOn(node: ClusterNode): RaftMember {
    if (!this.#replicas.has(node)) this.#replicas.set(node, new RaftMember(this, node));
    return this.#replicas.get(node) as RaftMember;
  }

  clientOn(node: ClusterNode): RaftClient {
    if (!this.#clients.has(node)) this.#clients.set(node, new RaftClient(this, node));
    return this.#clients.get(node) as RaftClient;
  }

  #setMembers(members: readonly RaftMember[]): void {
    this.members = members;
    this.report?.({ type: 'raft-members', members: namesOf(this.nodes) });
    const leader = this.leadership.member;
    for (const member of this.#replicas.values()) if (!this.#belongs(member)) member.stop();
    if (!leader.up) for (const member of members) leader.send(member, () => member.election.expect('brief'));
    this.onChange();
  }

  #belongs(member: RaftMember): boolean {
    return this.members.includes(member) || this.wanted.includes(member);
  }

  #reachesMajority(node: ClusterNode): boolean {
    return isMajority(this.members, (member) => this.network.carries(node, member.node));
  }
}
