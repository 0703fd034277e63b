// A broker on virtual time, and clients that reach it through the method-level interface.
import { Broker, createContent, tableFrom, Wire } from '../../broker/index.ts';
import { handshake, method } from './commands.ts';

export const START = Date.UTC(2027, 0, 1);

export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Plays seeds 1 to `count`, and gives their results. A failure names its seed. */
export function playSeeds(count, play) {
  return Array.from({ length: count }, (_, i) => {
    try {
      return play(i + 1);
    } catch (cause) {
      throw new Error(`Seed ${i + 1}: ${cause.message}`, { cause });
    }
  });
}

export function createWorld(config = {}, start = START, seed = 1) {
  let now = start;
  let alarm = Infinity;
  const events = [];
  const host = {
    now: () => now,
    random: seededRandom(seed),
    wakeAt: (time) => {
      alarm = time;
    },
    observe: (event) => events.push(event),
  };
  const broker = new Broker(host, config);
  return {
    broker,
    admin: broker.admin,
    events,
    now: host.now,
    /** The events since the last call. */
    news: () => events.splice(0),
    connect: (options) => connect(broker, options),
    /** A byte-level connection. `connection()` gives the broker's end, once the protocol header has been fed. */
    dial(socket, options = {}) {
      let connection = null;
      const open = (peer) => {
        connection = broker.connect(peer);
        return connection;
      };
      return { wire: new Wire(socket, open, options), connection: () => connection };
    },
    pass(ms) {
      const end = now + ms;
      while (alarm <= end) {
        now = Math.max(now, alarm);
        alarm = Infinity;
        broker.tick();
      }
      now = end;
    },
  };
}

/** A connection with channel 1 open, if the broker lets it get that far. */
function connect(broker, { node, address, ...login } = {}) {
  const client = {
    received: [],
    heartbeats: 0,
    closed: false,
    /** Gives what came back. */
    send(name, fields, channel = name.startsWith('connection.') ? 0 : 1, content = undefined) {
      const before = client.received.length;
      client.endpoint.receive(channel, method(name, fields), content);
      return client.received.slice(before);
    },
    publish(routingKey, body, { exchange, mandatory, headers, ...properties } = {}) {
      const content = createContent({ ...properties, headers: headers && tableFrom(headers) }, Buffer.from(body));
      return client.send('basic.publish', { exchange, routingKey, mandatory }, 1, content);
    },
    all: (name) => client.received.filter((command) => command.name === name),
    /** The reply text of the last close that the broker sent. */
    error: () => client.received.findLast(({ name }) => name.endsWith('.close'))?.replyText,
    bodies: () => client.all('basic.deliver').map(summary),
    drain(queue) {
      const [reply] = client.send('basic.get', { queue, noAck: true });
      return reply.content ? [summary(reply), ...client.drain(queue)] : [];
    },
  };
  const peer = {
    send: (channel, sent, content) => client.received.push({ ...sent, channel, content }),
    heartbeat: () => client.heartbeats++,
    close: () => {
      client.closed = true;
    },
  };
  client.endpoint = broker.connect(peer, { node, address });
  for (const step of handshake(login)) client.endpoint.receive(0, step);
  client.send('channel.open');
  return client;
}

function summary({ content, redelivered }) {
  return `${Buffer.from(content.body)}${redelivered ? ' again' : ''}`;
}
