import type { AdminEffect } from '../../sim/effects/admin.ts';
import type { Errand } from '../../sim/effects/errands.ts';
import { hostOf } from '../../sim/scenario.ts';
import { code, type Piece, type Sentence, say, strong } from './sentence.ts';

const host = (node: string): Piece => strong(hostOf(node));

export const HTTP_API: string = 'the HTTP API';

/** What an operator did, as something that has happened. It never shows a password. */
export function adminEffectName(effect: AdminEffect | Errand): Sentence {
  switch (effect.type) {
    case 'publish-message':
      return say`A message was published through the HTTP API`;
    case 'get-messages':
      return say`The HTTP API got messages from ${strong(effect.queue)}`;
    case 'declare-exchange':
      return say`The exchange ${strong(effect.exchange)} was declared`;
    case 'delete-exchange':
      return say`The exchange ${strong(effect.exchange)} was deleted`;
    case 'declare-queue':
      return say`The queue ${strong(effect.queue)} was declared`;
    case 'delete-queue':
      return say`The queue ${strong(effect.queue)} was deleted`;
    case 'purge-queue':
      return say`The queue ${strong(effect.queue)} was purged`;
    case 'bind':
    case 'rebind':
    case 'unbind':
      return say`The bindings of ${strong(effect.binding.destination)} were changed`;
    case 'set-policy':
      return say`The policy ${strong(effect.name)} was set for ${code(effect.pattern)}`;
    case 'clear-policy':
      return say`The policy ${strong(effect.name)} was cleared`;
    case 'set-permissions':
    case 'set-topic-permissions':
      return say`The permissions of ${strong(effect.user)} in ${code(effect.vhost ?? '/')} were set`;
    case 'clear-permissions':
    case 'clear-topic-permissions':
      return say`The permissions of ${strong(effect.user)} in ${code(effect.vhost ?? '/')} were cleared`;
    case 'add-vhost':
      return say`The vhost ${code(effect.vhost)} was added`;
    case 'update-vhost':
      return say`The settings of the vhost ${code(effect.vhost)} were changed`;
    case 'delete-vhost':
      return say`The vhost ${code(effect.vhost)} was deleted`;
    case 'add-user':
      return say`The user ${strong(effect.user)} was added`;
    case 'update-user':
      return effect.tags
        ? say`The tags of ${strong(effect.user)} were changed`
        : say`The password of ${strong(effect.user)} was changed`;
    case 'delete-user':
      return say`The user ${strong(effect.user)} was deleted`;
    case 'close-connection':
      return say`An operator closed a connection`;
    case 'set-plugins':
      return say`The enabled plugins were changed`;
    case 'set-limits':
      return effect.limits.memoryWatermark
        ? say`The memory limit of ${host(effect.node)} was changed`
        : say`The ${effect.limits.diskFreeLimit ? 'disk limit' : 'resources'} of ${host(effect.node)} changed`;
    case 'add-member':
      return say`The queue ${strong(effect.queue)} was given a member on ${host(effect.member)}`;
    case 'remove-member':
      return say`The member of ${strong(effect.queue)} on ${host(effect.member)} was removed`;
    case 'grow':
      return say`Quorum queues were given members on ${host(effect.member)}`;
    case 'shrink':
      return say`The members of quorum queues on ${host(effect.member)} were removed`;
    case 'rebalance':
      return say`The leaders of queues were spread over the nodes`;
    case 'join-cluster':
      return say`The node ${host(effect.member)} joined the cluster`;
    case 'forget-node':
      return say`The node ${host(effect.member)} was removed from the cluster`;
    case 'stop-app':
      return say`RabbitMQ was stopped on ${host(effect.node)}`;
    case 'reset-node':
      return say`The node ${host(effect.node)} was reset, and its data deleted`;
  }
}
