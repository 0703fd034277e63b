import { notModelled, printed, Refusal } from '../../output.ts';
import { flagsOf } from '../flags.ts';
import { hostsEntry, isHostName } from '../hosts.ts';
import { type Commands, needRoot } from './command.ts';

function validName(name: string): string {
  if (!isHostName(name)) throw new Refusal('hostname: the specified hostname is invalid');
  return name;
}

export const NAMES: Commands = {
  hostname(call, { machine, address }) {
    const flags = flagsOf('hostname', call.args, 's|short f|fqdn I');
    const [name] = flags.operands;
    if (flags.has('I')) return printed(`${address}\n`);
    if (!name) return printed(`${flags.has('s') ? machine.hostname.split('.')[0] : machine.hostname}\n`);
    needRoot(call, 'hostname: you must be root to change the host name');
    machine.hostname = validName(name);
    return printed();
  },

  hostnamectl: {
    complete: (args) => (args.length === 0 ? ['status', 'set-hostname'] : []),
    run(call, computer) {
      const { machine } = computer;
      const [verb = 'status', name] = flagsOf('hostnamectl', call.args, 'static').operands;
      if (!['status', 'hostname', 'set-hostname'].includes(verb)) throw notModelled(`hostnamectl ${verb}`);
      if (!name) return printed(`${verb === 'status' ? ' Static hostname: ' : ''}${machine.hostname}\n`);
      needRoot(call, 'Could not set static hostname: Access denied');
      machine.hostname = validName(name);
      computer.files('root').write('/etc/hostname', `${name}\n`);
      return printed();
    },
  },

  getent({ args: [database, name] }, { machine }) {
    if (database !== 'hosts' || !name) throw notModelled('getent, other than getent hosts NAME');
    const [ip, ...names] = hostsEntry(machine, name) ?? [];
    return ip ? printed(`${ip.padEnd(15)} ${names.join(' ')}\n`) : printed('', 2);
  },
};
