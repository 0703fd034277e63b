// What `rabbitmqctl export_definitions` and `/api/definitions` write.
import type { Admin, Rows } from '../../../broker/index.ts';
import { installationOf } from '../installation.ts';
import { inKeyOrder, keyOf } from '../rows.ts';
import type { Site } from '../site.ts';
import { isBuiltIn } from './effects.ts';
import { SHA_256 } from './file.ts';

export function exportDefinitions(site: Site): object {
  const { rabbitmqVersion } = installationOf(site, site.node);
  const { list } = site.broker.admin;
  const exchanges = list
    .exchanges()
    .filter(({ name, internal }) => name === 'amq.rabbitmq.log' || !(internal || isBuiltIn(name)));
  const queues = list.queues().filter(({ exclusive }) => !exclusive);
  const versions = { rabbit_version: rabbitmqVersion, rabbitmq_version: rabbitmqVersion };
  return {
    ...versions,
    ...definitionsOf(list, exchanges, queues),
    parameters: parametersOf(list),
    global_parameters: [{ name: 'cluster_tags', value: [] }],
  };
}

/** With what an export leaves out, such as internal exchanges. */
export const allDefinitions = (list: Admin['list']) => ({
  ...definitionsOf(list, list.exchanges(), list.queues()),
  parameters: parametersOf(list),
});

const operatorPoliciesOf = (list: Admin['list']) =>
  list
    .policies(undefined, { operator: true })
    .map(({ vhost, name, pattern, definition, priority, 'apply-to': applyTo }) => ({
      vhost,
      name,
      component: 'operator_policy',
      value: { pattern, definition: inKeyOrder(definition), priority, 'apply-to': applyTo },
    }));

/** Of RabbitMQ's runtime parameters, the model has operator policies and a vhost's limits. */
export function parametersOf(list: Admin['list']): { vhost: string; name: string; component: string; value: object }[] {
  const limited = list.vhosts().filter(({ limits }) => Object.keys(limits).length > 0);
  return [
    ...operatorPoliciesOf(list),
    ...limited.map(({ name: vhost, limits: value }) => ({ vhost, name: 'limits', component: 'vhost-limits', value })),
  ];
}

export function definitionsOf(list: Admin['list'], exchanges: Rows.ExchangeRow[], queues: Rows.QueueRow[]) {
  const declaration = ({
    vhost,
    name,
    type,
    durable,
    auto_delete,
    arguments: args,
  }: Rows.ExchangeRow | Rows.QueueRow) => ({ name, vhost, type, durable, auto_delete, arguments: args });
  const kept = {
    exchange: new Set(exchanges.map(keyOf)),
    queue: new Set(queues.filter(({ name }) => !isBuiltIn(name)).map(keyOf)),
  };
  const isKept = (kind: 'queue' | 'exchange', vhost: string, name: string): boolean =>
    kept[kind].has(keyOf({ vhost, name })) || (kind === 'exchange' && isBuiltIn(name));
  return {
    users: list.users().map((user) => ({ ...user, hashing_algorithm: SHA_256, limits: {} })),
    vhosts: list.vhosts().map(({ name, description, tags, default_queue_type, limits }) => ({
      name,
      limits: Object.entries(limits),
      metadata: { description, tags, default_queue_type },
    })),
    permissions: list.permissions(),
    topic_permissions: list.topicPermissions(),
    parameters: operatorPoliciesOf(list),
    policies: list.policies(),
    queues: queues.map(declaration),
    exchanges: exchanges.map((row) => ({
      ...declaration(row),
      ...(row.internal && !isBuiltIn(row.name) && { internal: true }),
    })),
    // RabbitMQ also writes the bindings of what it leaves out, which nothing could import.
    bindings: list.bindings().filter(({ vhost, source, destination, destination_type: kind }) => {
      return source !== '' && isKept('exchange', vhost, source) && isKept(kind, vhost, destination);
    }),
  };
}
