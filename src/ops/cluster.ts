// What a node says of its cluster, whether a tool or the HTTP API asks.

import type { Broker, Rows } from '../../broker/index.ts';
import { keyOf } from './rows.ts';

/** A node that has been reset or forgotten is a cluster of its own. */
export const membersSeenBy = ({ admin, cluster }: Broker, node: string): string[] =>
  cluster.node(node).joined ? admin.list.nodes().map(({ name }) => name) : [node];

export const clusterNameOn = ({ cluster }: Broker, node: string): string =>
  cluster.node(node).joined ? (cluster.names[0] as string) : node;

/** A queue, or another thing with a Raft log, as the health checks name it. */
interface Replicated {
  name: string;
  readable_name: string;
  type: string;
  virtual_host: string;
}

export const replicatedQueue = ({ vhost, name, type }: Rows.QueueRow): Replicated => ({
  name,
  readable_name: `queue '${name}' in vhost '${vhost}'`,
  type: `rabbit_${type}_queue`,
  virtual_host: vhost,
});

const replicatedProcess = (name: string): Replicated => ({
  name,
  readable_name: name,
  type: 'process',
  virtual_host: '(not applicable)',
});

/** All that would lose its majority if the node stopped. */
export function dependentsOf({ admin, cluster }: Broker, node: string): Replicated[] {
  const { queues, metadata } = cluster.quorumCritical(node);
  const critical = new Set(queues.map(({ vhost, queue }) => keyOf({ vhost, name: queue })));
  const rows = admin.list.queues();
  // The streams' coordinator has a member on every node, as the metadata store does.
  const coordinator = rows.some(({ type }) => type === 'stream') ? ['rabbit_stream_coordinator'] : [];
  const processes = metadata ? [...coordinator, 'rabbitmq_metadata'] : [];
  return [...rows.filter((row) => critical.has(keyOf(row))).map(replicatedQueue), ...processes.map(replicatedProcess)];
}
