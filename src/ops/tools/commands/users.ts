import { hashPassword, saltFor } from '../../../../broker/index.ts';
import { inNameOrder } from '../../rows.ts';
import { type Call, type Commands, isQuiet } from '../command.ts';
import { badArgument, EXIT, error, type Failure } from '../failures.ts';
import { atom } from '../terms.ts';

const ADDED =
  "Done. Don't forget to grant the user permissions to some virtual hosts! See 'rabbitmqctl help set_permissions' to learn more.";

export const userExists = ({ list }: Call, user: string): boolean => list.users().some(({ name }) => name === user);

/** For the commands that pass on the node's own answer. */
export const rawNoUser = (user: string): Failure => error(`{:no_such_user, "${user}"}`);

function requireUser(call: Call): string {
  const {
    args: [user],
    node,
  } = call;
  if (userExists(call, user)) return user;
  const json = { message: `User ${user} does not exists`, node, result: 'error' };
  throw error(`User "${user}" does not exist`, EXIT.noUser, json);
}

/** The argument after the user's name, or else a line of input. */
function passwordOf(call: Call, code: number, prompt = 'Password: '): string {
  if (call.args.length > 1) return call.args[1];
  if (!isQuiet(call)) call.write(`${prompt}\n`);
  if (call.stdin === '') throw error('Password is not provided via argument or stdin', code);
  return (call.stdin.split('\n')[0] as string).trim();
}

const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text);
const NOT_BASE64 = 'Could not Base64 decode provided password hash value';

export const USERS: Commands = {
  add_user: {
    takes: 'word word?',
    check({ args, flags }) {
      if (args.length > 1 && args[0] === '') throw badArgument('user cannot be an empty string');
      if (args.length > 1 && flags['pre-hashed-password'] && !isBase64(args[1])) throw badArgument(NOT_BASE64);
    },
    banner: ({ args: [user] }) => `Adding user "${user}" ...`,
    run(call) {
      const {
        site,
        args: [user],
        node,
        flags,
      } = call;
      const hashed = flags['pre-hashed-password'];
      const given = passwordOf(call, EXIT.data, hashed ? 'Hashed and salted password: ' : undefined);
      if (hashed && !isBase64(given)) throw error(NOT_BASE64, EXIT.data);
      if (userExists(call, user)) {
        const json = { message: `User ${user} already exists`, node, result: 'error' };
        throw error(`User "${user}" already exists`, EXIT.software, json);
      }
      site.apply({ type: 'add-user', user, password: hashed ? { hash: given } : given, node });
      return { text: isQuiet(call) ? undefined : ADDED, json: { message: ADDED, node, status: 'ok' } };
    },
  },

  authenticate_user: {
    takes: 'user word?',
    banner: ({ args: [user] }) => `Authenticating user "${user}" ...`,
    run(call) {
      const [user] = call.args;
      if (call.site.broker.admin.authenticate(user, passwordOf(call, EXIT.software))) return 'Success';
      throw error(`Error: failed to authenticate user "${user}"\nuser '${user}' - invalid credentials`, EXIT.data);
    },
  },

  change_password: {
    takes: 'user word?',
    banner: ({ args: [user] }) => `Changing password for user "${user}" ...`,
    run(call) {
      const password = passwordOf(call, EXIT.software);
      call.site.apply({ type: 'update-user', user: requireUser(call), password, node: call.node });
    },
  },

  clear_password: {
    takes: 'user',
    banner: ({ args: [user] }) => `Clearing password for user "${user}" ...`,
    run(call) {
      const [user] = call.args;
      if (!userExists(call, user)) throw rawNoUser(user);
      call.site.apply({ type: 'update-user', user, password: null, node: call.node });
    },
  },

  set_user_tags: {
    takes: 'user administrator|monitoring|policymaker|management*',
    banner: ({ args: [user, ...tags] }) => `Setting tags for user "${user}" to [${tags.join(', ')}] ...`,
    run(call) {
      call.site.apply({ type: 'update-user', user: requireUser(call), tags: call.args.slice(1), node: call.node });
    },
  },

  delete_user: {
    takes: 'user',
    banner: ({ args: [user] }) => `Deleting user "${user}" ...`,
    run(call) {
      const [user] = call.args;
      if (userExists(call, user)) call.site.apply({ type: 'delete-user', user, node: call.node });
    },
  },

  hash_password: {
    needs: 'nothing',
    takes: 'word',
    banner: ({ args: [password] }) => `Will hash password ${password}`,
    run: ({ site, args: [password] }) => hashPassword(password, saltFor(String(site.now()))),
  },

  list_users: {
    table: 'table',
    banner: () => 'Listing users ...',
    run: ({ list }) => inNameOrder(list.users()).map(({ name, tags }) => ({ user: name, tags: tags.map(atom) })),
  },
};
