// RabbitMQ as a Windows service, after rabbitmq-service.bat and the Windows guides.
import { erlangPath } from '../machine/boot/layout.ts';
import type { Computer } from '../machine/computer.ts';
import { newService } from '../machine/seed.ts';
import { journalLine, startService } from '../machine/services.ts';
import type { Environment, Machine, Service } from '../machine/state.ts';
import { variablesIn } from '../machine/variables.ts';
import { ertsOf } from '../versions.ts';
import { SERVICE_HOME, scopesOf } from './environment.ts';
import { pathFrom } from './paths.ts';

export const SERVICE = 'RabbitMQ';
export const EVENT_SOURCE = 'ErlSrv';

const RECORDED = [
  'APPDATA',
  'ERLANG_HOME',
  ...['BASE', 'CONFIG_FILE', 'LOG_BASE', 'MNESIA_BASE', 'NODENAME'].map((name) => `RABBITMQ_${name}`),
];

const PROGRAM = /^\[a program of Erlang\/OTP (.*)\]/;

export function erlangFiles(home: string, release: string): Record<string, string> {
  const text = `[a program of Erlang/OTP ${release}]\n`;
  return { [`${home}/bin/erl.exe`]: text, [`${home}/erts-${ertsOf(release)}/bin/erlsrv.exe`]: text };
}

const releaseAt = (machine: Machine, program: string): string | undefined =>
  PROGRAM.exec(machine.files[pathFrom(machine, 'c:', program)]?.text ?? '')?.[1];

export function erlangOnPath(
  machine: Machine,
  { PATH = '' }: Environment,
): { program: string; release: string } | undefined {
  const programs = PATH.split(';').map((directory) => `${directory.replace(/\\$/, '')}\\erl.exe`);
  for (const program of programs) {
    const release = releaseAt(machine, program);
    if (release) return { program, release };
  }
  return undefined;
}

/** Quotes that were typed into the value become part of the path, and so spoil it. */
export const erlangAt = (machine: Machine, home = ''): string | undefined =>
  home.includes('"') ? undefined : releaseAt(machine, `${home}\\bin\\erl.exe`);

const baseOf = (env: Environment): string => env.RABBITMQ_BASE ?? `${env.APPDATA ?? ''}\\RabbitMQ`;

/** A window's variables, as rabbitmq-env.bat leaves them for each of RabbitMQ's scripts. */
export function scriptEnvironment(machine: Machine, env: Environment): Environment {
  const found = erlangOnPath(machine, env)?.program.replace(/\\bin\\erl\.exe$/i, '');
  const file = machine.files[pathFrom(machine, 'c:', `${baseOf(env)}\\rabbitmq-env-conf.bat`)];
  const fromFile = Object.entries(variablesIn(file?.text)).map(([name, value]) => [
    name.toUpperCase().replace(/^(?!RABBITMQ_|ERLANG_)/, 'RABBITMQ_'),
    value,
  ]);
  const all: Environment = { ...(found && { ERLANG_HOME: found }), ...env, ...Object.fromEntries(fromFile) };
  const places = Object.entries(all).filter(([name]) => /^RABBITMQ_.*(?:BASE|FILE|DIR)$/.test(name));
  return { ...all, ...Object.fromEntries(places.map(([name, path]) => [name, pathFrom(machine, 'c:', path)])) };
}

/** Installing over a service changes its variables, but not the program that Windows starts. */
export function installService(machine: Machine, env: Environment, erlang: string): void {
  const command = `${env.ERLANG_HOME?.replace(/\\$/, '')}\\erts-${ertsOf(erlang)}\\bin\\erlsrv.exe`;
  const service = machine.services[SERVICE] ?? newService({ description: SERVICE, user: 'LocalSystem', command });
  service.registered = Object.fromEntries(Object.entries(env).filter(([name]) => RECORDED.includes(name)));
  machine.services[SERVICE] = service;
}

/** A service sees the machine's variables and those recorded with it, and never a user's. */
export function startWindowsService(computer: Computer, name: string): 'started' | 'no-program' | 'failed' {
  const { machine, now } = computer;
  const service = machine.services[name] as Service;
  const { registered, command } = service;
  if (!registered) return startService(computer, name) ? 'started' : 'failed';
  if (!releaseAt(machine, command)) return 'no-program';
  if (/[^ -~]/.test(erlangPath(baseOf(registered)))) {
    service.journal += journalLine(
      now,
      EVENT_SOURCE,
      `${SERVICE}: Erlang machine stopped instantly (distribution name conflict?)`,
    );
    return 'failed';
  }
  const inherited = Object.entries(scopesOf(machine).machine).filter(([variable]) => !RECORDED.includes(variable));
  const env = { ...Object.fromEntries(inherited), ...registered };
  const how = { erlang: erlangAt(machine, registered.ERLANG_HOME), user: 'root', home: SERVICE_HOME, env };
  return startService(computer, name, how) ? 'started' : 'failed';
}
