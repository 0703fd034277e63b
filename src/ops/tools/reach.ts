// Whether a tool can talk to a node, and what it says when it cannot.
import { hostOf } from '../../sim/scenario.ts';
import { cookieHash } from '../cookie.ts';
import { installationOf } from '../installation.ts';
import type { Obstacle, Site } from '../site.ts';
import { EXIT, Failure } from './failures.ts';

/** The name that the tools show for a node, which in a container is not the broker's. */
export const shownName = (site: Site, node: string): string => installationOf(site, node).nodeName ?? node;

/** The broker's name for the node that someone typed. A name with no host is on their own machine. */
export function resolveNode(site: Site, typed: string): string {
  if (!/^[\w-]+(@|$)/.test(typed)) {
    throw new Failure(
      'Unsupported node name: node name head (the part before the @) is invalid. Only alphanumerics, _ and - characters are allowed.\nIf using FQDN node names, use the -l / --longnames argument',
      EXIT.data,
    );
  }
  const full = typed.includes('@') ? typed : `${typed}@${hostOf(shownName(site, site.node))}`;
  return site.broker.cluster.names.find((name) => shownName(site, name) === full) ?? full;
}

/** After `stop_app` the Erlang runtime lives on, though the broker in it has stopped. */
export function runtimeIsUp(site: Site, node: string): boolean {
  if (site.broker.cluster.node(node).state !== 'stopped') return true;
  const last = site.events().findLast((event) => {
    if (event.type === 'node-started') return event.node === node;
    const effect = event.type === 'struck' ? event.effect : undefined;
    return (effect?.type === 'stop-app' || effect?.type === 'stop-node') && effect.node === node;
  });
  return last?.type === 'struck' && last.effect.type === 'stop-app';
}

export function callerOf({ caller }: Site): { home: string; cookieHash: string } {
  return { home: caller?.home ?? '/var/lib/rabbitmq', cookieHash: cookieHash(caller?.cookie ?? 'shared') };
}

export function obstacleTo(site: Site, node: string): Obstacle | undefined {
  const { cluster } = site.broker;
  const hosts = ['localhost', ...cluster.names.map((name) => hostOf(shownName(site, name)))];
  if (!cluster.names.includes(node)) return hosts.includes(hostOf(node)) ? 'not-registered' : 'unknown-host';
  return site.obstacle?.(node) ?? (runtimeIsUp(site, node) ? undefined : 'not-registered');
}

export function requireRuntime(site: Site, node: string): void {
  const obstacle = obstacleTo(site, node);
  if (!obstacle) return;
  const caller = callerOf(site);
  const atom = /^[a-z][\w@]*$/.test(shownName(site, node)) ? node : `'${node}'`;
  throw new Failure(`Error: unable to perform an operation on node '${node}'. Please see diagnostics information and suggestions below.

Most common reasons for this are:

 * Target node is unreachable (e.g. due to hostname resolution, TCP connection or firewall issues)
 * CLI tool fails to authenticate with the server (e.g. due to CLI tool's Erlang cookie not matching that of the server)
 * Target node is not running

In addition to the diagnostics info below:

 * See the CLI, clustering and networking guides on https://rabbitmq.com/documentation.html to learn more
 * Consult server logs on node ${node}
 * If target node is configured to use long node names, don't forget to use --longnames with CLI tools

DIAGNOSTICS
===========

attempted to contact: [${atom}]

${node}:
${findings(site, node, obstacle)}

Current node details:
 * node name: 'rabbitmqcli-${(site.events().length % 1024) + 1}-${site.node}'
 * effective user's home directory: ${caller.home}
 * Erlang cookie hash: ${caller.cookieHash}
`);
}

function findings(site: Site, node: string, obstacle: Obstacle): string {
  const [name, host] = shownName(site, node).split('@');
  const epmd = `epmd (port 4369) on ${host}`;
  if (obstacle === 'unknown-host') return `  * unable to connect to ${epmd}: nxdomain (non-existing domain)\n`;
  if (obstacle === 'not-registered') {
    const others = site.broker.cluster.names
      .filter((other) => other !== node && runtimeIsUp(site, other))
      .map((other) => shownName(site, other).split('@'))
      .flatMap(([other, its]) => (its === host || (host === 'localhost' && its === hostOf(site.node)) ? other : []));
    return `  * connected to ${epmd}
  * epmd reports: node '${name}' not running at all
                  ${others.length > 0 ? `other nodes on ${host}: [${others}]` : `no other nodes on ${host}`}
  * suggestion: start the node`;
  }
  const port = installationOf(site, node).listeners.find(({ protocol }) => protocol === 'clustering')?.port;
  const registered = `  * connected to ${epmd}
  * epmd reports node '${name}' uses port ${port} for inter-node and CLI tool traffic${' '}`;
  if (obstacle === 'timed-out') {
    return `${registered}
  * can't establish TCP connection to the target node, reason: timeout (timed out)
  * suggestion: check if host '${host}' resolves, is reachable and ports ${port}, 4369 are not blocked by firewall
`;
  }
  return `${registered}
  * TCP connection succeeded but Erlang distribution failed${' '}
  * suggestion: check if the Erlang cookie is identical for all server nodes and CLI tools
  * suggestion: check if all server nodes and CLI tools use consistent hostnames when addressing each other
  * suggestion: check if inter-node connections may be configured to use TLS. If so, all nodes and CLI tools must do that
   * suggestion: see the CLI, clustering and networking guides on https://rabbitmq.com/documentation.html to learn more
`;
}
