// The batch files in RabbitMQ's sbin. What they print themselves is as in their source.
import { curl } from '../http/curl.ts';
import { runErl, runServer } from '../machine/programs.ts';
import { type Caller, runNodeTool, runOnMachine } from '../machine/tools.ts';
import { linesOf, notModelled, printed, Refusal } from '../output.ts';
import { TOOLS } from '../tools/index.ts';
import type { CmdCall, CmdCommands } from './command.ts';
import { SBIN } from './power-on.ts';
import { erlangAt, erlangOnPath, installService, SERVICE, scriptEnvironment } from './service.ts';
import { deleteService, net } from './service-commands.ts';

const NO_ERLANG = `
******************************
ERLANG_HOME not set correctly.
******************************

Please either set ERLANG_HOME to point to your Erlang installation or place the
RabbitMQ server distribution in the Erlang lib folder.
`;

export const notRecognised = (name: string): Refusal =>
  new Refusal(`'${name}' is not recognized as an internal or external command,\noperable program or batch file.`, 9009);

function callerOf({ args, stdin, session, computer: { machine }, path }: CmdCall): Caller {
  const env = scriptEnvironment(machine, session.env);
  const { HOMEDRIVE, HOMEPATH, USERPROFILE = '' } = env;
  const home = path(HOMEDRIVE && HOMEPATH ? HOMEDRIVE + HOMEPATH : USERPROFILE);
  return {
    args,
    stdin,
    path,
    env,
    home,
    system: machine,
    erlang: erlangAt(machine, env.ERLANG_HOME),
    user: 'root',
    owner: 'root',
  };
}

function scriptCaller(call: CmdCall): Caller & { erlang: string } {
  const caller = callerOf(call);
  if (!caller.erlang) throw new Refusal(NO_ERLANG);
  return { ...caller, erlang: caller.erlang };
}

const SCRIPTS: CmdCommands = {
  ...Object.fromEntries(
    Object.entries(TOOLS).map(([name, tool]) => [
      name,
      (call: CmdCall) => runNodeTool(tool.run, call.computer, scriptCaller(call)),
    ]),
  ),

  'rabbitmq-server': (call) => runServer(call.computer, scriptCaller(call)),

  'rabbitmq-service'(call) {
    const { env, erlang } = scriptCaller(call);
    const { machine } = call.computer;
    const [verb = 'help'] = call.args;
    const present = SERVICE in machine.services;
    if (verb === 'start' || verb === 'stop') return net({ ...call, args: [verb, SERVICE] });
    if (verb === 'install') {
      installService(machine, env, erlang);
      return printed(
        present
          ? `${SERVICE} service is already present - only updating service parameters\n`
          : `Service ${SERVICE} added to system.\n`,
      );
    }
    if (verb !== 'remove') throw notModelled('rabbitmq-service, other than install, remove, start and stop');
    if (!present) throw new Refusal(`Service ${SERVICE} is not installed.`);
    deleteService(call, SERVICE);
    return printed(`Service ${SERVICE} removed from system.\n`);
  },
};

export const RABBITMQ_COMMANDS: CmdCommands = {
  ...SCRIPTS,

  erl({ args, session, computer }) {
    const found = erlangOnPath(computer.machine, session.env);
    if (!found) throw notRecognised('erl');
    return runErl(found.release, args);
  },

  where({ args: [typed = ''], session, computer }) {
    const name = typed.toLowerCase().replace(/\.(?:exe|bat)$/, '');
    const erl = name === 'erl' ? erlangOnPath(computer.machine, session.env)?.program : undefined;
    const found = Object.hasOwn(SCRIPTS, name) ? `${SBIN}\\${name}.bat` : erl;
    if (!found) throw new Refusal('INFO: Could not find files for the given pattern(s).');
    return printed(linesOf([found]));
  },

  curl: (call) => runOnMachine(curl, call.computer, callerOf(call)),
};
