// Nodes joining and leaving the cluster.
import type { SharedState } from '../shared-state.ts';
import { preconditionFailed } from '../wire/errors.ts';
import { operatorOn } from './gate.ts';
import { bootWaitingNodes } from './lifecycle.ts';
import type { ClusterNode } from './node.ts';
import { groupOf, plannedMembers } from './replicas.ts';

/** It gets no member of any queue that there is already. */
export function joinNode({ runtime }: SharedState, node: ClusterNode, via: ClusterNode): void {
  const { cluster } = runtime;
  if (node === via) throw preconditionFailed('cannot_cluster_node_with_itself');
  if (node.joined && via.joined) return;
  if (node.joined || !via.joined) throw preconditionFailed('a node can only join the cluster that holds the data');
  if (!via.running || cluster.network.isCut(node, via)) throw preconditionFailed('node_not_running');
  cluster.agree(operatorOn(via));
  node.joined = true;
  runtime.observe?.({ type: 'node-joined', node: node.name });
  cluster.metadata?.resize(cluster.members);
  cluster.network.attach(node);
}

/** Its members leave their queues, and a queue that was only there is deleted. */
export function forgetNode(state: SharedState, node: ClusterNode, via: ClusterNode): void {
  const { cluster, observe } = state.runtime;
  if (!node.joined || !via.joined) throw preconditionFailed('not_a_cluster_node');
  if (node.running || node === via) throw preconditionFailed('rabbit_still_running');
  cluster.agree(operatorOn(via));
  node.joined = false;
  observe?.({ type: 'node-forgotten', node: node.name });
  cluster.metadata?.resize(cluster.members);
  for (const queue of state.queues()) {
    const others = plannedMembers(queue).filter((member) => member !== node);
    if (others.length === 0) queue.delete('deleted');
    else groupOf(queue)?.resize(others);
  }
  bootWaitingNodes(state);
}
