// Stopping and starting a node.
import type { NodeConfig } from '../config.ts';
import { NodeTotals } from '../message-stats.ts';
import type { Queue } from '../queues/queue.ts';
import type { SharedState } from '../shared-state.ts';
import { type ClusterNode, isMajority } from './node.ts';
import { Replicated } from './replicated.ts';

const SHUTDOWN = "broker forced connection closure with reason 'shutdown'";

export function stopNode(state: SharedState, node: ClusterNode, how: 'shutdown' | 'crash'): void {
  const { runtime } = state;
  const { cluster } = runtime;
  let stopping = false;
  runtime.accept(() => {
    if (!node.running && !node.waiting) return;
    stopping = node.running;
    node.running = node.waiting = false;
    node.crashed = how === 'crash';
    runtime.observe?.({ type: 'node-stopped', node: node.name, how });
    if (!stopping) return;
    const cause = { kind: 'node-stopped' } as const;
    if (how === 'shutdown') state.forceClose((connection) => connection.node === node, SHUTDOWN, cause);
    for (const connection of state.connections) if (connection.node === node) connection.drop(cause);
    cluster.network.detach(node);
    cluster.metadata?.nodeStopped(node);
    for (const placement of cluster.placements) placement.nodeStopped(node);
    node.resources.check();
  });
  // A second input, so that dead letters under way land before the queues decide what they keep.
  runtime.accept(() => {
    if (stopping) for (const queue of queuesOnlyOn(state, node)) queue.stop(how);
  });
}

/** `config` takes the place of the one that it was last given. Limits set at run time are forgotten either way. */
export function startNode(state: SharedState, node: ClusterNode, config?: Partial<NodeConfig>): void {
  const { runtime } = state;
  runtime.accept(() => {
    if (node.running || node.waiting) return;
    if (config) node.config = { ...runtime.config, ...config };
    const { memoryWatermark, diskFreeLimit } = node.config;
    node.resources.setLimits({ ...config, memoryWatermark, diskFreeLimit });
    node.waiting = true;
    bootWaitingNodes(state);
    if (node.waiting) runtime.observe?.({ type: 'node-waiting', node: node.name });
  });
}

/** A node's boot waits for the metadata store, and so for a majority of the nodes to have been started. */
export function bootWaitingNodes(state: SharedState): void {
  const { nodes, members, network } = state.runtime.cluster;
  const canBoot = (node: ClusterNode): boolean =>
    !node.joined || isMajority(members, (peer) => (peer.running || peer.waiting) && !network.isCut(node, peer));
  for (const node of nodes) if (node.waiting && canBoot(node)) boot(state, node);
}

function boot(state: SharedState, node: ClusterNode): void {
  const { cluster, host, observe } = state.runtime;
  node.running = true;
  node.waiting = node.crashed = false;
  node.startedAt = host.now();
  node.restarts++;
  node.totals = new NodeTotals();
  observe?.({ type: 'node-started', node: node.name });
  cluster.metadata?.nodeStarted(node);
  for (const placement of cluster.placements) placement.nodeStarted(node);
  for (const queue of queuesOnlyOn(state, node)) {
    queue.restarts++;
    queue.reconfigure();
  }
  cluster.network.attach(node);
  node.resources.check();
}

/** A replicated queue stops and starts with its majority instead. */
function queuesOnlyOn(state: SharedState, node: ClusterNode): Queue[] {
  return [...state.queues()].filter(({ home, placement }) => home === node && !(placement instanceof Replicated));
}
