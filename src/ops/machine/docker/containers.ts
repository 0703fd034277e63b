// A container is a small system of its own. What is mounted in it is copied in before it acts, and out after.

import { notModelled, Refusal } from '../../output.ts';
import { parentOf } from '../../paths.ts';
import { homeOf } from '../accounts.ts';
import { boot, type Launch } from '../boot/boot.ts';
import { layoutOf } from '../boot/layout.ts';
import type { Computer } from '../computer.ts';
import { treeOf } from '../files.ts';
import { overlap } from '../hosts.ts';
import { containerOf, socketsInUse } from '../processes.ts';
import { giveTree, seedDirectory } from '../seed.ts';
import type { Container, FileEntry, System } from '../state.ts';

export const VOLUMES = '/var/lib/docker/volumes';

export const isRunning = ({ machine, running }: Computer, container: Container): boolean =>
  containerOf(machine, running) === container;

function mirror(from: System, source: string, to: System, target: string): void {
  for (const path of treeOf(to, target)) delete to.files[path];
  if (!to.files[parentOf(target)]) seedDirectory(to, parentOf(target));
  for (const path of treeOf(from, source)) to.files[target + path.slice(source.length)] = from.files[path] as FileEntry;
}

/** A new volume begins with what the image has at that path. */
export function mountIn({ machine }: Computer, { system, mounts }: Container): void {
  for (const { inside, outside } of mounts) if (machine.files[outside]) mirror(machine, outside, system, inside);
}

export function mountOut({ machine }: Computer, { system, mounts }: Container): void {
  for (const { inside, outside } of mounts) mirror(system, inside, machine, outside);
}

export const launchIn = ({ system, env }: Container): Omit<Launch, 'by' | 'pid'> => ({
  system,
  env,
  erlang: system.erlang,
  user: 'rabbitmq',
  home: homeOf('rabbitmq'),
});

/** The image logs to its console. Here that is kept in the node's log file. */
export const logFileOf = (computer: Computer, { system, env }: Container): string =>
  layoutOf(system, computer.files('root', system), env).logFile;

export function startContainer(computer: Computer, id: string, container: Container): void {
  if (isRunning(computer, container)) return;
  const taken = container.published.find((socket) => socketsInUse(computer).some((other) => overlap(socket, other)));
  if (taken)
    throw new Refusal(
      `Error response from daemon: Bind for ${taken.ip}:${taken.port} failed: port is already allocated`,
      125,
    );
  if (computer.running) throw notModelled('a second node on one machine');
  const { system } = container;
  mountIn(computer, container);
  // As the image's entry point does.
  giveTree(system, homeOf('rabbitmq'), 'rabbitmq');
  const { output, exitCode = 0 } = boot(computer, {
    ...launchIn(container),
    by: { container: id },
    pid: computer.nextPid(),
  });
  const log = logFileOf(computer, container);
  const entry = system.files[log] ?? { owner: 'rabbitmq', group: 'rabbitmq', mode: 0o640, modified: computer.now };
  system.files[log] = { ...entry, text: (entry.text ?? '') + output };
  Object.assign(container, { since: computer.now, exitCode });
  mountOut(computer, container);
}

/** To be called when the node has just ended, which ends its container. */
export function settleContainers(computer: Computer, exitCode: number): void {
  const { machine, now } = computer;
  const last = containerOf(machine, machine.boot);
  if (last) Object.assign(last, { exitCode, since: now });
  removeEnded(computer);
}

/** Those that were run with `--rm`. */
export function removeEnded(computer: Computer): void {
  const containers = computer.machine.docker?.containers ?? {};
  for (const [id, container] of Object.entries(containers))
    if (container.removeOnExit && !isRunning(computer, container)) delete containers[id];
}

/** A container that is killed exits with 128 and the signal's number. */
export const exitCodeOf = (how: 'shutdown' | 'crash'): number => (how === 'crash' ? 137 : 0);
