import { expect, test } from 'vitest';
import { sceneAfter } from '../../src/stage/checkpoints.ts';
import { Scene } from '../../src/stage/scene.ts';
import { openLab } from '../support/labs.ts';

test('a scene that is reached by jumps is the one that playing from the start gives', async () => {
  const crash = { at: 3_000, effect: { type: 'stop-node', node: 'rabbit@mq1', crash: true } };
  const { trace } = await (await openLab('operating/quorum-queues', 'leader')).run({}, [crash], { type: 'quorum' });
  // Idle events spread the run over many checkpoints.
  const idle = Array(70).fill({ type: 'logged', actor: 'nobody', level: 'log', text: '', t: 0 });
  const long = { ...trace, events: trace.events.flatMap((event) => [event, ...idle]) };
  expect(long.events.length).toBeGreaterThan(12_000);

  let scene: Scene | undefined;
  for (let jump = 1; jump <= 20; jump++) {
    const count = Math.round(long.events.length * ((jump * 0.618) % 1));
    scene = sceneAfter(long, count, scene);
    const plain = new Scene(long);
    plain.playTo(count);
    expect({ ...scene, trace: 0 }).toEqual({ ...plain, trace: 0 });
  }
});
