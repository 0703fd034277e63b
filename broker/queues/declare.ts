// Declaring and deleting queues. The order of the checks is RabbitMQ's, as it decides which error wins.
import {
  type Actor,
  label,
  permitForwarding,
  type Resource,
  refuseReservedName,
  requireSameArgument,
  requireSameFlag,
  withoutLineBreaks,
} from '../resource.ts';
import type { Vhost } from '../vhost.ts';
import { AmqpError, preconditionFailed } from '../wire/errors.ts';
import { longstr, sortTable, type Table } from '../wire/table.ts';
import { QUEUE_ARGUMENTS, validateQueueArguments } from './arguments.ts';
import { ClassicQueue } from './classic.ts';
import type { Queue, QueueSpec } from './queue.ts';
import { QuorumQueue } from './quorum.ts';
import { StreamQueue } from './stream.ts';

const QUEUE_TYPES = { classic: ClassicQueue, quorum: QuorumQueue, stream: StreamQueue };

interface QueueRequest {
  readonly name: string;
  readonly durable: boolean;
  readonly exclusive: boolean;
  readonly autoDelete: boolean;
  readonly arguments: Table;
}

export function declareQueue(vhost: Vhost, request: QueueRequest, actor: Actor): Queue {
  const args = withQueueType(vhost, request);
  const resource = chooseName(vhost, request.name, args);
  const spec: QueueSpec = {
    name: resource.name,
    durable: request.durable && !request.exclusive,
    autoDelete: request.autoDelete,
    owner: request.exclusive ? actor : undefined,
    arguments: args,
  };
  actor.permit('configure', resource);
  const existing = vhost.queues.get(spec.name);
  if (existing) {
    existing.placement?.admit(actor, 'declare');
    requireEquivalent(existing, spec);
    return existing;
  }
  permitForwarding(actor, resource, args, 'x-dead-letter-exchange');
  const type = validateQueueArguments(resource, args);
  if (type !== 'classic') requireReplicable(resource, spec);
  const queue = new QUEUE_TYPES[type](vhost, spec, actor.node);
  const { cluster } = vhost.runtime;
  const what = `${type === 'quorum' ? 'quorum ' : ''}${label(resource)} on node '${actor.node.name}'`;
  cluster.agree(actor, `Could not declare ${what} because the metadata store operation timed out`);
  cluster.place(queue);
  queue.open(vhost.queues);
  return queue;
}

/** Gives the number of ready messages that went with it, which for a stream RabbitMQ does not count. */
export function deleteQueue(
  vhost: Vhost,
  given: string,
  guards: { ifUnused: boolean; ifEmpty: boolean },
  actor: Actor,
): number {
  const name = withoutLineBreaks(given);
  actor.permit('configure', { kind: 'queue', name, vhost });
  const queue = vhost.queues.get(name);
  if (!queue) return 0;
  requireAccess(queue, actor);
  queue.checkDeletion(guards.ifUnused, guards.ifEmpty);
  vhost.runtime.cluster.agree(actor, 'The operation to delete the queue from the metadata store timed out');
  const ready = queue.type === 'stream' ? 0 : queue.ready;
  queue.delete('deleted');
  return ready;
}

/** The operator is not kept from an exclusive queue. */
export function requireAccess(queue: Queue, actor: Actor): Queue {
  if (queue.spec.owner && actor.exclusiveQueues && queue.spec.owner !== actor) throw locked(queue);
  return queue;
}

function locked(queue: Queue): AmqpError {
  return new AmqpError(
    'RESOURCE_LOCKED',
    `cannot obtain exclusive access to locked ${label(queue)}. It could be originally declared on another ` +
      'connection or the exclusive property value does not match that of the original declaration.',
  );
}

/** The vhost's default type applies only to a queue that could be of that type. */
function withQueueType(vhost: Vhost, { durable, exclusive, autoDelete, arguments: args }: QueueRequest): Table {
  if (args.has('x-queue-type')) return args;
  const type = durable && !exclusive && !autoDelete ? vhost.defaultQueueType : 'classic';
  return sortTable(new Map(args).set('x-queue-type', longstr(type)));
}

function chooseName(vhost: Vhost, given: string, args: Table): Resource {
  const resource: Resource = { kind: 'queue', name: withoutLineBreaks(given), vhost };
  refuseReservedName(resource);
  if (resource.name !== '') return resource;
  const type = args.get('x-queue-type')?.value;
  if (type === 'quorum' || type === 'stream') {
    throw preconditionFailed(`Cannot declare a server-named queue for type rabbit_${type}_queue`);
  }
  return { ...resource, name: vhost.runtime.generateName('amq.gen-') };
}

function requireEquivalent(queue: Queue, asked: QueueSpec): void {
  const held = queue.spec;
  if (asked.owner !== held.owner) throw locked(queue);
  requireSameFlag(queue, 'durable', asked.durable, held.durable);
  requireSameFlag(queue, 'auto_delete', asked.autoDelete, held.autoDelete);
  for (const name of QUEUE_ARGUMENTS[queue.type]) requireSameArgument(queue, name, asked.arguments, held.arguments);
}

function requireReplicable(queue: Resource, { autoDelete, owner, durable }: QueueSpec): void {
  const property = autoDelete ? 'auto-delete' : owner ? 'exclusive-owner' : !durable && 'non-durable';
  if (property) throw preconditionFailed(`invalid property '${property}' for ${label(queue)}`);
}
