// What `rabbitmqctl export_definitions` and `/api/definitions` write and read.
import { type Admin, AmqpError, type Rows } from '../../../broker/index.ts';
import { applyAdminEffect } from '../../sim/admin-effects.ts';
import { idleBroker } from '../idle-broker.ts';
import { installationOf } from '../installation.ts';
import type { Site } from '../site.ts';
import { effectsOf, isBuiltIn, keyOf } from './effects.ts';
import { DefinitionsError, parseDefinitions, SHA_256 } from './file.ts';
import { loadDefinitions, unmodelledIn } from './load.ts';

export { DefinitionsError };

const MAX_DEFINITIONS = 5000;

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
    global_parameters: [{ name: 'cluster_tags', value: [] }],
  };
}

/** RabbitMQ stops half way through a bad file. Here it is tried on a copy of the broker first. */
export function importDefinitions(site: Site, json: unknown, node = site.node): void {
  const { list } = site.broker.admin;
  const definitions = parseDefinitions(json);
  const [unmodelled] = unmodelledIn(definitions);
  if (unmodelled) {
    const what =
      unmodelled.kind === 'parameter' ? `${unmodelled.component} parameters` : `hashes other than ${SHA_256}`;
    throw new DefinitionsError(`Warren does not model ${what}.`);
  }
  const effects = effectsOf(definitions, list);
  if (effects.length > MAX_DEFINITIONS)
    throw new DefinitionsError(
      `Warren imports at most ${MAX_DEFINITIONS} definitions at a time, not ${effects.length}.`,
    );
  const copy = idleBroker();
  copy.admin.deleteUser('guest');
  copy.admin.deleteVhost('/');
  loadDefinitions(parseDefinitions(definitionsOf(list, list.exchanges(), list.queues())), copy);
  for (const effect of effects) {
    try {
      applyAdminEffect(effect, copy);
    } catch (error) {
      throw error instanceof AmqpError ? new DefinitionsError(error.explanation, { cause: error, effect }) : error;
    }
  }
  for (const effect of effects) site.apply({ ...effect, node });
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
    vhosts: list.vhosts().map(({ name, description, tags, default_queue_type }) => ({
      name,
      limits: [],
      metadata: { description, tags, default_queue_type },
    })),
    permissions: list.permissions(),
    topic_permissions: list.topicPermissions(),
    parameters: list
      .policies(undefined, { operator: true })
      .map(({ vhost, name, ...value }) => ({ vhost, name, component: 'operator_policy', value })),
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
