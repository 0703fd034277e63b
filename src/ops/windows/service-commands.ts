import { table } from '../machine/format.ts';
import { processesOf } from '../machine/processes.ts';
import { endProcess, stateOf, stopService } from '../machine/services.ts';
import type { Service } from '../machine/state.ts';
import { linesOf, notModelled, printed, Refusal } from '../output.ts';
import type { Output } from '../shell/host.ts';
import { type CmdCall, type CmdCommands, switchesOf } from './command.ts';
import { EVENT_SOURCE, startWindowsService } from './service.ts';

const serviceNamed = ({ computer }: CmdCall, typed = ''): [string, Service] | undefined =>
  Object.entries(computer.machine.services).find(([name]) => name.toLowerCase() === typed.toLowerCase());

export function net(call: CmdCall): Output {
  const { computer } = call;
  const [verb = '', typed] = call.args.map((arg) => arg.toLowerCase());
  if (!['start', 'stop'].includes(verb) || !typed)
    throw notModelled('net, other than net start NAME and net stop NAME');
  const [name, service] = serviceNamed(call, typed) ?? [];
  if (!name || !service) throw new Refusal('The service name is invalid.', 2);
  const active = stateOf(computer, service) === 'active';
  if (verb === 'stop') {
    if (!active) throw new Refusal(`The ${name} service is not started.`, 2);
    stopService(computer, name);
    return printed(`The ${name} service was stopped successfully.\n`);
  }
  if (active) throw new Refusal('The requested service has already been started.', 2);
  const result = startWindowsService(computer, name);
  if (result === 'no-program')
    throw new Refusal('System error 2 has occurred.\n\nThe system cannot find the file specified.', 2);
  if (result === 'failed') throw new Refusal(`The ${name} service could not be started.`, 2);
  return printed(`The ${name} service was started successfully.\n`);
}

export function deleteService({ computer }: CmdCall, name: string): void {
  stopService(computer, name);
  delete computer.machine.services[name];
}

export const SERVICE_COMMANDS: CmdCommands = {
  net,

  sc(call) {
    const { computer, args } = call;
    const verb = args[0]?.toLowerCase();
    const described = (name: string, fields: Record<string, string>): string =>
      linesOf([
        '',
        `SERVICE_NAME: ${name}`,
        ...Object.entries(fields).map(([key, value]) => `        ${key.padEnd(18)} : ${value}`),
      ]);
    const status = ([name, service]: [string, Service]): string =>
      described(name, { STATE: stateOf(computer, service) === 'active' ? '4  RUNNING' : '1  STOPPED' });
    if (verb === 'query' && !args[1]) return printed(Object.entries(computer.machine.services).map(status).join(''));
    if (!['query', 'qc', 'start', 'stop', 'delete'].includes(verb ?? ''))
      throw notModelled(`sc ${verb ?? 'with no command'}`);
    const found = serviceNamed(call, args[1]);
    if (!found)
      throw new Refusal(
        '[SC] OpenService FAILED 1060:\n\nThe specified service does not exist as an installed service.',
        1060,
      );
    const [name, { command, user }] = found;
    if (verb === 'qc') return printed(described(name, { BINARY_PATH_NAME: command, SERVICE_START_NAME: user }));
    if (verb === 'delete') {
      deleteService(call, name);
      return printed('[SC] DeleteService SUCCESS\n');
    }
    if (verb !== 'query') net(call);
    return printed(status(found));
  },

  wevtutil({ args: [verb, log], computer }) {
    if (`${verb} ${log}`.toLowerCase() !== 'qe application')
      throw notModelled('wevtutil, other than wevtutil qe Application');
    const lines = Object.values(computer.machine.services).flatMap(({ journal }) => journal.split('\n'));
    return printed(linesOf(lines.filter((line) => line.includes(` ${EVENT_SOURCE}: `))));
  },

  netstat({ args, computer }) {
    const letters = args.join('').toLowerCase().replace(/[-/]/g, '');
    if (!/^(?=.*a)[anob]+$/.test(letters)) throw notModelled('netstat, other than -a with -n, -o and -b');
    const row = (cells: (string | number)[]): string =>
      `  ${[7, 23, 23, 16, 0]
        .slice(0, letters.includes('o') ? 5 : 4)
        .map((width, i) => String(cells[i]).padEnd(width))
        .join('')}`.trimEnd();
    const rows = processesOf(computer).flatMap(({ sockets, pid, name }) =>
      sockets.flatMap(({ ip, port }) => [
        row(['TCP', `${ip === '::' ? '0.0.0.0' : ip}:${port}`, '0.0.0.0:0', 'LISTENING', pid]),
        ...(letters.includes('b') ? [` [${name}]`] : []),
      ]),
    );
    return printed(
      linesOf([
        '',
        'Active Connections',
        '',
        row(['Proto', 'Local Address', 'Foreign Address', 'State', 'PID']),
        ...rows,
      ]),
    );
  },

  tasklist({ args, computer }) {
    const { switches, operands } = switchesOf('tasklist', args, 'fi svc');
    const [, field, value = ''] = /^(pid|imagename) eq (\S+)$/.exec(operands.join(' ').toLowerCase()) ?? [];
    if (operands.length > 0 && !field) throw notModelled('a filter other than "PID eq N" or "IMAGENAME eq NAME"');
    const listed = processesOf(computer).filter(
      ({ pid, name }) => !field || value === (field === 'pid' ? String(pid) : name.toLowerCase()),
    );
    if (listed.length === 0) return printed('INFO: No tasks are running which match the specified criteria.\n');
    const rows = listed.map(({ name, pid, part }) => [name, pid, typeof part === 'object' ? part.service : 'N/A']);
    const all = [['Image Name', 'PID', 'Services'], [25, 8, 20].map((width) => '='.repeat(width)), ...rows];
    return printed(
      `\n${table(
        all.map((row) => row.slice(0, switches.includes('svc') ? 3 : 2)),
        'lr',
      )}`,
    );
  },

  taskkill({ args, computer }) {
    const { switches, operands } = switchesOf('taskkill', args, 'pid im f t');
    const [given] = operands;
    if (!given) throw new Refusal('ERROR: Invalid syntax. Neither /FI nor /PID nor /IM were specified.');
    const process = processesOf(computer).find(
      ({ pid, name }) => given.toLowerCase() === (switches.includes('pid') ? String(pid) : name.toLowerCase()),
    );
    if (!process) throw new Refusal(`ERROR: The process "${given}" not found.`, 128);
    const { part, name, pid } = process;
    if (!part) throw notModelled(`killing ${name}`);
    if (!switches.includes('f'))
      throw new Refusal(
        `ERROR: The process with PID ${pid} could not be terminated.\nReason: This process can only be terminated forcefully (with /F option).`,
      );
    endProcess(computer, part, 'crash');
    return printed(`SUCCESS: The process with PID ${pid} has been terminated.\n`);
  },
};
