// Choosing, installing and removing packages.

import { majorOf, NEWEST_TO_BOOT, OLDEST_TO_BOOT } from '../versions.ts';
import type { Computer } from './computer.ts';
import { installRabbitmq, RABBITMQ_UNIT } from './debian.ts';
import { treeOf } from './files.ts';
import { ERLANG_PACKAGE, OFFERS, type Offer } from './packages.ts';
import { startService, stopService } from './services.ts';
import type { Machine } from './state.ts';
import { fitsPattern } from './wildcards.ts';

/** The priority that /etc/apt/preferences.d gives a version, by the first entry that names it. */
export function priorityOf(machine: Machine, name: string, { version }: Offer): number {
  const texts = treeOf(machine, '/etc/apt/preferences.d').map((path) => machine.files[path]?.text ?? '');
  const priorities = texts.flatMap((text) =>
    text.split(/\r?\n\s*\n/).flatMap((entry) => {
      const field = (key: string): string => new RegExp(`^\\uFEFF?${key}\\s*(.*?)\\s*$`, 'mi').exec(entry)?.[1] ?? '';
      const named = field('Package:')
        .split(/\s+/)
        .some((pattern) => fitsPattern(pattern, name));
      return named && fitsPattern(field('Pin:\\s*version'), version) ? [Number(field('Pin-Priority:'))] : [];
    }),
  );
  return priorities.find(Boolean) ?? 500;
}

/** What apt would install. It goes back to an older version only for a priority of 1000 or more. */
export function candidateOf(machine: Machine, name: string): Offer {
  const offers = OFFERS.get(name) as Offer[];
  const installed = offers.findIndex(({ version }) => version === machine.packages[name]);
  const priority = (offer: Offer): number => priorityOf(machine, name, offer);
  const open = offers.filter((offer, i) => installed < 0 || i <= installed || priority(offer) >= 1000);
  return open.reduce((best, offer) => (priority(offer) > priority(best) ? offer : best));
}

/** The range of Erlang that RabbitMQ's package depends on. */
export const suitsRabbitmq = ({ erlang = '' }: Offer): boolean =>
  majorOf(erlang) >= OLDEST_TO_BOOT && majorOf(erlang) <= NEWEST_TO_BOOT;

/** Installing RabbitMQ starts it. A new Erlang leaves a running node as it is, until its next boot. */
export function install(computer: Computer, name: string, { version, erlang }: Offer): void {
  const { machine } = computer;
  machine.packages[name] = version;
  if (erlang) {
    machine.erlang = erlang;
    return;
  }
  installRabbitmq(machine, 'package');
  stopService(computer, RABBITMQ_UNIT);
  startService(computer, RABBITMQ_UNIT);
}

/** Purging RabbitMQ deletes its configuration, its logs and all its data. */
export function remove(computer: Computer, name: string, purge: boolean): void {
  const { machine } = computer;
  delete machine.packages[name];
  if (name === ERLANG_PACKAGE) {
    delete machine.erlang;
    return;
  }
  stopService(computer, RABBITMQ_UNIT);
  delete machine.services[RABBITMQ_UNIT];
  delete machine.rabbitmq;
  for (const top of purge ? ['/etc/rabbitmq', '/var/lib/rabbitmq', '/var/log/rabbitmq'] : [])
    computer.files('root').removeTree(top);
}
