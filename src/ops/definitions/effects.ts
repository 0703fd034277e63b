import type { Admin, PolicySpec } from '../../../broker/index.ts';
import type { AdminEffect } from '../../sim/effects/admin.ts';
import { keyOf } from '../rows.ts';
import type { Definitions } from './file.ts';

export const isBuiltIn = (name: string): boolean => name === '' || name.startsWith('amq.');

/** What definitions ask for. As in RabbitMQ, a queue or exchange that is already there is left as it is. */
export function effectsOf(data: Definitions, list: Admin['list']): AdminEffect[] {
  const users = new Set(list.users().map(({ name }) => name));
  const vhosts = new Set(list.vhosts().map(({ name }) => name));
  const missing = <Item extends { vhost: string; name: string }>(
    items: Item[],
    rows: { vhost: string; name: string }[],
  ) => {
    const present = new Set(rows.map(keyOf));
    return items.filter((item) => !isBuiltIn(item.name) && !present.has(keyOf(item)));
  };
  return [
    ...data.users.map(({ name: user, tags, password, password_hash: hash }): AdminEffect => {
      const type = users.has(user) ? 'update-user' : 'add-user';
      users.add(user);
      return { type, user, tags, password: password ?? (hash ? { hash } : null) };
    }),
    ...data.vhosts.map(({ name: vhost, metadata, ...own }): AdminEffect => {
      const { default_queue_type: defaultQueueType, ...rest } = { ...metadata, ...own };
      return { type: vhosts.has(vhost) ? 'update-vhost' : 'add-vhost', vhost, ...rest, defaultQueueType };
    }),
    ...data.permissions.map((each): AdminEffect => ({ type: 'set-permissions', ...each })),
    ...data.topic_permissions.map((each): AdminEffect => ({ type: 'set-topic-permissions', ...each })),
    ...data.policies.map(
      ({ 'apply-to': applyTo, ...rest }): AdminEffect => ({
        type: 'set-policy',
        ...rest,
        applyTo: applyTo as PolicySpec['applyTo'],
      }),
    ),
    ...missing(data.exchanges, list.exchanges()).map(
      ({ name: exchange, type: kind, auto_delete: autoDelete, ...rest }): AdminEffect => ({
        type: 'declare-exchange',
        exchange,
        kind,
        autoDelete,
        ...rest,
      }),
    ),
    ...missing(data.queues, list.queues()).map(
      ({ name: queue, auto_delete: autoDelete, ...rest }): AdminEffect => ({
        ...rest,
        type: 'declare-queue',
        queue,
        autoDelete,
      }),
    ),
    ...data.bindings.map(
      ({ vhost, source, destination, destination_type: to, routing_key: key, arguments: args }): AdminEffect => ({
        type: 'bind',
        vhost,
        binding: { source, destination, to, key, ...(args && { arguments: args }) },
      }),
    ),
  ];
}
