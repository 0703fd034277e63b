import type { Environment } from '../machine/state.ts';
import { linesOf, notModelled, printed, Refusal } from '../output.ts';
import { type CmdCommands, switchesOf } from './command.ts';
import { scopesOf } from './environment.ts';

const KEYS = {
  user: 'HKEY_CURRENT_USER\\Environment',
  machine: 'HKEY_LOCAL_MACHINE\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment',
};

function assign(env: Environment, name: string, value: string): void {
  if (value) env[name.toUpperCase()] = value;
  else delete env[name.toUpperCase()];
}

export const VARIABLE_COMMANDS: CmdCommands = {
  echo: ({ rest }) => printed(`${rest.trim() ? rest : 'ECHO is on.'}\n`),

  /** Changes this window alone. */
  set({ rest, session: { env } }) {
    const text = rest.trimStart().replace(/^"(.*)"\s*$/, '$1');
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (name) {
      assign(env, name, value as string);
      return printed();
    }
    const found = Object.keys(env).filter((other) => other.startsWith(text.trim().toUpperCase()));
    if (found.length === 0) throw new Refusal(`Environment variable ${text} not defined`);
    return printed(linesOf(found.sort().map((other) => `${other}=${env[other]}`)));
  },

  /** Changes windows that are opened later, and not this one. */
  setx({ args, computer: { machine } }) {
    const { switches, operands } = switchesOf('setx', args, 'm');
    const [name, value] = operands;
    if (!name || value === undefined || operands.length > 2)
      throw new Refusal('ERROR: Invalid syntax.\nType "SETX /?" for usage.');
    assign(scopesOf(machine)[switches.includes('m') ? 'machine' : 'user'], name, value);
    return printed('\nSUCCESS: Specified value was saved.\n');
  },

  reg({ args, computer: { machine } }) {
    const [verb = '', typed = '', name] = switchesOf('reg', args, 'v f').operands;
    const key = typed.replace(/^HKCU/i, 'HKEY_CURRENT_USER').replace(/^HKLM/i, 'HKEY_LOCAL_MACHINE').toLowerCase();
    const scope = (['user', 'machine'] as const).find((other) => KEYS[other].toLowerCase() === key);
    const deleting = verb.toLowerCase() === 'delete' && name;
    if (!scope || !(deleting || verb.toLowerCase() === 'query'))
      throw notModelled('reg, other than query and delete /v on the two Environment keys');
    const env = scopesOf(machine)[scope];
    const found = Object.keys(env).filter((other) => !name || other === name.toUpperCase());
    if (name && found.length === 0)
      throw new Refusal('ERROR: The system was unable to find the specified registry key or value.');
    if (!deleting)
      return printed(linesOf(['', KEYS[scope], ...found.map((other) => `    ${other}    REG_SZ    ${env[other]}`)]));
    assign(env, name, '');
    return printed('The operation completed successfully.\n');
  },
};
