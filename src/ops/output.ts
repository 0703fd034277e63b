// What a command prints, and how it gives up. The tools, the machines and the shell all do these alike.
import type { Output } from './shell/host.ts';

export const linesOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** The last `count` of them, which may be none. */
export const lastOf = (lines: readonly string[], count: number): string[] =>
  lines.slice(Math.max(0, lines.length - count));

export const printed = (stdout = '', code = 0): Output => ({ stdout, stderr: '', code });

export const complaint = (message: string, code = 1): Output => ({ stdout: '', stderr: `${message}\n`, code });

/** A line that is Warren's own, among what real programs would print. */
export const aside = (text: string): string => `Warren: ${text}\n`;

/** A command's complaint, which ends it. */
export class Refusal extends Error {
  readonly code: number;

  constructor(message: string, code = 1) {
    super(message);
    this.code = code;
  }

  get output(): Output {
    return complaint(this.message, this.code);
  }
}

/** The exit code of what the real program would do, and the model cannot. RabbitMQ's tools never give it. */
export const NOT_MODELLED_CODE = 3;

export const notModelled = (what: string): Refusal =>
  new Refusal(`Warren does not model ${what}. Nothing was changed.`, NOT_MODELLED_CODE);
