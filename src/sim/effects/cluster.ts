// What an operator can do to nodes and to the members of queues. `node` is the node that is asked.
import { type Broker, type Limits, Pattern, type QueueName } from '../../../broker/index.ts';

/** Regular expressions. Every queue is chosen unless they are given. */
interface Choice {
  queuePattern?: string;
  vhostPattern?: string;
}

export type ClusterEffect =
  /** The watermark and the disk limit last until the node restarts. */
  | { type: 'set-limits'; node: string; limits: Partial<Limits> }
  | { type: 'add-member' | 'remove-member'; queue: string; member: string; vhost?: string; node?: string }
  /** These two answer with a `Resizing` for each queue. */
  | ({ type: 'grow'; member: string; strategy: 'all' | 'even'; node?: string } & Choice)
  | { type: 'shrink'; member: string; node?: string }
  | ({ type: 'rebalance'; kind: 'all' | 'quorum' | 'stream'; node?: string } & Choice)
  | { type: 'join-cluster' | 'forget-node'; member: string; node: string }
  /** `stop-app` stops the broker, and leaves its Erlang runtime for tools to talk to. */
  | { type: 'stop-app' | 'reset-node'; node: string };

export function applyClusterEffect(effect: ClusterEffect, broker: Broker): unknown {
  const { cluster } = broker;
  const { node } = effect;
  switch (effect.type) {
    case 'set-limits':
      return cluster.setLimits(node, effect.limits);
    case 'add-member':
      return cluster.addMember(effect.queue, effect.member, effect);
    case 'remove-member':
      return cluster.removeMember(effect.queue, effect.member, effect);
    case 'grow':
      return cluster.grow(effect.member, effect.strategy, { node, matches: matcherOf(effect) });
    case 'shrink':
      return cluster.shrink(effect.member, { node });
    case 'rebalance':
      return cluster.rebalance({ node, type: effect.kind, matches: matcherOf(effect) });
    case 'join-cluster':
      return cluster.join(effect.member, effect.node);
    case 'forget-node':
      return cluster.forget(effect.member, node);
    case 'stop-app':
      return broker.stop('shutdown', node);
    case 'reset-node':
      return broker.reset(effect.node);
  }
}

export function matcherOf({ queuePattern = '.*', vhostPattern = '.*' }: Choice): (name: QueueName) => boolean {
  const [queues, vhosts] = [new Pattern(queuePattern), new Pattern(vhostPattern)];
  return ({ queue, vhost }) => queues.matches(queue) && vhosts.matches(vhost);
}
