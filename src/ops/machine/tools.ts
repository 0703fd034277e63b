// RabbitMQ's CLI tools and curl, run on a machine: it decides whether they start, and what they can reach.

import { nodeAddress } from '../../sim/network.ts';
import { listenersOf } from '../installation.ts';
import { Refusal } from '../output.ts';
import type { Output } from '../shell/host.ts';
import type { Obstacle, Reached, Site, Tool } from '../site.ts';
import { runtimeIsUp } from '../tools/reach.ts';
import { majorOf, OLDEST_TO_BOOT } from '../versions.ts';
import type { Launch } from './boot/boot.ts';
import { readCookie } from './boot/cookie.ts';
import { layoutOf } from './boot/layout.ts';
import { admits, CLUSTER_PORT, firewallOf } from './firewall.ts';
import { isLoopback, overlap, resolve } from './hosts.ts';
import { installationOn } from './installation.ts';
import type { LiveComputer } from './live.ts';
import { containerOf, socketsInUse } from './processes.ts';

/** `user` and `home` are whose cookie is used, and `path` turns what was typed into an absolute path. */
export interface Caller extends Pick<Launch, 'system' | 'erlang' | 'user' | 'home' | 'env'> {
  args: readonly string[];
  stdin: string;
  /** Who reads and writes the files that the arguments name. */
  owner: string;
  path(typed: string): string;
}

const CANNOT_LOAD = `escript: exception error: undefined function 'Elixir.RabbitMQCtl':main/1
  in function  escript:run/2 (escript.erl, line 750)
[...]`;

function dial(computer: LiveComputer, host: string, port: number): Reached {
  const { machine, site, running, address } = computer;
  const ip = resolve(machine, host)?.replace('::1', '127.0.0.1');
  if (!ip) return 'unknown-host';
  if (!isLoopback(ip) && ip !== address) {
    const { names } = site.broker.cluster;
    const node = names.find((name) => nodeAddress(names, name) === ip);
    const listener = node && listenersOf(site, node).find((other) => other.port === port);
    return listener ? { node, protocol: listener.protocol, loopback: false } : 'refused';
  }
  if (!socketsInUse(computer).some((socket) => overlap(socket, { ip, port }))) return 'refused';
  const container = containerOf(machine, running);
  const inner = container ? container.published.find((socket) => overlap(socket, { ip, port }))?.to : port;
  const listener = computer.listeners.find((socket) => socket.port === inner);
  return listener ? { node: site.node, protocol: listener.protocol, loopback: !container && isLoopback(ip) } : 'reset';
}

export async function runOnMachine(
  tool: Tool,
  computer: LiveComputer,
  caller: Caller,
  known: Partial<Site> = {},
): Promise<Output> {
  const { args, stdin, owner, system, path } = caller;
  const disk = computer.files(owner, system);
  const files = {
    read: async (typed: string) => disk.read(path(typed)),
    write: async (typed: string, text: string) => disk.write(path(typed), text),
  };
  const site: Site = { ...computer.site, dial: (host, port) => dial(computer, host, port), ...known };
  const { stdout, stderr, exitCode } = await tool({ args, stdin, files }, site);
  return { stdout, stderr, code: exitCode };
}

/** One of the tools that are Erlang programs, and find their node by its name and cookie. */
export function runNodeTool(tool: Tool, computer: LiveComputer, caller: Caller): Promise<Output> {
  const { system, erlang, user, home, env } = caller;
  if (!erlang) throw new Refusal('/usr/bin/env: ‘escript’: No such file or directory', 127);
  if (majorOf(erlang) < OLDEST_TO_BOOT) throw new Refusal(CANNOT_LOAD, 127);
  const read = readCookie(computer, system, user, home);
  if ('complaint' in read)
    throw new Refusal(
      `Distribution failed: {{:shutdown, {:failed_to_start_child, :auth, {~c"${read.complaint}", [...]`,
      78,
    );
  const cookie = env.RABBITMQ_ERLANG_COOKIE ?? read.cookie;
  const layout = layoutOf(system, computer.files(user, system), env);
  const own = computer.site.node;

  const obstacle = (node: string): Obstacle | undefined => {
    const { running, machine, site, address } = computer;
    if (node === own && !resolve(system, layout.host)) return 'unknown-host';
    if (node === own && running && (computer.systemOf(running) !== system || running.name !== layout.name))
      return 'not-registered';
    const dropped = node !== own && !admits(firewallOf(node, site.events()), address, CLUSTER_PORT);
    if (dropped && runtimeIsUp(site, node)) return 'timed-out';
    return machine.boot && cookie !== machine.boot.cookie && (running || node !== own) ? 'wrong-cookie' : undefined;
  };
  return runOnMachine(tool, computer, caller, {
    obstacle,
    caller: { home, cookie },
    installation: (node) => ({
      ...installationOn(computer.machine, node, own),
      ...(node === own && { nodeName: layout.name, enabledPluginsFile: layout.pluginsFile }),
    }),
  });
}
