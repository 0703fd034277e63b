import type { Socket, System } from './state.ts';

export const EVERY_ADDRESS = '0.0.0.0';
const LOOPBACK = '127.0.0.1';

const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)$/;
const IPV6 = /^(?=.*:.*:)[\da-f:]+$/i;

export const isAddress = (text: string): boolean => IPV4.test(text) || IPV6.test(text);
export const isHostName = (text: string): boolean => /^[a-z\d][a-z\d.-]{0,62}$/i.test(text);
export const isLoopback = (ip: string): boolean => ip.startsWith('127.') || ip === '::1';
export const isWildcard = (ip: string): boolean => ip === EVERY_ADDRESS || ip === '::';

/** Whether both cannot be bound at once, and so also whether a connection to one reaches the other. */
export const overlap = (a: Socket, b: Socket): boolean =>
  a.port === b.port && (a.ip === b.ip || isWildcard(a.ip) || isWildcard(b.ip));

/** The first line of /etc/hosts that has this name. There is no DNS. */
export function hostsEntry({ files }: System, name: string): string[] | undefined {
  const lines = (files['/etc/hosts']?.text ?? '')
    .split('\n')
    .map((line) => line.replace(/#.*/, '').trim().split(/\s+/));
  return lines.find(
    ([ip = '', ...names]) => isAddress(ip) && names.some((n) => n.toLowerCase() === name.toLowerCase()),
  );
}

/** Erlang finds the machine's own name even where /etc/hosts lacks it. */
export function resolve(system: System, name: string): string | undefined {
  if (isAddress(name)) return name;
  const own = ['localhost', system.hostname.toLowerCase()].includes(name.toLowerCase());
  return hostsEntry(system, name)?.[0] ?? (own ? LOOPBACK : undefined);
}
