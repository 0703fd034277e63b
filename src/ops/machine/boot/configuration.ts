// Reads a node's configuration files, and turns their settings into the model's.
import type { NodeConfig, Threshold } from '../../../../broker/index.ts';
import type { AdminEffect } from '../../../sim/effects/admin.ts';
import { joined } from '../../paths.ts';
import { type Filesystem, failureOf } from '../files.ts';
import { EVERY_ADDRESS } from '../hosts.ts';
import type { Boot, Environment } from '../state.ts';
import { parseConf } from './conf-parser.ts';
import { objectionTo, type Settings } from './conf-schema.ts';
import type { BootConsole } from './console.ts';
import { plainError } from './failures.ts';
import type { Layout } from './layout.ts';

export function configFilesOf(files: Filesystem, { configFile, configDirectory }: Layout): string[] {
  const names = failureOf(() => files.list(configDirectory)) ? [] : files.list(configDirectory);
  const more = names.filter((name) => name.endsWith('.conf')).map((name) => joined(configDirectory, name));
  return [configFile, ...more].filter((path) => files.exists(path));
}

/** A later setting replaces an earlier one. Throws a `BootFailure`. */
export function readSettings(files: Filesystem, paths: string[], console: BootConsole): Settings {
  const settings: Settings = new Map();
  const errors: string[] = [];
  for (const path of paths) {
    const text = files.peek(path);
    const parsed = text === undefined ? undefined : parseConf(text);
    if (Array.isArray(parsed)) for (const [key, value] of parsed) settings.set(key, value);
    else if (parsed)
      errors.push(`  - Syntax error in ${path} after line ${parsed.badLine} column 1, parsing incomplete`);
    else errors.push(`  - Could not open file (${path}) for Reason undefined`);
  }
  if (errors.length > 0) {
    console.log('error', 'Error parsing configuration:', ...errors, 'Are these files using the Cuttlefish format?');
    throw plainError('failed_to_parse_configuration_file');
  }
  const objection = objectionTo(settings);
  if (!objection) return settings;
  console.log('error', ...objection.notes, `Error preparing configuration in phase ${objection.phase}:`);
  console.log('error', ...objection.errors.map((error) => `  - ${error}`));
  throw plainError('failed_to_prepare_configuration');
}

const NUMBERS = {
  heartbeat: 'heartbeat',
  channel_max: 'channelMax',
  handshake_timeout: 'handshakeTimeout',
  max_message_size: 'maxMessageSize',
  consumer_timeout: 'consumerTimeout',
  channel_tick_interval: 'channelTickInterval',
} as const;

const THRESHOLDS = { vm_memory_high_watermark: 'memoryWatermark', disk_free_limit: 'diskFreeLimit' } as const;

const OTHERS =
  /^(?:listeners\.tcp|loopback_users|(?:management|prometheus)\.tcp\.(?:ip|port)$|default_(?:user|pass|vhost)$|log\.console$)/;

/** The keys that the real node acts on, and the model does not. */
export const ignoredIn = (settings: Settings): string[] =>
  [...settings.keys()].filter(
    (key) =>
      !Object.hasOwn(NUMBERS, key) && !Object.hasOwn(THRESHOLDS, key.split('.')[0] as string) && !OTHERS.test(key),
  );

/** A valid size. The server's `G` is a power of ten, though to the CLI tools it is a power of two. */
function bytesOf(size: string): number {
  const power = ' kmgtp'.indexOf(/[a-z]/i.exec(size)?.[0].toLowerCase() ?? ' ');
  return Number.parseInt(size, 10) * (/i/i.test(size) ? 1024 : 1000) ** power;
}

export function configOf(settings: Settings): Partial<NodeConfig> {
  const config: Partial<NodeConfig> = {};
  for (const [key, field] of Object.entries(NUMBERS)) {
    const value = Number(settings.get(key));
    if (Number.isFinite(value)) config[field] = value;
  }
  for (const [key, field] of Object.entries(THRESHOLDS)) {
    const [absolute, relative] = [settings.get(`${key}.absolute`), settings.get(`${key}.relative`)];
    const threshold: Threshold = absolute ? { absolute: bytesOf(absolute) } : { relative: Number(relative) };
    if (absolute || relative) config[field] = threshold;
  }
  const loopback = [...settings].filter(([key]) => key.startsWith('loopback_users'));
  const confined = loopback.filter(([, value]) => value === 'true').map(([key]) => key.replace(/^.*?\./, ''));
  return loopback.length > 0 ? { ...config, loopbackUsers: confined } : config;
}

/** In the order that a boot opens them. */
export function listenersIn(settings: Settings, { port, distributionPort }: Layout): Boot['listeners'] {
  const http = (plugin: string, usual: number): { ip: string; port: number } => ({
    ip: settings.get(`${plugin}.tcp.ip`) ?? EVERY_ADDRESS,
    port: Number(settings.get(`${plugin}.tcp.port`) ?? usual),
  });
  const given = [...settings].filter(([key]) => key.startsWith('listeners.tcp.')).map(([, value]) => value);
  const amqp = settings.has('listeners.tcp') ? [] : given.length > 0 ? given : [String(port)];
  return [
    { protocol: 'clustering', ip: EVERY_ADDRESS, port: distributionPort },
    { protocol: 'http', ...http('management', 15672) },
    { protocol: 'http/prometheus', ...http('prometheus', 15692) },
    ...amqp.map((value) => {
      const [, ip = '::', number] = /^(?:(.*):)?(.*)$/.exec(value) as RegExpExecArray;
      return { protocol: 'amqp' as const, ip, port: Number(number) };
    }),
  ];
}

/** A blank database has guest and '/'. These put the configured user and vhost in their place. */
export function firstUserOf(settings: Settings, env: Environment): AdminEffect[] {
  const setting = (name: string, usual: string): string =>
    env[`RABBITMQ_DEFAULT_${name.toUpperCase()}`] ?? settings.get(`default_${name}`) ?? usual;
  const [user, password, vhost] = [setting('user', 'guest'), setting('pass', 'guest'), setting('vhost', '/')];
  if (user === 'guest' && password === 'guest' && vhost === '/') return [];
  return [
    { type: 'delete-user', user: 'guest' },
    ...(vhost === '/'
      ? []
      : ([
          { type: 'delete-vhost', vhost: '/' },
          { type: 'add-vhost', vhost },
        ] as const)),
    { type: 'add-user', user, password, tags: ['administrator'] },
    { type: 'set-permissions', user, vhost, configure: '.*', write: '.*', read: '.*' },
  ];
}
