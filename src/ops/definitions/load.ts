// Loads someone's own export. Where rabbitmqctl refuses the file, this takes what it can and lists the rest.
import { AmqpError, type Broker, isPolicyKey, isQueueArgument } from '../../../broker/index.ts';
import { type AdminEffect, applyAdminEffect } from '../../sim/effects/admin.ts';
import { effectsOf, isBuiltIn } from './effects.ts';
import { type Definitions, SHA_256 } from './file.ts';
import type { Omission } from './omissions.ts';

export function loadDefinitions(definitions: Definitions, broker: Broker): Omission[] {
  const omissions = [...unmodelledIn(definitions), ...idleIn(definitions)];
  const users = definitions.users.map((user) => (hasForeignHash(user) ? { ...user, password_hash: undefined } : user));
  const queues = definitions.queues.map(withItsType);
  // Files that are written by hand often leave the list of vhosts short.
  for (const { vhost } of [...definitions.policies, ...definitions.exchanges, ...queues]) broker.admin.addVhost(vhost);
  for (const effect of effectsOf({ ...definitions, users, queues }, broker.admin.list)) {
    // An export by rabbitmqadmin lists what the default exchange does by itself.
    if (effect.type === 'bind' && effect.binding.source === '' && effect.binding.key === effect.binding.destination)
      continue;
    try {
      applyAdminEffect(effect.type === 'set-policy' ? { ...effect, imported: true } : effect, broker);
    } catch (error) {
      if (!(error instanceof AmqpError)) throw error;
      omissions.push(omissionOf(effect, error.explanation));
    }
  }
  return omissions;
}

const hasForeignHash = (user: Definitions['users'][number]): boolean =>
  Boolean(user.password_hash) && user.password === undefined && (user.hashing_algorithm ?? SHA_256) !== SHA_256;

/** What would change how the broker behaves, if the model had it. */
export function unmodelledIn({ parameters, users }: Definitions): Omission[] {
  return [
    ...parameters.map(({ vhost, name, component }): Omission => ({ kind: 'parameter', vhost, name, component })),
    ...users
      .filter(hasForeignHash)
      .map(({ name, hashing_algorithm: algorithm = '' }): Omission => ({ kind: 'password', name, algorithm })),
  ];
}

function idleIn({ global_parameters: globals, users, policies, queues }: Definitions): Omission[] {
  return [
    ...globals.map(({ name }): Omission => ({ kind: 'global-parameter', name })),
    ...users.flatMap(({ name, limits = {} }): Omission[] =>
      Object.keys(limits).length > 0 ? [{ kind: 'user-limits', name }] : [],
    ),
    ...policies.flatMap(({ vhost, name, definition, operator }): Omission[] => {
      const keys = Object.keys(definition).filter((key) => !isPolicyKey(key, operator));
      return keys.length > 0 ? [{ kind: 'policy-keys', vhost, name, keys }] : [];
    }),
    ...queues.flatMap(({ vhost, name, arguments: args = {} }): Omission[] => {
      if (isBuiltIn(name)) return [{ kind: 'server-named', vhost, name }];
      const keys = Object.keys(args).filter((key) => key.startsWith('x-') && !isQueueArgument(key));
      return keys.length > 0 ? [{ kind: 'arguments', vhost, name, keys }] : [];
    }),
  ];
}

/** A queue older than its vhost's default type has its own only in `type`, and some releases write `undefined`. */
function withItsType(queue: Definitions['queues'][number]): Definitions['queues'][number] {
  const { 'x-queue-type': named = 'undefined', ...rest } = queue.arguments ?? {};
  return named === 'undefined' ? { ...queue, arguments: { ...rest, 'x-queue-type': queue.type } } : queue;
}

/** What is left out when the broker refuses an effect. */
export function omissionOf(effect: AdminEffect, reason: string): Extract<Omission, { reason: string }> {
  const vhost = ('vhost' in effect && effect.vhost) || '/';
  switch (effect.type) {
    case 'bind':
      return { kind: 'binding', vhost, source: effect.binding.source, destination: effect.binding.destination, reason };
    case 'declare-exchange':
      return { kind: 'exchange', vhost, name: effect.exchange, reason };
    case 'declare-queue':
      return { kind: 'queue', vhost, name: effect.queue, reason };
    case 'set-policy':
      return { kind: 'policy', vhost, name: effect.name, reason };
    default:
      return { kind: 'permission', vhost, name: 'user' in effect ? effect.user : '', reason };
  }
}
