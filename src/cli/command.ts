// What the commands share: how they are called, their options, and how they end.
import { type ParseArgsOptionsConfig, parseArgs } from 'node:util';

/** A call that cannot be carried out as it was typed. */
export class WrongCall extends Error {}

/** What differs between a checkout and an installed package: what the user typed, and where they were. */
export interface Caller {
  command: string;
  folder: string;
}

export interface Usage {
  command: string;
  synopsis: string;
  help: string;
}

/** Gives what `read` makes of the arguments. Ends the process after `--help`, and with 2 for a wrong call. */
export function readCall<Options extends ParseArgsOptionsConfig, Call>(
  args: string[],
  usage: Usage,
  options: Options,
  read: (parsed: ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>>) => Call,
): Call {
  if (args.includes('--help') || args.includes('-h')) {
    console.log(`${usageLine(usage)}\n\n${usage.help}`);
    process.exit(0);
  }
  try {
    return read(parseArgs({ args, options, allowPositionals: true }));
  } catch (error) {
    return quit(2, `${(error as Error).message}\n${usageLine(usage)}`);
  }
}

export const usageLine = ({ command, synopsis }: Usage): string => `Usage: ${command} ${synopsis}`;

export function refuseExtra([extra]: string[]): void {
  if (extra !== undefined) throw new WrongCall(`Unexpected argument '${extra}'.`);
}

export function wholeNumber(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new WrongCall(`${flag} takes a whole number from ${min} to ${max}, not '${text}'.`);
}

/** What a file or a program says must not steer the terminal. */
export const printable = (line: string): string => line.replace(/\p{Cc}/gu, ' ');

export function quit(status: number, message: string): never {
  console.error(message);
  process.exit(status);
}
