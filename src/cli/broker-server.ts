import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import {
  Broker,
  type BrokerConfig,
  type BrokerEvent,
  type Connection,
  DEFAULT_CONFIG,
  type Endpoint,
  type Peer,
  Wire,
} from '../../broker/index.ts';
import { createPacer } from './pacer.ts';

/** Unsent bytes at which a client's consumers get no more, and at which its commands are no longer read. */
const STOP_DELIVERING_AT = 2 ** 20;
const STOP_READING_AT = 32 * 2 ** 20;
/** How long a closed connection's last bytes may take to leave. */
const LINGER = 3000;
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** What a socket's commands are handed to: the broker's connection, or something that stands before it. */
type Inlet = Endpoint & Pick<Connection, 'hear' | 'setWritable'>;

type Admit = (socket: Peer, connect: (peer: Peer) => Connection) => Inlet;

export interface BrokerServer {
  broker: Broker;
  url: string;
  /** Puts something between the broker and each client that connects from now on. */
  intercept(admit: Admit): void;
  /** Shuts the broker down, which tells its clients, and frees the port. */
  close(): Promise<void>;
}

/** Puts a broker on loopback TCP, on the real clock. Port 0 takes any free port. */
export async function listen(
  port: number,
  config: Partial<BrokerConfig> = {},
  observe?: (event: BrokerEvent) => void,
): Promise<BrokerServer> {
  const now = (): number => performance.timeOrigin + performance.now();
  let alarm: NodeJS.Timeout | undefined;
  const wakeAt = (time: number): void => {
    clearTimeout(alarm);
    alarm = setTimeout(() => broker.tick(), Math.min(Math.max(1, Math.ceil(time - now())), LONGEST_TIMEOUT)).unref();
  };
  const broker = new Broker({ now, random: Math.random, wakeAt, observe }, config);
  const sockets = new Set<Socket>();
  const pace = createPacer(now);
  let admit: Admit = (socket, connect) => connect(socket);
  const server = createServer({ noDelay: true }, (socket) => {
    const ends = {
      address: `${socket.remoteAddress}:${socket.remotePort}`,
      local: `${socket.localAddress}:${socket.localPort}`,
    };
    const connect = (peer: Peer): Connection => {
      const connection = broker.connect(peer, ends);
      let counted = 0;
      socket.on('data', () => {
        pace(connection.received.packets - counted);
        counted = connection.received.packets;
      });
      return connection;
    };
    serve(socket, (wire) => admit(wire, connect), { ...DEFAULT_CONFIG, ...config });
  });
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    broker,
    url: `amqp://guest:guest@127.0.0.1:${(server.address() as AddressInfo).port}`,
    intercept(given) {
      admit = given;
    },
    async close() {
      broker.stop('shutdown');
      for (const socket of sockets) hangUp(socket);
      await once(server.close(), 'close');
    },
  };
}

function hangUp(socket: Socket): void {
  socket.end();
  setTimeout(() => socket.destroy(), LINGER).unref();
}

function serve(socket: Socket, open: (wire: Peer) => Inlet, { maxMessageSize, handshakeTimeout }: BrokerConfig): void {
  let connection: Inlet | undefined;
  let blocked = false;
  let jammed = false;
  let congested = false;
  const updateReading = (): void => void (blocked || jammed ? socket.pause() : socket.resume());

  const wire = new Wire(
    {
      write(bytes) {
        socket.write(bytes);
        if (socket.writableLength < STOP_DELIVERING_AT) return;
        congested = true;
        connection?.setWritable(false);
        if (socket.writableLength < STOP_READING_AT) return;
        jammed = true;
        wire.setPaused(true);
        updateReading();
      },
      end: () => hangUp(socket),
      setReading(reading) {
        blocked = !reading;
        updateReading();
      },
    },
    (peer) => {
      clearTimeout(greeting);
      connection = open(peer);
      return connection;
    },
    // One write for each turn of the loop, whichever sockets' commands gave rise to it.
    { maxMessageSize, scheduleFlush: setImmediate },
  );
  // Until the protocol header has come, the broker knows nothing of this socket.
  const greeting = setTimeout(() => socket.destroy(), handshakeTimeout).unref();

  socket.on('data', (bytes: Buffer) => {
    // Part of a large message is a sign of life too.
    connection?.hear();
    wire.feed(bytes);
  });
  socket.on('drain', () => {
    if (!congested) return;
    congested = false;
    jammed = false;
    updateReading();
    connection?.setWritable(true);
    if (!jammed) wire.setPaused(false);
  });
  // A reset is one more way for a client to leave, and 'close' follows it.
  socket.on('error', () => {});
  socket.on('close', () => connection?.peerLost());
}
