import { notModelled, Refusal } from '../../output.ts';
import { resolvePath } from '../../paths.ts';
import type { Computer } from '../computer.ts';
import { flagsOf } from '../flags.ts';
import { EVERY_ADDRESS, isAddress, isHostName } from '../hosts.ts';
import { seedDirectory } from '../seed.ts';
import type { Container, Machine } from '../state.ts';
import { startContainer, VOLUMES } from './containers.ts';
import { imageNamed, systemFrom } from './images.ts';

const FAILED = 125;
const KNOWN = 'd|detach i|interactive t|tty rm name= h|hostname= p|publish= e|env= v|volume=';

function publishedBy(typed: string): Container['published'][number] {
  const [, ip = EVERY_ADDRESS, port, to] = /^(?:(.+):)?(\d+):(\d+)(?:\/tcp)?$/.exec(typed) ?? [];
  if (/^\d+$/.test(typed)) throw notModelled('publishing to a random port');
  if (!port || !isAddress(ip) || Math.max(Number(port), Number(to)) > 65_535)
    throw new Refusal(`docker: invalid publish opts format (should be [ip:]hostPort:containerPort): ${typed}`, FAILED);
  return { ip, port: Number(port), to: Number(to) };
}

function mountOf(machine: Machine, typed: string, cwd: string): Container['mounts'][number] {
  const [source = '', target] = typed.split(':');
  if (!target) throw notModelled('a volume with no name');
  const inside = resolvePath('/', target);
  if (!target.startsWith('/') || inside === '/' || !/^[./]|^\w[\w.-]*$/.test(source))
    throw new Refusal(`docker: Error response from daemon: invalid volume specification: '${typed}'`, FAILED);
  if (!/^[./]/.test(source)) return { inside, outside: `${VOLUMES}/${source}/_data` };
  const outside = resolvePath(cwd, source);
  // Docker makes a directory where nothing is found, even if a file was meant.
  if (!machine.files[outside]) seedDirectory(machine, outside);
  return { inside, outside };
}

/** Gives the new container, and whether it was asked to run in the background. */
export function runContainer(
  computer: Computer,
  args: string[],
  cwd: string,
): { id: string; container: Container; detached: boolean } {
  const { machine, now } = computer;
  const docker = machine.docker as NonNullable<Machine['docker']>;
  const flags = flagsOf('docker run', args, KNOWN, true);
  const [typed, ...command] = flags.operands;
  if (!typed) throw new Refusal("docker: 'docker run' requires at least 1 argument", FAILED);
  const image = imageNamed(typed);
  if (command.length > 0) throw notModelled(`a command after the image (${command.join(' ')}; flags go before it)`);
  const id = computer.randomHex(12);
  const name = flags.get('name') ?? `rabbitmq_${id.slice(0, 4)}`;
  if (Object.values(docker.containers).some((other) => other.name === name)) {
    const advice = 'You have to remove (or rename) that container to be able to reuse that name.';
    throw new Refusal(
      `docker: Error response from daemon: Conflict. The container name "/${name}" is already in use. ${advice}`,
      FAILED,
    );
  }
  const hostname = flags.get('h') ?? id;
  if (!isHostName(hostname))
    throw new Refusal(`docker: Error response from daemon: invalid hostname: ${hostname}`, FAILED);
  const container: Container = {
    name,
    image,
    env: Object.fromEntries(flags.all('e').map((setting) => setting.split(/=(.*)/s))),
    system: systemFrom(image, hostname),
    published: flags.all('p').map(publishedBy),
    mounts: flags.all('v').map((volume) => mountOf(machine, volume, cwd)),
    removeOnExit: flags.has('rm'),
    since: now,
    exitCode: 0,
  };
  if (!docker.images.includes(image)) docker.images.push(image);
  docker.containers[id] = container;
  startContainer(computer, id, container);
  return { id, container, detached: flags.has('d') };
}
