// What RabbitMQ's and Erlang's packages put on the PATH, and curl.

import { curl } from '../../http/curl.ts';
import { OPTION_NAMES } from '../../http/curl-options.ts';
import { notModelled, printed, Refusal } from '../../output.ts';
import { resolvePath } from '../../paths.ts';
import type { Call } from '../../shell/host.ts';
import { TOOLS } from '../../tools/index.ts';
import { homeOf } from '../accounts.ts';
import { flagsOf } from '../flags.ts';
import type { LiveComputer } from '../live.ts';
import { EPMD_PORT } from '../processes.ts';
import { runErl, runServer } from '../programs.ts';
import { type Caller, runNodeTool, runOnMachine } from '../tools.ts';
import { type Commands, commandNotFound } from './command.ts';

function callerOf({ args, stdin, session }: Call, { machine }: LiveComputer): Caller {
  const { user, cwd, env } = session;
  const as = { user: 'rabbitmq', home: homeOf('rabbitmq'), owner: user };
  return { ...as, args, stdin, env, system: machine, erlang: machine.erlang, path: (typed) => resolvePath(cwd, typed) };
}

/** The package's wrapper script, which runs each tool as the rabbitmq user. */
function wrapped(name: string, call: Call, computer: LiveComputer): Caller {
  if (!computer.machine.rabbitmq) throw commandNotFound(name);
  const allowed = name === 'rabbitmq-plugins' ? ['root'] : ['root', 'rabbitmq'];
  if (!allowed.includes(call.session.user)) throw new Refusal(`Only ${allowed.join(' or ')} can run ${name}`);
  return callerOf(call, computer);
}

export const RABBITMQ: Commands = {
  ...Object.fromEntries(
    Object.entries(TOOLS).map(([name, tool]): [string, Commands[string]] => [
      name,
      {
        run: (call, computer) => runNodeTool(tool.run, computer, wrapped(name, call, computer)),
        complete: (args, { site }) => tool.complete(args, site),
      },
    ]),
  ),

  'rabbitmq-server'(call, computer) {
    const caller = wrapped('rabbitmq-server', call, computer);
    const detached = call.args.includes('-detached');
    flagsOf(
      'rabbitmq-server',
      call.args.filter((arg) => arg !== '-detached'),
      '',
    );
    const output = runServer(computer, caller);
    return detached ? printed() : output;
  },

  erl({ args }, { machine: { erlang } }) {
    if (!erlang) throw commandNotFound('erl');
    return runErl(erlang, args);
  },

  epmd({ args }, { machine, running }) {
    if (!machine.erlang) throw commandNotFound('epmd');
    if (args.join() !== '-names') throw notModelled('epmd, other than epmd -names');
    if (typeof running?.by !== 'string') throw new Refusal('epmd: Cannot connect to local epmd');
    const registered = `name ${running.name.split('@')[0]} at port ${running.listeners[0]?.port}`;
    return printed(`epmd: up and running on port ${EPMD_PORT} with data:\n${registered}\n`);
  },

  curl: {
    run: (call, computer) => runOnMachine(curl, computer, callerOf(call, computer)),
    complete: () => OPTION_NAMES,
  },
};
