import { Deque } from '../../deque.ts';
import type { ClusterNode } from '../node.ts';
import type { RaftGroup } from './group.ts';
import type { Leadership } from './leadership.ts';
import type { Command, Proposal } from './log.ts';

/** Sends one node's commands to the leader, and keeps each, for however long, until it hears that it was applied. */
export class RaftClient {
  readonly node: ClusterNode;
  readonly #group: RaftGroup;
  readonly #pending = new Deque<Proposal>();
  #leadership: Leadership | undefined;
  #serial = 0;

  constructor(group: RaftGroup, node: ClusterNode) {
    this.#group = group;
    this.node = node;
  }

  submit(command: Command): void {
    const proposal = { command, applied: false, client: this, serial: ++this.#serial };
    this.#pending.push(proposal);
    this.#send([proposal]);
  }

  /** All that is pending goes again, ahead of anything new, so commands are applied in the order of their sending. */
  follow(leadership: Leadership): void {
    if (leadership.term < (this.#leadership?.term ?? 0)) return;
    this.#leadership = leadership;
    const pending = this.#pending;
    if (pending.length > 0) this.#send(pending.first(pending.length));
  }

  /** What it had sent that way may be lost, so it sends nothing more until it hears from a leader. */
  peerDown(peer: ClusterNode): void {
    if (this.#leadership?.member.node === peer) this.#leadership = undefined;
  }

  appliedUpTo(serial: number): void {
    while ((this.#pending.at(0)?.serial ?? Infinity) <= serial) this.#pending.shift()?.command.done?.();
  }

  stop(): void {
    this.#leadership = undefined;
    for (const { command } of this.#pending.takeAll()) command.lost?.();
  }

  #send(proposals: Proposal[]): void {
    const leadership = this.#leadership;
    if (leadership) this.#group.network.send(this.node, leadership.member.node, () => leadership.propose(proposals));
  }
}
