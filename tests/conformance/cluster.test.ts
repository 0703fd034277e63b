import { expect, test } from 'vitest';
import { generateProgram } from './programs/generate.ts';
import { playOnModel } from './programs/model-target.ts';
import { programs } from './recorded/index.ts';

const CLUSTER = { nodes: ['rabbit@localhost', 'b', 'c'], queueLeaderLocator: 'balanced', nodeLatency: 0 };

test('a healthy cluster, with queues on all its nodes, answers a client just as a lone node does', async () => {
  const recorded = programs.map(({ steps }) => steps).filter((steps) => !steps.some(([, verb]) => verb === 'restart'));
  const random = Array.from({ length: 50 }, (_, i) => generateProgram(i + 1));
  const homes = new Set();
  for (const steps of [...recorded, ...random]) {
    const [lone, clustered] = [await playOnModel(steps), await playOnModel(steps, undefined, undefined, CLUSTER)];
    expect(clustered.transcript).toEqual(lone.transcript);
    for (const { type, node } of clustered.events.flat()) if (type === 'queue-declared') homes.add(node);
  }
  expect(homes).toEqual(new Set(CLUSTER.nodes));
});
