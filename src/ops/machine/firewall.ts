// What the machines' firewalls let in, and so which links between nodes carry.

import type { Effect } from '../../sim/intervention.ts';
import { nodeAddress } from '../../sim/network.ts';
import type { TraceEvent } from '../../sim/trace.ts';
import { editsTo, type MachineChange } from './edits.ts';
import type { Firewall, FirewallRule } from './state.ts';

export const CLUSTER_PORT = 25_672;

function within(ip: string, network: string): boolean {
  const [base = '', bits = 32] = network.split('/');
  const prefixOf = (address: string): number =>
    Math.floor(address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0) / 2 ** (32 - Number(bits)));
  return prefixOf(ip) === prefixOf(base);
}

export function admits(firewall: Firewall, from: string, port: number): boolean {
  const fits = ({ source, ports }: FirewallRule): boolean =>
    (!source || within(from, source)) && (!ports || (port >= ports[0] && port <= ports[1]));
  return firewall.find(fits)?.target !== 'DROP';
}

export const firewallOf = (node: string, events: readonly TraceEvent[]): Firewall =>
  (editsTo(node, events).findLast(({ path }) => path[0] === 'firewall')?.value as Firewall | undefined) ?? [];

/** Either node of a pair may open their link, so it is cut only if each shuts the other out. */
export function linksUnder(nodes: readonly string[], rulesOf: (node: string) => Firewall) {
  const reaches = (from: string, to: string): boolean => admits(rulesOf(to), nodeAddress(nodes, from), CLUSTER_PORT);
  return nodes.flatMap((a, i) =>
    nodes
      .slice(i + 1)
      .map((b) => ({ type: reaches(a, b) || reaches(b, a) ? 'heal-link' : 'cut-link', between: [a, b] }) as const),
  );
}

/** Gives every node's machine these rules. */
export function firewalled(nodes: readonly string[], firewall: Firewall): Effect[] {
  const edits = [{ path: ['firewall'], value: firewall }];
  const changes = nodes.map((node): MachineChange => ({ kind: 'edits', node, edits }));
  return [...changes.map((change): Effect => ({ type: 'machine', change })), ...linksUnder(nodes, () => firewall)];
}
