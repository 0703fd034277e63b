// Every method of AMQP 0-9-1 with RabbitMQ's extensions: class id, method id, fields in wire order.
// Fields that start with an underscore are reserved: they are on the wire but not in a Method.
import { bit, clientTable, long, longlong, longstr, octet, short, shortstr, table, type ValueOf } from './domains.ts';

const tuning = { channelMax: short, frameMax: long, heartbeat: short };
const closing = { replyCode: short, replyText: shortstr, classId: short, methodId: short };
const address = { exchange: shortstr, routingKey: shortstr };
const delivery = { deliveryTag: longlong, redelivered: bit, ...address } as const;
const onQueue = { _ticket: short, queue: shortstr };
const onExchange = { _ticket: short, exchange: shortstr };
const options = { noWait: bit, arguments: table } as const;
const exchangeBinding = { _ticket: short, destination: shortstr, source: shortstr, routingKey: shortstr, ...options };

export const METHODS = {
  'connection.start': [
    10,
    10,
    { versionMajor: octet, versionMinor: octet, serverProperties: table, mechanisms: longstr, locales: longstr },
  ],
  'connection.start-ok': [
    10,
    11,
    { clientProperties: clientTable, mechanism: shortstr, response: longstr, locale: shortstr },
  ],
  'connection.secure': [10, 20, { challenge: longstr }],
  'connection.secure-ok': [10, 21, { response: longstr }],
  'connection.tune': [10, 30, tuning],
  'connection.tune-ok': [10, 31, tuning],
  'connection.open': [10, 40, { virtualHost: shortstr, _capabilities: shortstr, _insist: bit }],
  'connection.open-ok': [10, 41, { _knownHosts: shortstr }],
  'connection.close': [10, 50, closing],
  'connection.close-ok': [10, 51, {}],
  'connection.blocked': [10, 60, { reason: shortstr }],
  'connection.unblocked': [10, 61, {}],
  'connection.update-secret': [10, 70, { newSecret: longstr, reason: shortstr }],
  'connection.update-secret-ok': [10, 71, {}],

  'channel.open': [20, 10, { _outOfBand: shortstr }],
  'channel.open-ok': [20, 11, { _channelId: longstr }],
  'channel.flow': [20, 20, { active: bit }],
  'channel.flow-ok': [20, 21, { active: bit }],
  'channel.close': [20, 40, closing],
  'channel.close-ok': [20, 41, {}],

  'access.request': [30, 10, { realm: shortstr, exclusive: bit, passive: bit, active: bit, write: bit, read: bit }],
  'access.request-ok': [30, 11, { ticket: short }],

  'exchange.declare': [
    40,
    10,
    { ...onExchange, type: shortstr, passive: bit, durable: bit, autoDelete: bit, internal: bit, ...options },
  ],
  'exchange.declare-ok': [40, 11, {}],
  'exchange.delete': [40, 20, { ...onExchange, ifUnused: bit, noWait: bit }],
  'exchange.delete-ok': [40, 21, {}],
  'exchange.bind': [40, 30, exchangeBinding],
  'exchange.bind-ok': [40, 31, {}],
  'exchange.unbind': [40, 40, exchangeBinding],
  'exchange.unbind-ok': [40, 51, {}],

  'queue.declare': [50, 10, { ...onQueue, passive: bit, durable: bit, exclusive: bit, autoDelete: bit, ...options }],
  'queue.declare-ok': [50, 11, { queue: shortstr, messageCount: long, consumerCount: long }],
  'queue.bind': [50, 20, { ...onQueue, ...address, ...options }],
  'queue.bind-ok': [50, 21, {}],
  'queue.purge': [50, 30, { ...onQueue, noWait: bit }],
  'queue.purge-ok': [50, 31, { messageCount: long }],
  'queue.delete': [50, 40, { ...onQueue, ifUnused: bit, ifEmpty: bit, noWait: bit }],
  'queue.delete-ok': [50, 41, { messageCount: long }],
  'queue.unbind': [50, 50, { ...onQueue, ...address, arguments: table }],
  'queue.unbind-ok': [50, 51, {}],

  'basic.qos': [60, 10, { prefetchSize: long, prefetchCount: short, global: bit }],
  'basic.qos-ok': [60, 11, {}],
  'basic.consume': [
    60,
    20,
    { ...onQueue, consumerTag: shortstr, noLocal: bit, noAck: bit, exclusive: bit, ...options },
  ],
  'basic.consume-ok': [60, 21, { consumerTag: shortstr }],
  'basic.cancel': [60, 30, { consumerTag: shortstr, noWait: bit }],
  'basic.cancel-ok': [60, 31, { consumerTag: shortstr }],
  'basic.publish': [60, 40, { _ticket: short, ...address, mandatory: bit, immediate: bit }],
  'basic.return': [60, 50, { replyCode: short, replyText: shortstr, ...address }],
  'basic.deliver': [60, 60, { consumerTag: shortstr, ...delivery }],
  'basic.get': [60, 70, { ...onQueue, noAck: bit }],
  'basic.get-ok': [60, 71, { ...delivery, messageCount: long }],
  'basic.get-empty': [60, 72, { _clusterId: shortstr }],
  'basic.ack': [60, 80, { deliveryTag: longlong, multiple: bit }],
  'basic.reject': [60, 90, { deliveryTag: longlong, requeue: bit }],
  'basic.recover-async': [60, 100, { requeue: bit }],
  'basic.recover': [60, 110, { requeue: bit }],
  'basic.recover-ok': [60, 111, {}],
  'basic.nack': [60, 120, { deliveryTag: longlong, multiple: bit, requeue: bit }],

  'confirm.select': [85, 10, { noWait: bit }],
  'confirm.select-ok': [85, 11, {}],

  'tx.select': [90, 10, {}],
  'tx.select-ok': [90, 11, {}],
  'tx.commit': [90, 20, {}],
  'tx.commit-ok': [90, 21, {}],
  'tx.rollback': [90, 30, {}],
  'tx.rollback-ok': [90, 31, {}],
} as const;

export type MethodName = keyof typeof METHODS;

type Fields<Spec> = { [Key in keyof Spec as Key extends `_${string}` ? never : Key]: ValueOf<Spec[Key]> };

export type MethodOf<Name extends MethodName> = {
  [Each in Name]: { readonly name: Each } & Fields<(typeof METHODS)[Each][2]>;
}[Name];

export type Method = MethodOf<MethodName>;

export function carriesContent({ name }: Method): boolean {
  return name === 'basic.publish' || name === 'basic.deliver' || name === 'basic.get-ok' || name === 'basic.return';
}
