// The machine as it stands when its run begins. Its history is not written down: it comes of booting it.

import { nodeAddress } from '../../sim/network.ts';
import { hostOf } from '../../sim/scenario.ts';
import type { Site } from '../site.ts';
import { USUAL_ERLANG } from '../versions.ts';
import { Computer } from './computer.ts';
import { debianMachine, RABBITMQ_UNIT } from './debian.ts';
import { giveTree, seedFiles } from './seed.ts';
import { startAll, startService } from './services.ts';
import type { MachineSpec } from './spec.ts';
import type { Service } from './state.ts';

const USUAL_PLUGINS = '[rabbitmq_consistent_hash_exchange,rabbitmq_management,rabbitmq_prometheus].\n';

export function powerOnDebian(spec: MachineSpec, site: Site): Computer {
  const { broker, node } = site;
  const { names } = broker.cluster;
  const hosts = names.filter((name) => name !== node).map((name) => `${nodeAddress(names, name)}\t${hostOf(name)}`);
  const machine = debianMachine(spec, hostOf(node), hosts);
  const computer = new Computer(machine, nodeAddress(names, node));
  if (machine.rabbitmq && !spec.unused) {
    // An earlier life, before whatever the lab has broken.
    seedFiles(machine, { '/etc/rabbitmq/enabled_plugins': USUAL_PLUGINS });
    startService(computer, RABBITMQ_UNIT, { erlang: USUAL_ERLANG });
    (machine.services[RABBITMQ_UNIT] as Service).journal = '';
  }
  if (spec.hostname) {
    machine.hostname = spec.hostname;
    const renamed = machine.files['/etc/hosts']?.text?.replace(hostOf(node), spec.hostname) as string;
    seedFiles(machine, { '/etc/hostname': `${spec.hostname}\n`, '/etc/hosts': renamed });
  }
  seedFiles(machine, spec.files ?? {});
  for (const [top, owner] of Object.entries(spec.owners ?? {})) giveTree(machine, top, owner);
  startAll(computer, spec, site, (name) => startService(computer, name));
  return computer;
}
