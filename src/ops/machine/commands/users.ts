import { printed, Refusal } from '../../output.ts';
import type { Call, Output, Session } from '../../shell/host.ts';
import { ACCOUNTS, GROUP_IDS, groupsOf, sessionOf } from '../accounts.ts';
import { flagsOf } from '../flags.ts';
import { type Commands, needRoot } from './command.ts';

/** Runs a command as another user or, given none, opens a shell as them. A `login` one starts in their home. */
function become(call: Call, user: string, argv: string[], login: boolean): Output | Promise<Output> {
  const assigned = argv.slice(
    0,
    argv.findIndex((word) => !/^\w+=/.test(word)),
  );
  const fresh = sessionOf(user);
  const env = { ...fresh.env, ...Object.fromEntries(assigned.map((word) => word.split(/=(.*)/s))) };
  const session: Session = { user, env, cwd: login ? fresh.cwd : call.session.cwd };
  if (argv.length > 0 && !/^(?:ba)?sh$/.test(argv.join(' '))) return call.run(argv.slice(assigned.length), session);
  call.enter({ ...session, outer: call.session });
  return printed();
}

export const USERS: Commands = {
  sudo(call) {
    const flags = flagsOf('sudo', call.args, 'u|user= i|login s|shell H n', true);
    const [{ user }, target] = [call.session, flags.get('u') ?? 'root'];
    if (user !== 'root' && !groupsOf(user).includes('sudo')) throw new Refusal(`${user} is not in the sudoers file.`);
    if (!ACCOUNTS.has(target)) throw new Refusal(`sudo: unknown user ${target}`);
    if (flags.operands.length === 0 && !flags.has('i') && !flags.has('s'))
      throw new Refusal('usage: sudo [-u user] [-i | -s] [command [arg ...]]');
    return become(call, target, flags.operands, flags.has('i'));
  },

  su(call) {
    const flags = flagsOf('su', call.args, 'l|login c|command= s|shell=');
    const user = flags.operands.find((operand) => operand !== '-') ?? 'root';
    if (!ACCOUNTS.has(user)) throw new Refusal(`su: user ${user} does not exist`);
    needRoot(call, 'su: Authentication failure');
    const argv = flags.all('c').flatMap((line) => ['bash', '-c', line]);
    return become(call, user, argv, flags.has('l') || flags.operands.includes('-'));
  },

  whoami: ({ session }) => printed(`${session.user}\n`),

  id({ args, session }) {
    const flags = flagsOf('id', args, 'u|user n|name');
    const [user = session.user] = flags.operands;
    if (!ACCOUNTS.has(user)) throw new Refusal(`id: ‘${user}’: no such user`);
    const numbered = (name: string): string => `${GROUP_IDS.get(name)}(${name})`;
    if (flags.has('u')) return printed(`${flags.has('n') ? user : GROUP_IDS.get(user)}\n`);
    return printed(`uid=${numbered(user)} gid=${numbered(user)} groups=${groupsOf(user).map(numbered).join(',')}\n`);
  },
};
