import type { Gate, Unavailable } from './cluster/gate.ts';
import type { ClusterNode } from './cluster/node.ts';
import { erlangValue } from './wire/erlang.ts';
import { AmqpError, preconditionFailed } from './wire/errors.ts';
import type { Field, Table } from './wire/table.ts';

export interface Resource {
  readonly kind: 'queue' | 'exchange';
  readonly name: string;
  readonly vhost: { readonly name: string };
}

export type Access = 'configure' | 'write' | 'read';

/** Whoever changes the topology: a connection, or the operator. */
export interface Actor {
  readonly node: ClusterNode;
  /** Returns only once the gate has been passed, so call it before changing anything. */
  waitFor(gate: Gate, refusal: () => Unavailable): void;
  /** Throws if the access is not granted. With `topicKey` it is a topic permission that is checked. */
  permit(access: Access, resource: Resource, topicKey?: string): void;
  /** Set for a connection, which may own exclusive queues and is kept from those of others. */
  readonly exclusiveQueues?: Set<Resource>;
}

export function label({ kind, name, vhost }: Resource): string {
  return `${kind} '${name}' in vhost '${vhost.name}'`;
}

export function notFound(resource: Resource): AmqpError {
  return new AmqpError('NOT_FOUND', `no ${label(resource)}`);
}

export function withoutLineBreaks(name: string): string {
  return name.replace(/[\r\n]/g, '');
}

export function refuseReservedName({ kind, name }: Resource): void {
  if (!name.startsWith('amq.')) return;
  throw new AmqpError('ACCESS_REFUSED', `${kind} name '${name}' contains reserved prefix 'amq.*'`);
}

/** A queue's dead-letter exchange, or an exchange's alternate, takes the rights that a binding would. */
export function permitForwarding(actor: Actor, resource: Resource, args: Table, argument: string): void {
  const target = args.get(argument);
  if (!target) return;
  if (target.type !== 'longstr') {
    throw preconditionFailed(`invalid type '${target.type}' for arg '${argument}' in ${label(resource)}`);
  }
  actor.permit('read', resource);
  actor.permit('write', { kind: 'exchange', name: target.value, vhost: resource.vhost });
}

export function requireSameFlag<T>(resource: Resource, name: string, received: T, current: T): void {
  if (received !== current) throw inequivalent(resource, name, `'${received}'`, `'${current}'`);
}

export function requireSameArgument(resource: Resource, name: string, received: Table, current: Table): void {
  const [asked, held] = [received.get(name), current.get(name)];
  if (asked?.type === held?.type && asked?.value === held?.value) return;
  if (asked && held) {
    if (erlangValue(asked) !== erlangValue(held)) throw inequivalent(resource, name, quote(asked), quote(held));
  } else if (asked || held) {
    throw inequivalent(resource, name, quoteWithType(asked), quoteWithType(held));
  }
}

function quote(field: Field): string {
  return `'${field.type === 'longstr' ? field.value : erlangValue(field)}'`;
}

function quoteWithType(field: Field | undefined): string {
  return field ? `the value ${quote(field)} of type '${field.type}'` : 'none';
}

function inequivalent(resource: Resource, name: string, received: string, current: string): AmqpError {
  return preconditionFailed(
    `inequivalent arg '${name}' for ${label(resource)}: received ${received} but current is ${current}`,
  );
}
