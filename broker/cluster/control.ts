import type { Limits } from '../config.ts';
import type { Queue } from '../queues/queue.ts';
import { notFound } from '../resource.ts';
import type { SharedState } from '../shared-state.ts';
import { preconditionFailed } from '../wire/errors.ts';
import type { Cluster } from './cluster.ts';
import { bootWaitingNodes } from './lifecycle.ts';
import { forgetNode, joinNode } from './membership.ts';
import { type ClusterNode, namesOf } from './node.ts';
import * as replicas from './replicas.ts';
import { dependsOn, groupStatus, locationOf, loneStatus, nodeInfo } from './status.ts';
import type { MemberStatus, NodeInfo, QueueLocation, QueueName, Resizing } from './views.ts';

interface At {
  /** The node that is asked. */
  node?: string;
  /** '/' unless given. */
  vhost?: string;
}

interface Selection {
  node?: string;
  /** Quorum queues unless given. */
  type?: 'quorum' | 'stream' | 'all';
  matches?(queue: QueueName): boolean;
}

/**
 * What an operator can see of the cluster and do to it. Refusals are AmqpErrors. A change of members or of leader
 * only begins here, and takes a few times `nodeLatency`.
 */
export class ClusterControl {
  readonly #state: SharedState;
  readonly #cluster: Cluster;

  constructor(state: SharedState) {
    this.#state = state;
    this.#cluster = state.runtime.cluster;
  }

  get names(): string[] {
    return namesOf(this.#cluster.nodes);
  }

  /** Whether something is under way that needs only time: replication, an election, or the noticing of a fault. */
  get busy(): boolean {
    return this.#state.runtime.awaitsTimer;
  }

  /** Whether it takes clients. */
  isRunning(node: string): boolean {
    return this.#cluster.node(node).serving;
  }

  node(name?: string): NodeInfo {
    return nodeInfo(this.#cluster, this.#cluster.node(name));
  }

  cut(a: string, b: string): void {
    if (a === b) throw preconditionFailed('a link joins two different nodes');
    this.#between(a, b, (one, other) => this.#cluster.network.cut(one, other));
  }

  heal(a: string, b: string): void {
    this.#between(a, b, (one, other) => {
      this.#cluster.network.heal(one, other);
      bootWaitingNodes(this.#state);
    });
  }

  /** The watermark and the disk limit last until the node restarts. */
  setLimits(name: string | undefined, changes: Partial<Limits>): void {
    const { runtime } = this.#state;
    const { resources, name: node } = this.#cluster.node(name);
    runtime.run(() => {
      resources.setLimits(changes);
      if (changes.memoryWatermark)
        runtime.observe?.({ type: 'limit-set', node, resource: 'memory', limit: resources.memoryLimit });
      if (changes.diskFreeLimit)
        runtime.observe?.({ type: 'limit-set', node, resource: 'disk', limit: resources.diskLimit });
      resources.check();
    });
  }

  locate(queue: string, at: At = {}): QueueLocation {
    return locationOf(this.#queue(queue, at), this.#cluster.node(at.node));
  }

  raftStatus(name: string, at: At = {}): MemberStatus[] {
    const queue = replicas.requireReplicated(this.#queue(name, at));
    const group = replicas.groupOf(queue);
    return group
      ? groupStatus(group, this.#cluster.node(at.node))
      : loneStatus(queue.home, queue.commands, queue.restarts);
  }

  metadataStatus(name?: string): MemberStatus[] {
    const { metadata, changes } = this.#cluster;
    const node = this.#cluster.node(name);
    if (metadata && node.joined) return groupStatus(metadata, node);
    return loneStatus(node, node.joined ? changes : 0, node.restarts);
  }

  /** What would lose its majority if this node stopped. */
  quorumCritical(name?: string): { queues: QueueName[]; metadata: boolean } {
    const cluster = this.#cluster;
    const node = cluster.node(name);
    const queues = this.#select({ type: 'all' }).filter(({ nodes }) => dependsOn(cluster, nodes, node));
    return { queues: queues.map(nameOf), metadata: dependsOn(cluster, cluster.members, node) };
  }

  addMember(queue: string, member: string, at: At = {}): void {
    this.#between(member, at.node, (node, from) => replicas.addMember(this.#queue(queue, at), node, from));
  }

  removeMember(queue: string, member: string, at: At = {}): void {
    this.#between(member, at.node, (node, from) => replicas.removeMember(this.#queue(queue, at), node, from));
  }

  transferLeader(queue: string, member: string, at: At = {}): void {
    this.#between(member, at.node, (node, from) => replicas.transferLeader(this.#queue(queue, at), node, from));
  }

  /** With `even`, only queues with an even number of members gain one. */
  grow(member: string, strategy: 'all' | 'even', selection: Selection = {}): Resizing[] {
    return this.#between(member, selection.node, (node, from) => {
      const lacking = this.#select(selection).filter((queue) => {
        const members = replicas.plannedMembers(queue);
        return !members.includes(node) && (strategy === 'all' || members.length % 2 === 0);
      });
      return replicas.resizeEach(lacking, (queue) => replicas.addMember(queue, node, from));
    });
  }

  shrink(member: string, selection: Selection = {}): Resizing[] {
    return this.#between(member, selection.node, (node, from) => {
      const holding = this.#select(selection).filter((queue) => replicas.plannedMembers(queue).includes(node));
      return replicas.resizeEach(holding, (queue) => replicas.removeMember(queue, node, from));
    });
  }

  /** Gives how many of the queues each node will lead. */
  rebalance(selection: Selection = {}): Record<string, number> {
    return this.#state.runtime.run(() =>
      replicas.rebalance(this.#select(selection), this.#cluster.node(selection.node)),
    );
  }

  join(node: string, via: string): void {
    this.#between(node, via, (one, other) => joinNode(this.#state, one, other));
  }

  forget(node: string, via?: string): void {
    this.#between(node, via, (one, other) => forgetNode(this.#state, one, other));
  }

  #between<T>(a: string, b: string | undefined, action: (a: ClusterNode, b: ClusterNode) => T): T {
    return this.#state.runtime.run(() => action(this.#cluster.node(a), this.#cluster.node(b)));
  }

  #queue(name: string, { vhost = '/' }: At): Queue {
    const queue = this.#state.vhosts.get(vhost)?.queues.get(name);
    if (!queue) throw notFound({ kind: 'queue', name, vhost: { name: vhost } });
    return queue;
  }

  #select({ type = 'quorum', matches = () => true }: Selection): Queue[] {
    return [...this.#state.queues()].filter(
      (queue) => (type === 'all' ? queue.type !== 'classic' : queue.type === type) && matches(nameOf(queue)),
    );
  }
}

function nameOf({ vhost, name }: Queue): QueueName {
  return { vhost: vhost.name, queue: name };
}
