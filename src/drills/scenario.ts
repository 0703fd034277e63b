// The scenario that a drill's setting is run as.
import { type ActorSpec, type ConsumerSpec, hostOf, nodesOf, type Scenario } from '../sim/scenario.ts';
import type { Setting } from './drill.ts';
import { SHOVEL_PREFETCH } from './shovel.ts';

/** As in production, every client has a machine of its own, and none is guest. */
const LOGIN = { user: 'shop', password: 's3cret' };

/** Long enough for a tally each time that statistics are collected. */
const DURATION = 3_000_000;
const LARGE = { messages: 3_000_000, playsIn: 60_000, limits: { events: 1_000_000, lines: 300_000 } };

export const brokerUrlOf = (setting: Setting): string =>
  `amqp://${LOGIN.user}:${LOGIN.password}@${hostOf(nodesOf(setting)[0])}`;

export const shovelOf = (setting: Setting, queue: string): ConsumerSpec => ({
  kind: 'consumer',
  queue,
  prefetch: SHOVEL_PREFETCH,
  work: 0,
  nodes: nodesOf(setting),
  ...LOGIN,
});

export function scenarioFrom(setting: Setting, replicas: Record<string, ActorSpec>, effects: string[]): Scenario {
  const { actors, setup = [], schedule = [], deploys = [] } = setting;
  const background = Object.entries(actors).map(([name, spec], i) => [
    name,
    { address: `10.0.20.${21 + i}`, ...LOGIN, ...spec },
  ]);
  return {
    ...setting,
    setup: [
      { type: 'add-user', ...LOGIN },
      { type: 'set-permissions', user: LOGIN.user, configure: '.*', write: '.*', read: '.*' },
      ...setup,
    ],
    actors: { ...Object.fromEntries(background), ...replicas },
    schedule: [
      ...schedule,
      ...deploys.flatMap(({ at, change }) => (at < 0 ? [] : [{ at, effect: { type: 'patch', change } } as const])),
    ],
    statistics: true,
    large: { ...LARGE, effects: [...effects, ...(setting.keeps ?? [])] },
    duration: DURATION,
  };
}
