import type { Filesystem } from '../machine/files.ts';
import type { LiveComputer } from '../machine/live.ts';
import { notModelled } from '../output.ts';
import type { Output, Session, ShellResult } from '../shell/host.ts';

/** One command in an administrator's window. It may change `session` and `asked` in place. */
export interface CmdCall {
  args: string[];
  rest: string;
  stdin: string;
  session: Session;
  asked: Partial<ShellResult>;
  computer: LiveComputer;
  files: Filesystem;
  path(typed: string): string;
}

/** It may throw a `Refusal`. */
export type CmdCommands = Record<string, (call: CmdCall) => Output | Promise<Output>>;

/** Splits off switches such as `/Y`, of which `known` lists the letters. They come back in lower case. */
export function switchesOf(command: string, args: string[], known: string): { switches: string[]; operands: string[] } {
  const isSwitch = (arg: string): boolean => /^\/[a-z-]+(?::.*)?$/i.test(arg);
  const switches = args.filter(isSwitch).map((arg) => arg.slice(1).replace(/:.*/, '').toLowerCase());
  const unknown = switches.find((name) => !known.split(' ').includes(name));
  if (unknown) throw notModelled(`${command} /${unknown}`);
  return { switches, operands: args.filter((arg) => !isSwitch(arg)) };
}
