// A throwaway RabbitMQ from conda-forge, on free loopback ports, with its data in a temporary folder.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { CACHE, fromConda } from '../support/conda.ts';

const VERSION = '4.2.5';
const PREFIX = join(CACHE, `rabbitmq-${VERSION}`);
const BOOT_TIMEOUT = 180_000;

export interface RabbitMQ {
  url: string;
  port: number;
  ports: { http: number; clustering: number; epmd: number };
  /** Holds its configuration, data and log. Tools run there. */
  home: string;
  /** A call to the HTTP API as guest; `path` follows /api/. */
  http(method: string, path: string, body?: unknown): Promise<Response>;
  /** Runs rabbitmqctl or one of its siblings against this node, and gives what it printed. */
  run(tool: string, ...args: string[]): Promise<string>;
  /** The same, for a command that may fail or read its input. */
  attempt(tool: string, args: string[], stdin?: string): Promise<{ stdout: string; stderr: string; exitCode: number }>;
  /** Stops it and starts it again on the same ports and data. */
  restart(how: 'shutdown' | 'crash'): Promise<void>;
  /** Ends it and deletes its data. */
  stop(): Promise<void>;
}

/** `settings` are further lines of rabbitmq.conf. A node started `beside` another can join it, and must stop first. */
export async function startRabbitMQ(
  settings: string[] = [],
  { name = 'rabbit@localhost', beside }: { name?: string; beside?: RabbitMQ } = {},
): Promise<RabbitMQ> {
  fromConda(`rabbitmq-server=${VERSION}`, PREFIX, 'rabbitmq-server');
  const [port, httpPort, distributionPort, freePort] = (await freePorts(4)) as [number, number, number, number];
  const epmdPort = beside?.ports.epmd ?? freePort;
  const home = mkdtempSync(join(tmpdir(), 'warren-rabbitmq-'));
  const configuration = [
    `listeners.tcp.default = 127.0.0.1:${port}`,
    'distribution.listener.interface = 127.0.0.1',
    'management.tcp.ip = 127.0.0.1',
    `management.tcp.port = ${httpPort}`,
    ...settings,
  ];
  writeFileSync(join(home, 'rabbitmq.conf'), `${configuration.join('\n')}\n`);
  writeFileSync(join(home, 'enabled_plugins'), '[rabbitmq_management,rabbitmq_consistent_hash_exchange].');
  const env = {
    // The cookie is there.
    HOME: beside?.home ?? home,
    PATH: [join(PREFIX, 'lib', 'rabbitmq', 'sbin'), join(PREFIX, 'bin'), process.env.PATH].join(delimiter),
    LANG: 'C.UTF-8',
    ERL_EPMD_ADDRESS: '127.0.0.1',
    ERL_EPMD_PORT: String(epmdPort),
    RABBITMQ_NODENAME: name,
    RABBITMQ_DIST_PORT: String(distributionPort),
    RABBITMQ_CONFIG_FILE: join(home, 'rabbitmq.conf'),
    RABBITMQ_ENABLED_PLUGINS_FILE: join(home, 'enabled_plugins'),
    RABBITMQ_MNESIA_BASE: join(home, 'data'),
    RABBITMQ_LOG_BASE: join(home, 'log'),
    // Idle schedulers otherwise spin, and take the processor from whatever runs beside them.
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: '+sbwt none +sbwtdcpu none +sbwtdio none',
    RABBITMQ_CTL_ERL_ARGS: '+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none',
  };

  // Left to itself, Erlang would start an epmd that outlives us.
  const epmd = beside ? undefined : spawn('epmd', [], { env, stdio: 'ignore', detached: true });
  let server: ChildProcess | undefined;
  const boot = (): Promise<void> => {
    server = spawn('rabbitmq-server', [], { env, cwd: home, stdio: ['ignore', 'pipe', 'pipe'], detached: true });
    return booted(server);
  };
  const cleanUp = (): void => {
    for (const child of [server, epmd]) signalGroup(child, 'SIGKILL');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const end = async (signal: NodeJS.Signals): Promise<void> => {
    if (signalGroup(server, signal)) await once(server as ChildProcess, 'close');
  };
  const interrupted = (): never => process.exit(130);
  process.once('exit', cleanUp).once('SIGINT', interrupted).once('SIGTERM', interrupted);
  const stop = async (): Promise<void> => {
    await end('SIGKILL');
    process.off('exit', cleanUp).off('SIGINT', interrupted).off('SIGTERM', interrupted);
    cleanUp();
  };
  await boot().catch(async (error) => {
    await stop();
    throw error;
  });

  const attempt: RabbitMQ['attempt'] = (tool, args, stdin = '') =>
    new Promise((resolve) => {
      const child = execFile(tool, args, { env, cwd: home }, (_, stdout, stderr) =>
        resolve({ stdout, stderr, exitCode: child.exitCode ?? 1 }),
      );
      child.stdin?.end(stdin);
    });

  return {
    url: `amqp://guest:guest@127.0.0.1:${port}`,
    port,
    ports: { http: httpPort, clustering: distributionPort, epmd: epmdPort },
    home,
    http: (method, path, body) =>
      fetch(`http://127.0.0.1:${httpPort}/api/${path}`, {
        method,
        headers: { authorization: `Basic ${btoa('guest:guest')}`, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      }),
    async run(tool, ...args) {
      const { stdout, stderr, exitCode } = await attempt(tool, args);
      if (exitCode !== 0) throw new Error(`${tool} ${args.join(' ')} exited with ${exitCode}:\n${stderr}`);
      return stdout;
    },
    attempt,
    restart: (how) => end(how === 'crash' ? 'SIGKILL' : 'SIGTERM').then(boot),
    stop,
  };
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function booted(server: ChildProcess): Promise<void> {
  let output = '';
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`RabbitMQ did not start:\n${output}`));
    setTimeout(fail, BOOT_TIMEOUT).unref();
    server.once('close', fail).once('error', reject);
    for (const stream of [server.stdout, server.stderr]) {
      stream?.on('data', (text) => {
        output += text;
        if (output.includes('completed with')) resolve();
      });
    }
  });
}

/** The start script and the Erlang runtime under it are one process group. False if it has already ended. */
function signalGroup(child: ChildProcess | undefined, signal: NodeJS.Signals): boolean {
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return false;
  return process.kill(-child.pid, signal);
}
