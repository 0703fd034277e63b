// Starting and stopping services, for systemd and for Windows' service manager.

import type { Site } from '../site.ts';
import { homeOf } from './accounts.ts';
import { boot, type Launch } from './boot/boot.ts';
import type { Computer } from './computer.ts';
import { overlap } from './hosts.ts';
import { isRabbitmq, type OsProcess, socketsInUse } from './processes.ts';
import { newService } from './seed.ts';
import type { MachineSpec } from './spec.ts';
import type { Service } from './state.ts';

export const journalLine = (time: number, source: string, text: string): string =>
  `${new Date(time).toISOString()} ${source}: ${text}\n`;

function note(computer: Computer, service: Service, source: string, text: string): void {
  for (const line of text.trimEnd().split('\n')) service.journal += journalLine(computer.now, source, line);
}

/** The node can also end through rabbitmqctl or a fault, and start from the stage. */
export function stateOf({ running }: Computer, service: Service): Service['state'] {
  if (!isRabbitmq(service)) return service.state;
  if (running?.by === 'service') return 'active';
  return service.state === 'failed' ? 'failed' : 'inactive';
}

function launchProgram(computer: Computer, service: Service): { output: string; exitCode?: number } {
  const config = service.configFile ? (computer.files('root').peek(service.configFile) ?? '') : '';
  const sockets = [...config.matchAll(/:\/\/([\d.]+):(\d+)/g)].map(([, ip = '', port]) => ({ ip, port: Number(port) }));
  const taken = socketsInUse(computer);
  const clash = sockets.find((socket) => taken.some((other) => overlap(socket, other)));
  if (clash) return { output: `Failed to bind to ${clash.ip}:${clash.port}: Address already in use`, exitCode: 1 };
  service.sockets = sockets;
  return { output: '' };
}

/** Gives whether it runs. `how` changes the way that RabbitMQ is launched. */
export function startService(computer: Computer, name: string, how: Partial<Launch> = {}): boolean {
  const { machine, now } = computer;
  const service = machine.services[name] as Service;
  if (stateOf(computer, service) === 'active') return true;
  const { user, description } = service;
  const pid = computer.nextPid();
  const launch: Launch = {
    system: machine,
    erlang: machine.erlang,
    user,
    home: homeOf(user),
    env: {},
    by: 'service',
    pid,
  };
  const { output, exitCode } = isRabbitmq(service)
    ? boot(computer, { ...launch, ...how })
    : launchProgram(computer, service);
  Object.assign(service, { pid, since: now, state: exitCode ? 'failed' : 'active' });

  const title = `${name}.service - ${description}`;
  note(computer, service, 'systemd[1]', `Starting ${title}...`);
  if (output) note(computer, service, `${name}[${pid}]`, output);
  if (exitCode)
    note(computer, service, 'systemd[1]', `${name}.service: Main process exited, code=exited, status=${exitCode}`);
  note(computer, service, 'systemd[1]', `${exitCode ? 'Failed to start' : 'Started'} ${title}.`);
  if (!exitCode) computer.syncActor(service);
  return !exitCode;
}

export function stopService(computer: Computer, name: string, how: 'shutdown' | 'crash' = 'shutdown'): void {
  const service = computer.machine.services[name] as Service;
  if (stateOf(computer, service) !== 'active') return;
  Object.assign(service, { state: how === 'crash' ? 'failed' : 'inactive', since: computer.now, sockets: [] });
  delete service.deleted;
  if (isRabbitmq(service)) computer.stopNode(how);
  computer.syncActor(service);
  const killed = `${name}.service: Main process exited, code=killed, status=9/KILL`;
  note(computer, service, 'systemd[1]', how === 'crash' ? killed : `Stopped ${name}.service - ${service.description}.`);
}

/** RabbitMQ is the slowest to start, so another program wins any race for a port. */
export const bootOrder = ({ machine }: Computer): string[] =>
  Object.entries(machine.services)
    .sort(([, a], [, b]) => Number(isRabbitmq(a)) - Number(isRabbitmq(b)))
    .map(([name]) => name);

/** Starts every service at the run's first moment, in whichever way the system does that. */
export function startAll(
  computer: Computer,
  spec: MachineSpec,
  { broker, node }: Site,
  start: (name: string) => unknown,
): void {
  const { machine } = computer;
  const earlier = machine.boot;
  for (const [name, definition] of Object.entries(spec.services ?? {})) machine.services[name] = newService(definition);
  computer.wake(broker.cluster.node(node).config.diskSpace);
  if (earlier) computer.files('root').write(earlier.logFile, '');
  for (const name of bootOrder(computer)) start(name);
  // A node that is down did not log what the lab did to set it up.
  if (machine.boot === earlier) machine.logged = Number.MAX_SAFE_INTEGER;
}

export function endProcess(computer: Computer, part: NonNullable<OsProcess['part']>, how: 'shutdown' | 'crash'): void {
  const { services } = computer.machine;
  const ownService = computer.running?.by === 'service' ? bootOrder(computer).at(-1) : undefined;
  const name = part === 'node' ? ownService : part.service;
  if (!name) {
    computer.stopNode(how);
    return;
  }
  stopService(computer, name, how);
  const service = services[name] as Service;
  if (!service.restarts) return;
  note(computer, service, 'systemd[1]', `${name}.service: Scheduled restart job.`);
  startService(computer, name);
}
