// What an operator can do to the broker, as JSON. The vhost is '/' unless given.
import type { BindingRef, Broker, Password, PlainTable, PolicySpec, VhostSettings } from '../../../broker/index.ts';
import { applyClusterEffect, type ClusterEffect } from './cluster.ts';

export interface Declared {
  /** '/' unless given. */
  vhost?: string;
  /** True unless given. */
  durable?: boolean;
  autoDelete?: boolean;
  arguments?: PlainTable;
}

type VhostEffect =
  | ({ type: 'declare-exchange'; exchange: string; kind: string; internal?: boolean } & Declared)
  | { type: 'delete-exchange'; exchange: string; ifUnused?: boolean }
  | ({ type: 'declare-queue'; queue: string } & Declared)
  | { type: 'delete-queue'; queue: string; ifUnused?: boolean; ifEmpty?: boolean }
  | { type: 'purge-queue'; queue: string }
  | { type: 'bind' | 'unbind'; binding: BindingRef }
  | { type: 'rebind'; binding: BindingRef; key: string }
  | ({ type: 'set-policy' } & PolicySpec)
  | { type: 'clear-policy'; name: string; operator?: boolean }
  | { type: 'set-permissions'; user: string; configure: string; write: string; read: string }
  | { type: 'clear-permissions'; user: string }
  | { type: 'set-topic-permissions'; user: string; exchange: string; write: string; read: string }
  /** For every exchange, unless one is named. */
  | { type: 'clear-topic-permissions'; user: string; exchange?: string };

type Change =
  | (VhostEffect & { vhost?: string; by?: string })
  | ({ type: 'add-vhost' | 'update-vhost'; vhost: string } & VhostSettings)
  | { type: 'delete-vhost'; vhost: string }
  /** Nobody can log in as a user whose password is null. */
  | { type: 'add-user'; user: string; password: Password; tags?: readonly string[] }
  | { type: 'update-user'; user: string; password?: Password; tags?: readonly string[] }
  | { type: 'delete-user'; user: string }
  | { type: 'close-connection'; connection: number; reason: string }
  /** The plugins that are enabled by name, on one node or on all. Those that they need come with them. */
  | { type: 'set-plugins'; plugins: readonly string[] };

/** `node` is the node that is asked: the first that is running, unless given. */
export type AdminEffect = (Change & { node?: string }) | ClusterEffect;

/** Gives the broker's answer, if it has one, and throws what it refuses, as an AmqpError. */
export function applyAdminEffect(effect: AdminEffect, broker: Broker): unknown {
  const { admin } = broker;
  switch (effect.type) {
    case 'declare-exchange':
      admin.declareExchange({ ...effect, name: effect.exchange, type: effect.kind });
      break;
    case 'delete-exchange':
      admin.deleteExchange(effect.exchange, effect);
      break;
    case 'declare-queue':
      admin.declareQueue({ ...effect, name: effect.queue });
      break;
    case 'delete-queue':
      admin.deleteQueue(effect.queue, effect);
      break;
    case 'purge-queue':
      admin.purgeQueue(effect.queue, effect);
      break;
    case 'bind':
    case 'unbind':
      admin[effect.type]({ ...effect, ...effect.binding });
      break;
    case 'rebind':
      if (effect.key === effect.binding.key) break;
      // Bound first, so that a refusal leaves the old binding in place.
      admin.bind({ ...effect.binding, ...effect });
      admin.unbind({ ...effect, ...effect.binding });
      break;
    case 'set-policy':
      admin.setPolicy(effect);
      break;
    case 'clear-policy':
      admin.clearPolicy(effect.name, effect);
      break;
    case 'set-permissions':
      admin.setPermissions(effect.user, effect);
      break;
    case 'clear-permissions':
      admin.clearPermissions(effect.user, effect);
      break;
    case 'set-topic-permissions':
      admin.setTopicPermissions(effect.user, effect);
      break;
    case 'clear-topic-permissions':
      admin.clearTopicPermissions(effect.user, effect);
      break;
    case 'add-vhost':
    case 'update-vhost':
      admin.addVhost(effect.vhost, effect);
      break;
    case 'delete-vhost':
      admin.deleteVhost(effect.vhost, effect.node);
      break;
    case 'add-user':
      admin.addUser(effect.user, effect.password, effect.tags, effect.node);
      break;
    case 'update-user':
      admin.updateUser(effect.user, effect, effect.node);
      break;
    case 'delete-user':
      admin.deleteUser(effect.user, effect.node);
      break;
    case 'close-connection':
      admin.closeConnection(effect.connection, effect.reason);
      break;
    case 'set-plugins':
      admin.setPlugins(effect.plugins, effect.node);
      break;
    default:
      return applyClusterEffect(effect, broker);
  }
  return undefined;
}
