import { resolve } from 'node:path';
import { listen } from './broker-server.ts';
import { type Caller, quit, readCall, refuseExtra, wholeNumber } from './command.ts';
import { serveLiveStage } from './live-server.ts';

const MIB = 2 ** 20;

const USAGE = {
  synopsis: '[--port N] [--definitions FILE] [--memory-limit MIB]',
  help: `Serves a model of RabbitMQ 4.2 on loopback for any AMQP 0-9-1 client, and a page that shows its traffic.

  --port N            The AMQP port: 5672 unless given, and any free one for 0.
  --definitions FILE  Starts with an export's vhosts, users, policies, exchanges, queues and bindings.
  --memory-limit MIB  The size of backlog that raises the memory alarm: 1024 unless given, and at most 2048.`,
};

const OPTIONS = {
  port: { type: 'string', default: '5672' },
  definitions: { type: 'string' },
  'memory-limit': { type: 'string', default: '1024' },
} as const;

/** Exits with 2 for a wrong call or a bad file, and with 1 if it cannot listen. */
export async function serveBroker(args: string[], { command, folder }: Caller): Promise<void> {
  const { port, memoryLimit, file } = readCall(args, { ...USAGE, command }, OPTIONS, ({ values, positionals }) => {
    refuseExtra(positionals);
    return {
      port: wholeNumber('--port', values.port, 0, 65_535),
      memoryLimit: wholeNumber('--memory-limit', values['memory-limit'], 1, 2048) * MIB,
      file: values.definitions,
    };
  });
  const preload = file === undefined ? undefined : (await import('./preload.ts')).readPreload(resolve(folder, file));
  const server = await listen(port, { memoryLimit }).catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE' ? 'is in use, perhaps by RabbitMQ itself' : `cannot be used (${error.code})`;
    return quit(1, `Port ${port} ${cause}. Choose another: ${command} --port N`);
  });
  const loaded = preload?.(server.broker) ?? [];
  const stage = await serveLiveStage(server);
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => {
      stage.close();
      void server.close();
    });
  console.log(
    [
      'This is a teaching broker, a model of RabbitMQ 4.2. It keeps nothing on disk: all is lost when it stops.',
      `Listening on ${server.url}`,
      ...loaded,
      `Watch it live at ${stage.url}`,
    ].join('\n'),
  );
}
