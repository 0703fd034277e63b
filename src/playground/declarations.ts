// A topology as the effects that declare it.
import type { AdminEffect } from '../sim/effects/admin.ts';
import type { Topology } from './sketch.ts';
import type { Thing } from './things.ts';

export function declarationOf({ section, item }: Exclude<Thing, { section: 'actors' }>): AdminEffect {
  switch (section) {
    case 'vhosts': {
      const { name, ...settings } = item;
      return { ...settings, type: 'add-vhost', vhost: name };
    }
    case 'policies':
      return { ...item, type: 'set-policy' };
    case 'exchanges': {
      const { name, type, ...rest } = item;
      return { ...rest, type: 'declare-exchange', exchange: name, kind: type };
    }
    case 'queues': {
      const { name, ...rest } = item;
      return { ...rest, type: 'declare-queue', queue: name };
    }
    case 'bindings': {
      const { vhost, ...binding } = item;
      return { type: 'bind', vhost, binding };
    }
  }
}

const EVERYTHING = { configure: '.*', write: '.*', read: '.*' };

/** In an order that a fresh broker takes. Actors log in as guest, who is therefore left as is, and let into every vhost. */
export function declarationsOf(topology: Topology): AdminEffect[] {
  const { vhosts, users, permissions, topicPermissions, policies, exchanges, queues, bindings } = topology;
  const notGuests = <Grant extends { user: string }>(grants: readonly Grant[]): Grant[] =>
    grants.filter(({ user }) => user !== 'guest');
  return [
    ...vhosts.flatMap((item): AdminEffect[] => [
      declarationOf({ section: 'vhosts', item }),
      { type: 'set-permissions', user: 'guest', vhost: item.name, ...EVERYTHING },
    ]),
    ...notGuests(users.map(({ name, tags }) => ({ type: 'add-user', user: name, tags, password: null }) as const)),
    ...notGuests(permissions).map((grant) => ({ ...grant, type: 'set-permissions' }) as const),
    ...notGuests(topicPermissions).map((grant) => ({ ...grant, type: 'set-topic-permissions' }) as const),
    ...policies.map((item) => declarationOf({ section: 'policies', item })),
    ...exchanges.map((item) => declarationOf({ section: 'exchanges', item })),
    ...queues.map((item) => declarationOf({ section: 'queues', item })),
    ...bindings.map((item) => declarationOf({ section: 'bindings', item })),
  ];
}
