// Our tools on a broker that is set up as tests/real sets up RabbitMQ. Its clients come over TCP, on virtual time.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { standardInstallation } from '../../src/ops/installation.ts';
import { nodeLog } from '../../src/ops/log/log.ts';
import { createSite } from '../support/site.ts';
import { play, SETTLE } from './transcript.ts';

const PLUGINS = ['rabbitmq_management', 'rabbitmq_consistent_hash_exchange'];

function installation(node) {
  const standard = standardInstallation(node);
  return {
    ...standard,
    listeners: standard.listeners.map((listener) => ({ ...listener, interface: '127.0.0.1' })),
    dataDirectory: `/home/data/${node}`,
    configFiles: ['/home/rabbitmq.conf'],
    logFile: `/home/log/${node}.log`,
    enabledPluginsFile: '/home/enabled_plugins',
  };
}

export async function playOnModel(script, nodes = ['rabbit@localhost']) {
  const caller = { home: '/home', cookie: 'any' };
  const { site, admin, files, run, dial, pass } = createSite(
    { nodes, unjoined: nodes.slice(1) },
    { installation, caller },
  );
  admin.setPlugins(PLUGINS);
  files.set('/home/enabled_plugins', `[${PLUGINS}].`);
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (socket) => {
    const { wire, connection } = dial({ write: (bytes) => socket.write(bytes), end: () => socket.end() });
    sockets.add(socket);
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      wire.feed(bytes);
      pass(20);
    });
    socket.on('close', () => {
      sockets.delete(socket);
      connection()?.peerLost();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await play(script, {
      url: `amqp://127.0.0.1:${server.address().port}`,
      run,
      write: (path, text) => files.set(path, text),
      log: () => nodeLog(site, site.node),
      async settle(clients) {
        while (sockets.size > clients.count) await setImmediate();
        pass(SETTLE);
      },
      plain: (text) => text,
    });
  } finally {
    for (const socket of sockets) socket.destroy();
    server.close();
  }
}
