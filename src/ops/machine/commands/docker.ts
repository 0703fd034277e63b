import { aside, lastOf, linesOf, notModelled, printed, Refusal } from '../../output.ts';
import { resolvePath } from '../../paths.ts';
import type { Call, Output } from '../../shell/host.ts';
import { TOOLS } from '../../tools/index.ts';
import {
  exitCodeOf,
  isRunning,
  launchIn,
  logFileOf,
  mountIn,
  mountOut,
  removeEnded,
  settleContainers,
  startContainer,
  VOLUMES,
} from '../docker/containers.ts';
import { imageNamed } from '../docker/images.ts';
import { runContainer } from '../docker/run.ts';
import { flagsOf } from '../flags.ts';
import { table } from '../format.ts';
import type { LiveComputer } from '../live.ts';
import type { Container, Machine } from '../state.ts';
import { runNodeTool } from '../tools.ts';
import { type Commands, commandNotFound } from './command.ts';
import { FileWork } from './file-work.ts';

const FROM_THE_DOCS = aside("Docker's own messages are modelled on its documentation, and are not recorded from it.");

type Docker = NonNullable<Machine['docker']>;
type Verb = (call: Call, computer: LiveComputer, docker: Docker) => Output | Promise<Output>;

const daemonError = (text: string): Refusal => new Refusal(`Error response from daemon: ${text}`);

function find({ containers }: Docker, typed = ''): [id: string, Container] {
  const found = Object.entries(containers).find(([id, { name }]) => name === typed || (typed && id.startsWith(typed)));
  if (!found) throw daemonError(`No such container: ${typed}`);
  return found;
}

const logsOf = (computer: LiveComputer, container: Container): string =>
  computer.files('root', container.system).peek(logFileOf(computer, container)) ?? '';

function stop(computer: LiveComputer, container: Container, how: 'shutdown' | 'crash'): void {
  if (!isRunning(computer, container)) return;
  computer.stopNode(how);
  settleContainers(computer, exitCodeOf(how));
}

/** A verb that acts on each container named, and prints its name. */
const onEach =
  (verb: string, act: (computer: LiveComputer, id: string, container: Container, force: boolean) => void): Verb =>
  ({ args }, computer, docker) => {
    const flags = flagsOf(`docker ${verb}`, args, verb === 'rm' ? 'f|force' : '');
    if (flags.operands.length === 0) throw new Refusal(`docker: 'docker ${verb}' requires at least 1 argument`);
    for (const typed of flags.operands) act(computer, ...find(docker, typed), flags.has('f'));
    return printed(linesOf(flags.operands));
  };

const VERBS: Record<string, Verb> = {
  run({ args, session }, computer) {
    const { id, container, detached } = runContainer(computer, args, session.cwd);
    const logs = logsOf(computer, container);
    removeEnded(computer);
    if (detached) return printed(`${id}\n`);
    return printed(
      container.exitCode ? logs : logs + aside('the container goes on in the background here.'),
      container.exitCode,
    );
  },
  start: onEach('start', startContainer),
  stop: onEach('stop', (computer, _, container) => stop(computer, container, 'shutdown')),
  kill: onEach('kill', (computer, _, container) => stop(computer, container, 'crash')),
  restart: onEach('restart', (computer, id, container) => {
    if (isRunning(computer, container)) computer.stopNode('shutdown');
    startContainer(computer, id, container);
  }),
  rm: onEach('rm', (computer, id, container, force) => {
    if (isRunning(computer, container) && !force)
      throw daemonError(
        `cannot remove container "/${container.name}": container is running: stop the container before removing or force remove`,
      );
    stop(computer, container, 'crash');
    delete computer.machine.docker?.containers[id];
  }),
  ps({ args }, computer, { containers }) {
    const flags = flagsOf('docker ps', args, 'a|all q|quiet');
    const listed = Object.entries(containers).filter(
      ([, container]) => flags.has('a') || isRunning(computer, container),
    );
    if (flags.has('q')) return printed(linesOf(listed.map(([id]) => id)));
    const rows = listed.map(([id, container]) => {
      const { image, name, published, since, exitCode } = container;
      const age = `${Math.round((computer.now - since) / 1000)} seconds`;
      const ports = published.map(({ ip, port, to }) => `${ip}:${port}->${to}/tcp`).join(', ');
      return isRunning(computer, container)
        ? [id, image, `Up ${age}`, ports, name]
        : [id, image, `Exited (${exitCode}) ${age} ago`, '', name];
    });
    return printed(table([['CONTAINER ID', 'IMAGE', 'STATUS', 'PORTS', 'NAMES'], ...rows], '', '   '));
  },
  port: ({ args }, _, docker) =>
    printed(linesOf(find(docker, args[0])[1].published.map(({ ip, port, to }) => `${to}/tcp -> ${ip}:${port}`))),
  logs({ args }, computer, docker) {
    const flags = flagsOf('docker logs', args, 'n|tail= f|follow');
    const lines = logsOf(computer, find(docker, flags.operands[0])[1]).split('\n').slice(0, -1);
    // Docker takes any count but a whole number to mean all.
    const count = /^\d+$/.test(flags.get('n') ?? '') ? Number(flags.get('n')) : lines.length;
    return printed(linesOf(lastOf(lines, count)));
  },
  async exec(call, computer, docker) {
    const [typed, command = '', ...args] = flagsOf('docker exec', call.args, 'i|interactive t|tty', true).operands;
    const [id, container] = find(docker, typed);
    if (!isRunning(computer, container)) throw daemonError(`container ${id} is not running`);
    const { system } = container;
    mountIn(computer, container);
    if (command === 'hostname') return printed(`${system.hostname}\n`);
    if (command === 'cat' || command === 'ls') {
      const [files, work] = [
        computer.files('root', system),
        new FileWork(command, { ...call, session: { ...call.session, cwd: '/' } }),
      ];
      const show = (path: string): string => (command === 'cat' ? files.read(path) : linesOf(files.list(path)));
      for (const name of flagsOf(`${command} in a container`, args, '').operands)
        work.stdout += work.attempt('cannot access', name, show) ?? '';
      return work.output();
    }
    const tool = Object.entries(TOOLS).find(([name]) => name === command)?.[1];
    if (!tool) throw notModelled(`docker exec ${command} (RabbitMQ's tools, cat, ls and hostname are)`);
    const caller = {
      ...launchIn(container),
      args,
      stdin: call.stdin,
      owner: 'root',
      path: (name: string) => resolvePath('/', name),
    };
    const output = await runNodeTool(tool.run, computer, caller);
    mountOut(computer, container);
    if (!isRunning(computer, container)) settleContainers(computer, 0);
    return output;
  },
  pull({ args: [typed = ''] }, _, docker) {
    const image = imageNamed(typed);
    docker.images = [...new Set([...docker.images, image])];
    return printed(`docker.io/library/${image}\n`);
  },
  images: (_, __, { images }) =>
    printed(table([['REPOSITORY', 'TAG'], ...images.map((image) => image.split(':'))], '', '   ')),
  volume({ args: [verb, name] }, computer, { containers }) {
    const files = computer.files('root');
    const names = files.exists(VOLUMES) ? files.list(VOLUMES) : [];
    if (verb === 'ls')
      return printed(table([['DRIVER', 'VOLUME NAME'], ...names.map((volume) => ['local', volume])], '', '    '));
    if (!name || !/^\w[\w.-]*$/.test(name) || (verb !== 'create' && verb !== 'rm'))
      throw notModelled('docker volume, other than ls, create NAME and rm NAME');
    const directory = `${VOLUMES}/${name}`;
    if (verb === 'create') files.ensureDirectory(directory);
    else if (!names.includes(name)) throw daemonError(`get ${name}: no such volume`);
    else if (
      Object.values(containers).some(({ mounts }) => mounts.some(({ outside }) => outside === `${directory}/_data`))
    )
      throw daemonError(`remove ${name}: volume is in use`);
    else files.removeTree(directory);
    return printed(`${name}\n`);
  },
};

export const DOCKER: Commands = {
  docker: {
    complete: (args, { machine }) =>
      args.length === 0
        ? Object.keys(VERBS)
        : [...Object.values(machine.docker?.containers ?? {}).map(({ name }) => name), 'rabbitmq:4-management'],
    async run(call, computer) {
      const { docker } = computer.machine;
      if (!docker) throw commandNotFound('docker');
      const [typed = '', ...args] = call.args[0] === 'container' ? call.args.slice(1) : call.args;
      const verb = Object.entries(VERBS).find(([name]) => name === typed)?.[1];
      if (!verb) throw notModelled(`docker ${typed}`);
      const first = docker.images.length === 0;
      const output = await verb({ ...call, args }, computer, docker);
      return first && docker.images.length > 0 ? { ...output, stderr: FROM_THE_DOCS + output.stderr } : output;
    },
  },
};
