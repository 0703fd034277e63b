// Makes the views of views.ts.
import type { Queue } from '../queues/queue.ts';
import type { Cluster } from './cluster.ts';
import { type ClusterNode, isMajority, namesOf } from './node.ts';
import type { RaftGroup } from './raft/group.ts';
import type { MemberStatus, NodeInfo, QueueLocation } from './views.ts';

export function nodeInfo(cluster: Cluster, node: ClusterNode): NodeInfo {
  const { name, joined, startedAt, config, resources } = node;
  const seen = cluster.seenBy(node);
  return {
    name,
    state: node.running ? 'running' : node.waiting ? 'waiting' : 'stopped',
    joined,
    startedAt,
    config,
    peers: namesOf(seen.filter((peer) => peer !== node)),
    netTicktime: cluster.netTicktime,
    cutFrom: namesOf(cluster.nodes.filter((peer) => cluster.network.isCut(node, peer))),
    alarms: seen.flatMap((each) => [...each.resources.raised].map((resource) => ({ node: each.name, resource }))),
    limits: resources.limits,
    memory: { used: resources.memoryUsed, limit: resources.memoryLimit },
    disk: { free: resources.diskFree, limit: resources.diskLimit },
    writesWaiting: resources.disk.backlog,
  };
}

export function locationOf(queue: Queue, from: ClusterNode): QueueLocation {
  const { home, placement, nodes, up } = queue;
  const { network } = queue.runtime.cluster;
  return {
    leader: home.name,
    members: namesOf(nodes),
    online: namesOf(nodes.filter((node) => network.carries(from, node))),
    answers: placement ? placement.answers(from) : up,
    available: up,
  };
}

export function groupStatus({ members, network }: RaftGroup, from: ClusterNode): MemberStatus[] {
  return members.map(({ node, role, term, log, commitIndex }) => {
    if (!network.carries(from, node))
      return { node: node.name, role: network.sees(from, node) ? 'timeout' : 'nodedown' };
    return {
      node: node.name,
      role,
      term,
      lastIndex: log.lastIndex,
      commitIndex,
      snapshotIndex: log.snapshot.index || -1,
    };
  });
}

/** A member that is alone commits each command at once, and each restart adds a term and its opening entry. */
export function loneStatus({ name, running }: ClusterNode, commands: number, restarts: number): MemberStatus[] {
  if (!running) return [{ node: name, role: 'nodedown' }];
  const index = 2 + commands + restarts;
  return [{ node: name, role: 'leader', term: 1 + restarts, lastIndex: index, commitIndex: index, snapshotIndex: -1 }];
}

/** Whether the members that `node` sees would be no majority without it. */
export function dependsOn(cluster: Cluster, members: readonly ClusterNode[], node: ClusterNode): boolean {
  return members.includes(node) && !isMajority(members, (peer) => peer !== node && cluster.network.carries(node, peer));
}
