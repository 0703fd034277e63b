import { linesOf, notModelled, printed, Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import { admits, firewallOf, linksUnder } from '../firewall.ts';
import { type Flags, flagsOf } from '../flags.ts';
import { table } from '../format.ts';
import { isAddress } from '../hosts.ts';
import type { LiveComputer } from '../live.ts';
import type { Firewall, FirewallRule } from '../state.ts';
import { type Commands, needRoot } from './command.ts';

const VERSION = 'iptables v1.8.9 (nf_tables)';
const KNOWN =
  'L|list S|list-rules F|flush A|append I|insert D|delete n|numeric v|verbose line-numbers p|protocol= m|match= s|source= dport|destination-port= j|jump=';
/** Clients and tools take no notice of the firewall on these. */
const ALWAYS_OPEN = [22, 4369, 5672, 15_672, 15_692];

const rangeOf = ([first, last]: readonly [number, number]): string =>
  first === last ? `${first}` : `${first}:${last}`;

const specOf = ({ source, ports, target }: FirewallRule): string =>
  `-A INPUT ${source ? `-s ${source} ` : ''}-p tcp ${ports ? `-m tcp --dport ${rangeOf(ports)} ` : ''}-j ${target}`;

function listing(rules: Firewall, numbered: boolean): string {
  const rows = rules.map(({ source = '0.0.0.0/0', ports, target }, i) => {
    const tested = ports ? `tcp ${ports[0] === ports[1] ? 'dpt' : 'dpts'}:${rangeOf(ports)}` : '';
    return [i + 1, target, 'tcp', '--', source, '0.0.0.0/0', tested];
  });
  const all = [['num', 'target', 'prot', 'opt', 'source', 'destination', ''], ...rows];
  return `Chain INPUT (policy ACCEPT)\n${table(
    all.map((row) => row.slice(numbered ? 0 : 1)),
    '',
    '  ',
  )}`;
}

function portsIn(text: string): [number, number] {
  const [, first, last = first] = /^(\d+)(?::(\d+))?$/.exec(text) ?? [];
  if (!(Number(first) <= Number(last) && Number(last) <= 65_535))
    throw new Refusal(`${VERSION}: invalid port/service \`${text}' specified`, 2);
  return [Number(first), Number(last)];
}

function networkIn(text: string): string {
  const [, ip = '', bits = '32'] = /^([\d.]+)(?:\/(\d+))?$/.exec(text) ?? [];
  if (!isAddress(ip) || Number(bits) > 32)
    throw notModelled(`a source other than one IPv4 address or network, ${text}`);
  return `${ip}/${bits}`;
}

function ruleIn(flags: Flags): FirewallRule {
  const [target, source, ports] = ['j', 's', 'dport'].map(flags.get);
  if (target !== 'ACCEPT' && target !== 'DROP') throw notModelled('a rule without -j ACCEPT or -j DROP');
  if (flags.get('p') !== 'tcp') throw notModelled('a rule without -p tcp');
  const match = flags.all('m').find((name) => name !== 'tcp');
  if (match) throw notModelled(`iptables -m ${match}`);
  return { target, ...(source && { source: networkIn(source) }), ...(ports && { ports: portsIn(ports) }) };
}

function changed(rules: Firewall, flags: Flags): Firewall {
  if (flags.has('F')) return [];
  const [chain, number] = flags.operands;
  if (!chain || !['A', 'I', 'D'].some(flags.has)) throw new Refusal(`${VERSION}: no command specified`, 2);
  if (number !== undefined && !/^[1-9]\d*$/.test(number))
    throw new Refusal(`${VERSION}: Invalid rule number \`${number}'`, 2);
  if (flags.has('A')) return [...rules, ruleIn(flags)];
  const index = Number(number ?? 1) - 1;
  if (flags.has('I')) {
    if (index > rules.length) throw new Refusal('iptables: Index of insertion too big.');
    return rules.toSpliced(index, 0, ruleIn(flags));
  }
  const doomed = number ? index : rules.map(specOf).indexOf(specOf(ruleIn(flags)));
  if (doomed < 0) throw new Refusal('iptables: Bad rule (does a matching rule exist in that chain?).');
  if (doomed >= rules.length) throw new Refusal('iptables: Index of deletion too big.');
  return rules.toSpliced(doomed, 1);
}

function install(rules: Firewall, { machine, site, address }: LiveComputer): void {
  const senders = [address, '0.0.0.0', ...rules.flatMap(({ source }) => source?.split('/')[0] ?? [])];
  const shut = ALWAYS_OPEN.find((port) => senders.some((from) => !admits(rules, from, port)));
  if (shut) throw notModelled(`a firewall that drops port ${shut}`);
  const linksWith = (own: Firewall) =>
    linksUnder(site.broker.cluster.names, (node) => (node === site.node ? own : firewallOf(node, site.events())));
  const before = linksWith(machine.firewall ?? []);
  machine.firewall = rules;
  for (const [i, link] of linksWith(rules).entries()) if (link.type !== before[i]?.type) site.apply(link);
}

function iptables(call: Call, computer: LiveComputer): Output {
  const flags = flagsOf('iptables', call.args, KNOWN);
  needRoot(call, `${VERSION}: Could not fetch rule set generation id: Permission denied (you must be root)`, 4);
  const [chain = 'INPUT'] = flags.operands;
  if (chain !== 'INPUT') throw notModelled(`the chain ${chain}`);
  const rules = computer.machine.firewall ?? [];
  if (flags.has('L')) return printed(listing(rules, flags.has('line-numbers')));
  if (flags.has('S')) return printed(linesOf(['-P INPUT ACCEPT', ...rules.map(specOf)]));
  install(changed(rules, flags), computer);
  return printed();
}

export const IPTABLES: Commands = { iptables };
