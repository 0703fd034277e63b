// The official image, after its Dockerfile.

import { notModelled } from '../../output.ts';
import { USUAL_ERLANG } from '../../versions.ts';
import { seedRabbitmqDirectories } from '../debian.ts';
import { seedFiles } from '../seed.ts';
import type { System } from '../state.ts';

/** Gives the name with its tag. */
export function imageNamed(typed: string): string {
  const image = typed.replace(/^(?:docker\.io\/)?(?:library\/)?/, '').replace(/^[^:]+$/, '$&:latest');
  if (!/^rabbitmq:(?:latest|(?:4(?:\.2(?:\.5)?)?(?:-management)?|management)(?:-alpine)?|alpine)$/.test(image))
    throw notModelled(`the image ${typed} (rabbitmq:4 and rabbitmq:4-management are)`);
  return image;
}

export function systemFrom(image: string, hostname: string): System {
  const system: System = { os: 'linux', hostname, erlang: USUAL_ERLANG, files: {} };
  seedRabbitmqDirectories(system);
  const plugins = image.includes('management') ? 'rabbitmq_management,rabbitmq_prometheus' : 'rabbitmq_prometheus';
  seedFiles(system, {
    '/etc/rabbitmq/enabled_plugins': { text: `[${plugins}].\n`, owner: 'rabbitmq' },
    '/etc/rabbitmq/conf.d/10-defaults.conf': 'loopback_users.guest = false\nlog.console = true\n',
  });
  return system;
}
