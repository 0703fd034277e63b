// A terminal on a cluster, where `ssh` leads from one node's machine to another's.

import { nodeAddress } from '../../sim/network.ts';
import { hostOf } from '../../sim/scenario.ts';
import { type MachineSpec, openMachine } from '../machine/index.ts';
import { complaint, notModelled, printed } from '../output.ts';
import type { Site } from '../site.ts';
import { openBash } from './bash.ts';
import type { Command, Host, Shell } from './host.ts';

/** ssh's exit code when it cannot connect. */
const FAILED = 255;

export function openCluster(machine: MachineSpec | undefined, site: Site, pulse: () => void): Shell {
  const { names } = site.broker.cluster;
  const hosts = new Map<string, Host>();

  function machineOf(node: string): Host {
    const spec = node === site.node ? machine : machine?.peers?.[node];
    if (!hosts.has(node)) hosts.set(node, openMachine(spec, { ...site, node }));
    return hosts.get(node) as Host;
  }

  const sshFrom = (here: string): Command => ({
    complete: (args) => (args.length === 0 ? names.map(hostOf) : []),
    async run({ args: [target, ...words], session, enter }) {
      if (!target) return complaint('usage: ssh destination [command [argument ...]]', FAILED);
      if (target.startsWith('-')) return notModelled(`ssh ${target}`).output;
      const name = hostOf(target);
      const node = names.find((each) => hostOf(each) === name || nodeAddress(names, each) === name);
      if (!node) return complaint(`ssh: Could not resolve hostname ${name}: Name or service not known`, FAILED);
      const host = machineOf(node);
      if (![name, `${host.login.user}@${name}`].includes(target))
        return complaint(`${target}: Permission denied (publickey).`, FAILED);
      if (words.length === 0) {
        enter({ ...host.login, node, outer: { ...session, node: here } });
        return printed();
      }
      // That line has no ssh of its own, so a script cannot hop for ever.
      const { output, code, edit } = await openBash(host, site, pulse).run(words.join(' '), host.login);
      if (edit) return notModelled(`an editor as ssh's command (log in first, with ssh ${name})`).output;
      return printed(output, code);
    },
  });

  function shellAt(node = site.node): Shell {
    const host = machineOf(node);
    return openBash({ ...host, commands: { ...host.commands, ssh: sshFrom(node) } }, site, pulse);
  }

  return {
    login: machineOf(site.node).login,
    prompt: (session) => shellAt(session.node).prompt(session),
    complete: (line, session) => shellAt(session.node).complete(line, session),
    save: (file) => shellAt(file.node).save(file),
    async run(line, session) {
      const { node = site.node } = session;
      const { edit, ...result } = await shellAt(node).run(line, session);
      return { ...result, session: { node, ...result.session }, ...(edit && { edit: { ...edit, node } }) };
    },
  };
}
