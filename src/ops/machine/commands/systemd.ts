import { linesOf, notModelled, printed, Refusal } from '../../output.ts';
import type { Call, Output } from '../../shell/host.ts';
import { settleContainers } from '../docker/containers.ts';
import { flagsOf } from '../flags.ts';
import { table } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import { bootOrder, startService, stateOf, stopService } from '../services.ts';
import type { Service } from '../state.ts';
import { type Commands, needRoot } from './command.ts';
import { journalOf, unitName } from './journal.ts';

const MARKS = { active: '●', inactive: '○', failed: '×' };
const STATES = { active: 'active (running)', inactive: 'inactive (dead)', failed: 'failed' };

type Verb = (computer: LiveComputer, name: string, service: Service, now: boolean) => Output;

const start: Verb = (computer, name) => {
  if (startService(computer, name)) return printed();
  const unit = `${name}.service`;
  throw new Refusal(
    `Job for ${unit} failed because the control process exited with error code.\n` +
      `See "systemctl status ${unit}" and "journalctl -xeu ${unit}" for details.`,
  );
};

const stop: Verb = (computer, name) => {
  stopService(computer, name);
  return printed();
};

const setEnabled =
  (enabled: boolean): Verb =>
  (computer, name, service, now) => {
    service.enabled = enabled;
    return now ? (enabled ? start : stop)(computer, name, service, now) : printed();
  };

const CHANGES: Record<string, Verb> = {
  start,
  stop,
  restart: (...unit) => stop(...unit) && start(...unit),
  enable: setEnabled(true),
  disable: setEnabled(false),
};

const QUESTIONS: Record<string, Verb> = {
  status(computer, name, service) {
    const state = stateOf(computer, service);
    const since = new Date(service.since).toISOString().replace('T', ' ').slice(0, 19);
    const head = [
      `${MARKS[state]} ${name}.service - ${service.description}`,
      `     Loaded: loaded (/lib/systemd/system/${name}.service; ${service.enabled ? 'enabled' : 'disabled'})`,
      `     Active: ${STATES[state]}${state === service.state ? ` since ${since} UTC` : ''}`,
      ...(state === 'active' ? [`   Main PID: ${service.pid}`] : []),
    ];
    return printed(linesOf([...head, '', ...journalOf(computer, [name]).slice(-10)]), state === 'active' ? 0 : 3);
  },
  cat: (_, __, { description, user, command, restarts, runs }) =>
    printed(
      linesOf([
        ...['[Unit]', `Description=${description}`, '', '[Service]', `User=${user}`],
        ...(runs ? [`EnvironmentFile=${runs.environmentFile}`] : []),
        ...[`ExecStart=${command}`, `Restart=${restarts ? 'always' : 'no'}`],
      ]),
    ),
  'is-active'(computer, _, service) {
    const state = stateOf(computer, service);
    return printed(`${state}\n`, state === 'active' ? 0 : 3);
  },
  'is-enabled': (_, __, { enabled }) => printed(enabled ? 'enabled\n' : 'disabled\n', enabled ? 0 : 1),
};

const VERBS = new Map(Object.entries({ ...QUESTIONS, ...CHANGES }));

function systemctl(call: Call, computer: LiveComputer): Output {
  const flags = flagsOf('systemctl', call.args, 'now failed no-pager l|full a|all t|type=');
  const [verb = 'list-units', ...units] = flags.operands;
  const services = Object.entries(computer.machine.services);
  if (verb === 'daemon-reload') return printed();
  if (verb === 'reboot') return reboot(call, computer);
  if (verb === 'list-units') {
    const rows = services.map(([name, service]) => [
      `${name}.service`,
      stateOf(computer, service),
      service.description,
    ]);
    return printed(
      table([
        ['UNIT', 'ACTIVE', 'DESCRIPTION'],
        ...rows.filter(([, state]) => !flags.has('failed') || state === 'failed'),
      ]),
    );
  }
  const act = VERBS.get(verb);
  if (!act) throw notModelled(`systemctl ${verb}`);
  if (units.length === 0) throw new Refusal('Too few arguments.');
  const results = units.map(unitName).map((typed) => {
    // Given a process, status tells whose it is.
    const [name, service] =
      services.find(([name, { pid }]) => name === typed || (verb === 'status' && `${pid}` === typed)) ?? [];
    if (verb in CHANGES) needRoot(call, `Failed to ${verb} ${typed}.service: Access denied`);
    if (name && service) return act(computer, name, service, flags.has('now'));
    if (verb in CHANGES) throw new Refusal(`Failed to ${verb} ${typed}.service: Unit ${typed}.service not found.`, 5);
    throw new Refusal(`Unit ${typed}.service could not be found.`, 4);
  });
  return printed(results.map(({ stdout }) => stdout).join(''), Math.max(...results.map(({ code }) => code)));
}

function reboot(call: Call, computer: LiveComputer): Output {
  needRoot(call, 'Call to Reboot failed: Access denied');
  const { machine } = computer;
  for (const name of bootOrder(computer).reverse()) stopService(computer, name);
  if (computer.running) {
    computer.stopNode('shutdown');
    settleContainers(computer, 0);
  }
  machine.hostname = computer.files('root').peek('/etc/hostname')?.trim() || 'localhost';
  for (const name of bootOrder(computer)) if (machine.services[name]?.enabled) startService(computer, name);
  return printed();
}

export const SYSTEMD: Commands = {
  systemctl: {
    run: systemctl,
    complete: (args, { machine }) =>
      args.length === 0 ? [...VERBS.keys(), 'list-units'] : Object.keys(machine.services),
  },
  service(call, computer) {
    const [name, verb] = call.args;
    if (!name || !verb) throw new Refusal('Usage: service < option > | --status-all | [ service_name [ command ] ]');
    return systemctl({ ...call, args: [verb, name] }, computer);
  },
  reboot,
};
