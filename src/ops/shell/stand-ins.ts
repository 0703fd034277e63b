import type { OwnCommand } from './own-commands.ts';

/** Real commands that people reach for. They are not offered, and say what they are when they are run. */
export const NOT_MODELLED = `dig dmesg file fuser gunzip gzip htop ifconfig ip mktemp mount nc nslookup openssl
  ping python python3 rabbitmqadmin scp sha1sum sha256sum ssh strace tcpdump telnet time timeout top traceroute ufw
  uname uptime vmstat wget zcat`.split(/\s+/);

const sizeAtStart = (line: string): number => {
  const [, count = 0, unit = ''] = /^\s*([\d.]+)([KMGT]?)/i.exec(line) ?? [];
  return Number(count) * 1024 ** ' KMGT'.indexOf(unit.toUpperCase() || ' ');
};

/** just-bash's `sort -h` overlooks a size's unit when the line goes on, as each of du's does. */
export const sort: OwnCommand = async ({ args }, original) => {
  const flags = args.filter((arg) => /^-[a-z]/i.test(arg)).join('');
  const sorted = await original(args);
  if (!flags.includes('h') || flags.includes('k') || sorted.stdout === '') return sorted;
  const direction = flags.includes('r') ? -1 : 1;
  const lines = sorted.stdout.replace(/\n$/, '').split('\n');
  lines.sort((a, b) => direction * (sizeAtStart(a) - sizeAtStart(b)));
  return { ...sorted, stdout: `${lines.join('\n')}\n` };
};
