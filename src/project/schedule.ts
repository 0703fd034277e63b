// What of a lab a real broker is spared.
import { isNodeEffect } from '../sim/effects/node.ts';
import type { Effect, Intervention } from '../sim/intervention.ts';
import { hostOf, nodesOf, type Scenario } from '../sim/scenario.ts';

const PLAYABLE = [
  'kill',
  'cut',
  'set-service',
  'set-key',
  'rebind',
  'bind',
  'unbind',
  'purge-queue',
  'delete-queue',
  'delete-exchange',
] as const satisfies Effect['type'][];

export type Playable = Effect & { type: (typeof PLAYABLE)[number] };

const OPERATORS_ONLY = 'the project does not administer your broker';

/** Why a lab's scheduled fault cannot be brought about on a real broker. Undefined if it is `Playable`. */
export function whySkipped({ effect, trigger }: Intervention): string | undefined {
  if (trigger) return 'it must strike at an exact step of a program, which only the simulation can do';
  if (isNodeEffect(effect)) return 'the project never stops your broker, nor cuts its links';
  if (effect.type === 'cut' && effect.silent) return 'only a firewall can drop packets in silence';
  return PLAYABLE.some((type) => type === effect.type) ? undefined : OPERATORS_ONLY;
}

/** How the lab's broker differs from the one that AMQP_URL names, a sentence each. */
export function departuresOf(scenario: Scenario): string[] {
  const { config = {}, setup = [], stopped = [], actors, exchanges = {}, queues = {} } = scenario;
  const hosts = nodesOf(scenario).map(hostOf);
  const parts = [actors, exchanges, queues].flatMap((byName) => Object.values(byName));
  const types = [...new Set(setup.map(({ type }) => type))];
  return [
    hosts.length > 1 && `The lab has the nodes ${hosts.join(', ')}. Here each of those names leads to your broker.`,
    stopped.length > 0 && `The lab begins with ${stopped.map(hostOf).join(', ')} stopped. Your broker is left running.`,
    Object.keys(config).length > 0 &&
      `The lab sets ${Object.keys(config).join(', ')}. Your broker keeps its own settings.`,
    types.length > 0 && `The lab begins with ${types.join(', ')}. That is left out, because ${OPERATORS_ONLY}.`,
    parts.some((part) => 'user' in part || 'vhost' in part) &&
      'The lab has users or vhosts of its own. Here everything uses those of AMQP_URL.',
  ].filter((departure) => departure !== false);
}
