import { Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import type { LiveComputer } from '../live.ts';

/** It may throw a `Refusal`. What it has changed by then is kept. */
export interface MachineCommand {
  run(call: Call, computer: LiveComputer): Output | Promise<Output>;
  complete?(args: string[], computer: LiveComputer): readonly string[];
}

export type Commands = Record<string, MachineCommand | MachineCommand['run']>;

export const missingOperand = (command: string): Refusal =>
  new Refusal(`${command}: missing operand\nTry '${command} --help' for more information.`);

export const commandNotFound = (name: string): Refusal => new Refusal(`bash: ${name}: command not found`, 127);

export function needRoot({ session }: Call, complaint: string, code = 1): void {
  if (session.user !== 'root') throw new Refusal(complaint, code);
}
