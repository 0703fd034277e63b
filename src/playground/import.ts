// Someone's definitions file as a sketch: whatever a broker took of it, and a list of the rest.
import { type Admin, isPolicyKey } from '../../broker/index.ts';
import { isBuiltIn } from '../ops/definitions/effects.ts';
import { loadDefinitions } from '../ops/definitions/load.ts';
import { readDefinitions } from '../ops/definitions/text.ts';
import { idleBroker } from '../ops/idle-broker.ts';
import { withoutSecrets } from './secrets.ts';
import { blankSketch, type Policy, type Sketch, type Topology } from './sketch.ts';

/** Throws a DefinitionsError if the file cannot be read. */
export function importSketch(name: string, bytes: Uint8Array): Sketch {
  const { definitions, count } = withoutSecrets(readDefinitions(bytes));
  const broker = idleBroker();
  const omissions = loadDefinitions(definitions, broker);
  if (count > 0) omissions.unshift({ kind: 'credentials', count });
  const topology = topologyOf(broker.admin.list);
  // Every broker starts with these two, whether or not the file has them.
  const { vhosts, policies, exchanges, queues, users } = definitions;
  const hasRoot =
    vhosts.some(({ name }) => name === '/') || [policies, exchanges, queues].flat().some(({ vhost }) => vhost === '/');
  const hasGuest = users.some(({ name }) => name === 'guest');
  return {
    ...blankSketch(name),
    ...topology,
    vhosts: topology.vhosts.filter(({ name }) => hasRoot || name !== '/'),
    users: topology.users.filter(({ name }) => hasGuest || name !== 'guest'),
    permissions: topology.permissions.filter(({ user }) => hasGuest || user !== 'guest'),
    omissions,
  };
}

function topologyOf(list: Admin['list']): Topology {
  const policies = (operator: boolean): Policy[] =>
    list.policies(undefined, { operator }).map(({ 'apply-to': applyTo, ...policy }) => ({
      ...policy,
      applyTo: applyTo as Policy['applyTo'],
      operator,
      ...(Object.keys(policy.definition).some((key) => !isPolicyKey(key, operator)) && { imported: true }),
    }));
  return {
    vhosts: list.vhosts().map(({ name, description, tags, default_queue_type: defaultQueueType }) => ({
      name,
      description,
      tags,
      defaultQueueType,
    })),
    exchanges: list
      .exchanges()
      .filter(({ name }) => !isBuiltIn(name))
      .map(({ vhost, name, type, durable, auto_delete: autoDelete, internal, arguments: args }) => ({
        vhost,
        name,
        type,
        durable,
        autoDelete,
        internal,
        arguments: args,
      })),
    queues: list.queues().map(({ vhost, name, durable, auto_delete: autoDelete, arguments: args }) => ({
      vhost,
      name,
      durable,
      autoDelete,
      arguments: args,
    })),
    bindings: list
      .bindings()
      .filter(({ source }) => source !== '')
      .map(({ vhost, source, destination, destination_type: to, routing_key: key, arguments: args }) => ({
        vhost,
        source,
        destination,
        to,
        key,
        arguments: args,
      })),
    policies: [...policies(false), ...policies(true)],
    users: list.users().map(({ name, tags }) => ({ name, tags })),
    permissions: list.permissions(),
    topicPermissions: list.topicPermissions(),
  };
}
