// A Debian 12 server, and what RabbitMQ's package puts on it.
import { USUAL_ERLANG } from '../versions.ts';
import { ACCOUNTS } from './accounts.ts';
import { ERLANG_PACKAGE, offerOfErlang, RABBITMQ_OFFER } from './packages.ts';
import { bareMachine, giveTree, newService, seedDirectory, seedFiles } from './seed.ts';
import type { MachineSpec } from './spec.ts';
import type { Machine, System } from './state.ts';

export const RABBITMQ_UNIT = 'rabbitmq-server';

/** What is already there is kept, but goes back to the rabbitmq user, as by the package's own script. */
export function seedRabbitmqDirectories(system: System): void {
  seedDirectory(system, '/etc/rabbitmq', 'root', 0o2755, 'rabbitmq');
  seedDirectory(system, '/var/lib/rabbitmq');
  seedDirectory(system, '/var/lib/rabbitmq/mnesia', 'rabbitmq', 0o750);
  giveTree(system, '/var/lib/rabbitmq', 'rabbitmq');
  giveTree(system, '/var/log/rabbitmq', 'rabbitmq');
  seedDirectory(system, '/var/log/rabbitmq', 'rabbitmq', 0o2750, 'adm');
}

export function installRabbitmq(machine: Machine, from: 'package' | 'archive'): void {
  machine.rabbitmq = from;
  if (from === 'package') machine.packages[RABBITMQ_UNIT] = RABBITMQ_OFFER.version;
  seedRabbitmqDirectories(machine);
  machine.services[RABBITMQ_UNIT] ??= newService({
    description: 'RabbitMQ broker',
    user: 'rabbitmq',
    command: `${from === 'package' ? '/usr/lib/rabbitmq/bin' : '/opt/rabbitmq/sbin'}/rabbitmq-server`,
  });
}

/** `hosts` gives the addresses of the cluster's other machines. */
export function debianMachine(spec: MachineSpec, hostname: string, hosts: string[]): Machine {
  const { rabbitmq = 'package', erlang = USUAL_ERLANG } = spec;
  const machine = bareMachine('linux', hostname);
  for (const path of ['/', '/usr/bin', '/opt', '/srv', '/var/log', '/var/cache/apt/archives', '/etc/apt/preferences.d'])
    seedDirectory(machine, path);
  seedDirectory(machine, '/tmp', 'root', 0o1777);
  seedDirectory(machine, '/root', 'root', 0o700);
  seedDirectory(machine, '/home/sam', 'sam', 0o700);
  const passwd = [...ACCOUNTS].map(([name, { id, home }]) => `${name}:x:${id}:${id}::${home}:/bin/bash\n`);
  seedFiles(machine, {
    '/etc/hostname': `${hostname}\n`,
    '/etc/hosts': ['127.0.0.1\tlocalhost', `127.0.1.1\t${hostname}`, ...hosts, ''].join('\n'),
    '/etc/os-release': 'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\nVERSION_ID="12"\nID=debian\n',
    '/etc/passwd': passwd.join(''),
  });
  if (erlang !== 'none') {
    machine.erlang = erlang;
    machine.packages[ERLANG_PACKAGE] = offerOfErlang(erlang).version;
  }
  if (rabbitmq !== 'none') installRabbitmq(machine, rabbitmq);
  if (spec.docker) machine.docker = { containers: {}, images: [] };
  return machine;
}
