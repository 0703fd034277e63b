import type { NodeConfig } from '../../../broker/index.ts';
import type { Effect } from '../intervention.ts';
import type { World } from '../world.ts';

const BROKER_DOWNTIME = 2_000;

/** A node by its full name, or whichever leads or is home to that queue of the default vhost when the effect strikes. */
export type NodeRef = string | { leaderOf: string };

/** With `crash`, a node stops as by `kill -9`. With `lasting`, the effect is undone after that long. */
export type NodeEffect =
  /** Every node that is running. They are back two seconds later. */
  | { type: 'restart-broker'; crash?: boolean }
  | { type: 'stop-node'; node: NodeRef; crash?: boolean; lasting?: number }
  /** `config` is its whole rabbitmq.conf, over the lab's. */
  | { type: 'start-node'; node: string; config?: Partial<NodeConfig> }
  | { type: 'cut-link'; between: readonly [string, string] }
  | { type: 'heal-link'; between: readonly [string, string] }
  /** Cuts every link from these nodes to the others. Clients still reach them. */
  | { type: 'partition'; nodes: readonly NodeRef[]; lasting?: number }
  | { type: 'heal-network' };

const TYPES: Record<NodeEffect['type'], true> = {
  'restart-broker': true,
  'stop-node': true,
  'start-node': true,
  'cut-link': true,
  'heal-link': true,
  partition: true,
  'heal-network': true,
};

export const isNodeEffect = (effect: Effect): effect is NodeEffect => effect.type in TYPES;

export function applyNodeEffect(effect: NodeEffect, { broker, clock }: World): void {
  const { cluster } = broker;
  const named = (ref: NodeRef): string => (typeof ref === 'string' ? ref : cluster.locate(ref.leaderOf, {}).leader);
  const undo = (lasting: number | undefined, action: () => void): void => {
    if (lasting !== undefined) clock.after(lasting, action);
  };
  const stop = (nodes: readonly string[], crash: boolean | undefined, lasting: number | undefined): void => {
    const up = nodes.filter((node) => cluster.node(node).state !== 'stopped');
    for (const node of up) broker.stop(crash ? 'crash' : 'shutdown', node);
    for (const node of up) undo(lasting, () => broker.start(node));
  };
  switch (effect.type) {
    case 'restart-broker':
      stop(cluster.names, effect.crash, BROKER_DOWNTIME);
      break;
    case 'stop-node':
      stop([named(effect.node)], effect.crash, effect.lasting);
      break;
    case 'start-node':
      broker.start(effect.node, effect.config);
      break;
    case 'cut-link':
      cluster.cut(...effect.between);
      break;
    case 'heal-link':
      cluster.heal(...effect.between);
      break;
    case 'partition': {
      const side = effect.nodes.map(named);
      for (const outsider of cluster.names.filter((node) => !side.includes(node))) {
        for (const node of side) {
          cluster.cut(node, outsider);
          undo(effect.lasting, () => cluster.heal(node, outsider));
        }
      }
      break;
    }
    case 'heal-network':
      for (const node of cluster.names) for (const peer of cluster.node(node).cutFrom) cluster.heal(node, peer);
      break;
  }
}
