import type { Effect } from '../sim/intervention.ts';
import type { ClusterState } from '../stage/cluster/state.ts';
import type { Target } from '../stage/frame.ts';
import { nodeFaults } from './words/stage.ts';

type Choice = [label: string, effect: Effect];

/** What can be done to a node or a link as it now stands. */
export function nodeChoices(target: Extract<Target, { kind: 'node' | 'link' }>, cluster: ClusterState): Choice[] {
  const healAll: Choice[] = cluster.anyCut ? [[nodeFaults.healAll, { type: 'heal-network' }]] : [];
  if (target.kind === 'link') {
    const { between } = target;
    return cluster.isCut(between)
      ? [[nodeFaults.heal, { type: 'heal-link', between }], ...healAll]
      : [[nodeFaults.cut, { type: 'cut-link', between }]];
  }
  const node = target.name;
  const status = cluster.nodes.get(node)?.status;
  if (status === 'crash' || status === 'shutdown') return [[nodeFaults.start, { type: 'start-node', node }]];
  const linked = [...cluster.nodes.keys()].some((other) => other !== node && !cluster.isCut([node, other]));
  const isolate: Choice[] = linked ? [[nodeFaults.isolate, { type: 'partition', nodes: [node] }]] : [];
  return [
    [nodeFaults.kill, { type: 'stop-node', node, crash: true }],
    [nodeFaults.stop, { type: 'stop-node', node }],
    ...isolate,
    ...healAll,
  ];
}
