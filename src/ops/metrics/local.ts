import type { Rows } from '../../../broker/index.ts';
import type { Snapshot } from '../../sim/statistics.ts';

/** What one node reports on: itself, and the things that it is home or leader to. */
export interface Local extends Snapshot {
  node: Rows.NodeRow;
}

/** Undefined while the node is down. */
export function localTo(name: string, snapshot: Snapshot): Local | undefined {
  const node = snapshot.nodes.find((each) => each.name === name);
  if (!node?.running) return undefined;
  const here = <Row extends { node: string }>(rows: Row[]): Row[] => rows.filter((row) => row.node === name);
  const connections = here(snapshot.connections);
  const ids = new Set(connections.map(({ id }) => id));
  const consumers = snapshot.consumers.filter(({ connection }) => ids.has(connection));
  return {
    ...snapshot,
    node,
    connections,
    consumers,
    channels: here(snapshot.channels),
    queues: here(snapshot.queues),
    // The model counts an exchange for the whole cluster, so one node reports it, and a sum over the nodes is right.
    exchanges: node === snapshot.nodes.find(({ running }) => running) ? snapshot.exchanges : [],
  };
}
