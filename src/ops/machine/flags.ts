// Reads a command line as getopt does.
import { type Options, optionsOf } from '../options.ts';
import { notModelled, Refusal } from '../output.ts';

export type Flags = Options & { operands: string[] };

/**
 * `known` is like `a|all n|lines=`: a flag is asked for by its first name, and `=` marks one that takes a value.
 * With `untilOperand`, all from the first operand on belongs to another command.
 */
export function flagsOf(command: string, args: readonly string[], known: string, untilOperand = false): Flags {
  const specs = known
    .split(' ')
    .map((spec) => ({ names: spec.replace('=', '').split('|'), valued: spec.endsWith('=') }));
  const [given, operands, rest]: [[string, string][], string[], string[]] = [[], [], [...args]];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [, dashes, name, attached] = /^(--)([^=]+)(?:=(.*))?$/s.exec(arg) ?? /^(-)([^-])(.+)?$/s.exec(arg) ?? [];
    if (!name) {
      if (arg !== '--') operands.push(arg);
      if (arg === '--' || untilOperand) operands.push(...rest.splice(0));
      continue;
    }
    const spec = specs.find(({ names }) => names.includes(name));
    if (!spec) throw notModelled(`${command} ${dashes}${name}`);
    const value = spec.valued ? (attached ?? rest.shift()) : '';
    if (value === undefined) throw new Refusal(`${command}: option requires an argument -- '${name}'`);
    if (!spec.valued && attached && dashes === '-') rest.unshift(`-${attached}`);
    given.push([spec.names[0] as string, value]);
  }
  return { ...optionsOf(given), operands };
}
