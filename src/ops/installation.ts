import type { Installation, Listener, Site } from './site.ts';
import { ertsOf, RABBITMQ_VERSION, USUAL_ERLANG } from './versions.ts';

export const PLUGIN_OF: Partial<Record<Listener['protocol'], string>> = {
  http: 'rabbitmq_management',
  'http/prometheus': 'rabbitmq_prometheus',
};

const OTHER_NAMES: [RegExp, Listener['protocol']][] = [
  [/^amqp(0([._-]?)9\2?1|1[._-]?0)$/, 'amqp'],
  [/^(http1(\.1)?|http_api|management(_ui)?|ui)$/, 'http'],
  [/^(cli|distribution)$/, 'clustering'],
];

/** The protocol that a health check is asked about, by any of its names. */
export function protocolNamed(typed: string): string {
  const name = typed.toLowerCase();
  return OTHER_NAMES.find(([names]) => names.test(name))?.[1] ?? name;
}

/** The Debian package, with nothing configured. */
export function standardInstallation(node: string): Installation {
  return {
    rabbitmqVersion: RABBITMQ_VERSION,
    erlangVersion: USUAL_ERLANG,
    ertsVersion: ertsOf(USUAL_ERLANG),
    os: 'Linux',
    osPid: 812,
    listeners: [
      { protocol: 'http', interface: '[::]', port: 15672 },
      { protocol: 'http/prometheus', interface: '[::]', port: 15692 },
      { protocol: 'clustering', interface: '[::]', port: 25672 },
      { protocol: 'amqp', interface: '[::]', port: 5672 },
    ],
    dataDirectory: `/var/lib/rabbitmq/mnesia/${node}`,
    configFiles: [],
    logFile: `/var/log/rabbitmq/${node}.log`,
    enabledPluginsFile: '/etc/rabbitmq/enabled_plugins',
  };
}

export function installationOf(site: Site, node: string): Installation {
  return site.installation?.(node) ?? standardInstallation(node);
}

/** What a node listens on at this moment. */
export function listenersOf(site: Site, node: string): Listener[] {
  const { admin, cluster } = site.broker;
  if (!cluster.names.includes(node) || cluster.node(node).state !== 'running') return [];
  return installationOf(site, node).listeners.filter(({ protocol }) => {
    const plugin = PLUGIN_OF[protocol];
    return !plugin || admin.list.plugins(node).includes(plugin);
  });
}
