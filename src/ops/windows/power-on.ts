// A Windows server on which an administrator ran Erlang's installer, and then RabbitMQ's.

import { nodeAddress } from '../../sim/network.ts';
import { hostOf } from '../../sim/scenario.ts';
import { erlangPath } from '../machine/boot/layout.ts';
import { Computer } from '../machine/computer.ts';
import { bareMachine, seedDirectory, seedFiles } from '../machine/seed.ts';
import { startAll } from '../machine/services.ts';
import type { MachineSpec } from '../machine/spec.ts';
import type { Machine } from '../machine/state.ts';
import type { Site } from '../site.ts';
import { RABBITMQ_VERSION, USUAL_ERLANG } from '../versions.ts';
import { SERVICE_HOME, windowEnvironment } from './environment.ts';
import { erlangFiles, installService, SERVICE, startWindowsService } from './service.ts';

const ERLANG_HOME = 'C:\\Program Files\\Erlang OTP';
export const SBIN = `C:\\Program Files\\RabbitMQ Server\\rabbitmq_server-${RABBITMQ_VERSION}\\sbin`;

export const userOf = ({ user = 'sam' }: MachineSpec): string => user;

export function powerOnWindows(spec: MachineSpec, site: Site): Computer {
  const { broker, node } = site;
  const erlang = spec.erlang ?? USUAL_ERLANG;
  const scopes = { machine: { ERLANG_HOME, PATH: `C:\\Windows\\System32;${SBIN}` }, user: {} };
  const machine: Machine = { ...bareMachine('windows', hostOf(node)), scopes };
  const computer = new Computer(machine, nodeAddress(broker.cluster.names, node));
  const home = `c:/Users/${userOf(spec)}`;
  for (const path of ['c:', SERVICE_HOME, erlangPath(SBIN), `${home}/AppData/Roaming/RabbitMQ`])
    seedDirectory(machine, path);
  seedFiles(machine, erlangFiles(erlangPath(ERLANG_HOME), erlang));
  const usual = windowEnvironment(machine, userOf(spec));
  installService(machine, usual, erlang);
  if (!spec.unused) {
    // An earlier life, before whatever the lab has broken. The installer gave its user a copy of the cookie.
    startWindowsService(computer, SERVICE);
    seedFiles(machine, { [`${home}/.erlang.cookie`]: machine.boot?.cookie as string });
  }
  delete machine.services[SERVICE];
  installService(machine, { ...usual, ...spec.installedWith }, erlang);
  Object.assign(scopes.machine, spec.scopes?.machine);
  Object.assign(scopes.user, spec.scopes?.user);
  seedFiles(
    machine,
    Object.fromEntries(Object.entries(spec.files ?? {}).map(([path, file]) => [erlangPath(path), file])),
  );
  startAll(computer, spec, site, (name) => startWindowsService(computer, name));
  return computer;
}
