import { Broker, type Connection, type Method, tableFrom } from '../broker/index.ts';

type OnCommand = (method: Method, connection: Connection) => void;

/** A core with no observer, and one connection to it with channel 1 open. */
export function openCore(onCommand: OnCommand): { broker: Broker; connection: Connection } {
  const broker = new Broker({ now: Date.now, random: Math.random, wakeAt() {} });
  return { broker, connection: openChannel(broker, onCommand) };
}

export function openChannel(broker: Broker, onCommand: OnCommand): Connection {
  let open = false;
  const connection: Connection = broker.connect({
    send: (_, method) => open && onCommand(method, connection),
    heartbeat() {},
    close() {},
  });
  const login = { clientProperties: tableFrom(), mechanism: 'PLAIN', response: '\0guest\0guest', locale: 'en_US' };
  connection.receive(0, { name: 'connection.start-ok', ...login });
  connection.receive(0, { name: 'connection.tune-ok', channelMax: 2047, frameMax: 131_072, heartbeat: 0 });
  connection.receive(0, { name: 'connection.open', virtualHost: '/' });
  connection.receive(1, { name: 'channel.open' });
  open = true;
  return connection;
}

export function subscribe(connection: Connection, queue: string, prefetchCount: number): void {
  const flags = { noLocal: false, noAck: false, exclusive: false, noWait: false };
  connection.receive(1, { name: 'basic.qos', prefetchSize: 0, prefetchCount, global: false });
  connection.receive(1, { name: 'basic.consume', queue, consumerTag: '', ...flags, arguments: tableFrom() });
}
