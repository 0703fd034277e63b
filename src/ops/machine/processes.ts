// What runs on a machine and which ports it holds. None of it is stored: it follows from the services and the node.
import type { OpenPort } from '../../sim/effects/machine.ts';
import { nameOf } from '../paths.ts';
import { ertsOf } from '../versions.ts';
import type { Computer } from './computer.ts';
import { EVERY_ADDRESS, isWildcard } from './hosts.ts';
import type { Boot, Container, Machine, Service, Socket } from './state.ts';

export interface OsProcess {
  pid: number;
  user: string;
  name: string;
  command: string;
  sockets: Socket[];
  /** What killing it ends: a service by its name, or the node. */
  part?: { service: string } | 'node';
}

export const EPMD_PORT = 4369;

/** The node's own service has no socket and no process but the node's. */
export const isRabbitmq = ({ command }: Service): boolean => /rabbitmq-server$|erlsrv\.exe$/.test(command);

export function containerOf({ docker }: Machine, boot?: Boot): Container | undefined {
  return typeof boot?.by === 'object' ? docker?.containers[boot.by.container] : undefined;
}

function nodeProcesses(computer: Computer): OsProcess[] {
  const { machine, running } = computer;
  if (!running) return [];
  const container = containerOf(machine, running);
  const windows = machine.os === 'windows';
  const erlang = (name: string, release: string): Pick<OsProcess, 'user' | 'name' | 'command'> => ({
    user: windows ? 'SYSTEM' : 'rabbitmq',
    name: windows ? `${name.replace('beam.smp', 'erl')}.exe` : name,
    command: `/usr/lib/erlang/erts-${ertsOf(release)}/bin/${name}`,
  });
  const proxies = (container?.published ?? []).map(({ ip, port, to }, i) => ({
    pid: running.pid - 20 + i,
    user: 'root',
    name: 'docker-proxy',
    command: `/usr/bin/docker-proxy -proto tcp -host-ip ${ip} -host-port ${port} -container-port ${to}`,
    sockets: [{ ip, port }],
  }));
  const sockets = container ? [] : computer.listeners;
  const node: OsProcess = { ...erlang('beam.smp', running.erlang), pid: running.pid, sockets, part: 'node' };
  node.command += ' -W w -s rabbit boot';
  const epmdSockets = container ? [] : [{ ip: EVERY_ADDRESS, port: EPMD_PORT }];
  return [...proxies, node, { ...erlang('epmd', running.erlang), pid: running.pid + 12, sockets: epmdSockets }];
}

export function processesOf(computer: Computer): OsProcess[] {
  const { os, services } = computer.machine;
  const init = os === 'windows' ? { pid: 4, name: 'System' } : { pid: 1, name: 'systemd' };
  const others = Object.entries(services)
    .filter(([, service]) => service.state === 'active' && !isRabbitmq(service))
    .map(([service, { pid, user, command, sockets }]) => {
      const name = nameOf(command.split(' ')[0]?.replaceAll('\\', '/') as string);
      return { pid, user, name, command, sockets, part: { service } };
    });
  const all = [{ ...init, user: 'root', command: '/sbin/init', sockets: [] }, ...others, ...nodeProcesses(computer)];
  return all.sort((a, b) => a.pid - b.pid);
}

export const socketsInUse = (computer: Computer): Socket[] => processesOf(computer).flatMap(({ sockets }) => sockets);

/** What an AMQP client would find on each port, were the latest node to boot running. */
export function portsOf(machine: Machine): OpenPort[] {
  const { boot, services } = machine;
  const amqp = (boot?.listeners ?? []).filter(({ protocol }) => protocol === 'amqp');
  const open = ({ ip, port }: Socket, isNode: boolean): OpenPort => ({ port, isNode, ...(!isWildcard(ip) && { ip }) });
  const own =
    typeof boot?.by === 'object'
      ? (containerOf(machine, boot)?.published ?? []).map((outer) =>
          open(
            outer,
            amqp.some(({ port }) => port === outer.to),
          ),
        )
      : amqp.map((socket) => open(socket, true));
  return [...Object.values(services).flatMap(({ sockets }) => sockets.map((socket) => open(socket, false))), ...own];
}
