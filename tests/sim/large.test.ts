import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Outcome } from '../../src/grading/outcome.ts';
import { rate } from '../../src/grading/series.ts';
import { stoppedReport } from '../../src/lab/telling/verdicts.ts';
import { plain } from '../../src/lab/words/sentence.ts';
import { laneOf } from '../../src/sim/lanes.ts';
import { QueueContents } from '../../src/sim/queue-contents.ts';
import { graphOf } from '../../src/stage/graph.ts';
import { Scene } from '../../src/stage/scene.ts';
import { bundleText, CONNECT, runner, storyOf } from '../support/labs.ts';

const script = await bundleText(`
  const message = (nth) => ({ body: 'A-' + nth + ';', messageId: 'A-' + nth + ';', priority: nth % 3 });
  const large = { messages: 200_000, effects: ['charged'], playsIn: 1_000 };
  const shop = {
    exchanges: { x: { type: 'direct' }, dead: { type: 'fanout' } },
    queues: {
      q: { arguments: { 'x-max-length': 20, 'x-dead-letter-exchange': 'dead', 'x-max-priority': 2 } },
      tight: { arguments: { 'x-max-length': 3, 'x-overflow': 'reject-publish' } },
      parked: { arguments: { 'x-message-ttl': 400 } },
      log: { arguments: { 'x-queue-type': 'stream' } },
    },
    bindings: [
      ...['q', 'tight', 'log'].map((queue) => ({ exchange: 'x', queue, key: 'a' })),
      { exchange: 'dead', queue: 'parked', key: '' },
    ],
    actors: {
      web: { kind: 'publisher', exchange: 'x', key: ['a', 'a', 'b'], confirms: true, every: 7, count: 300, message, restartAfter: 90 },
      app: { kind: 'program', file: 'main.ts', side: 'consumer', restartAfter: 90 },
      slow: { kind: 'consumer', queue: 'tight', prefetch: 2, work: 50, restartAfter: 90 },
    },
    services: { bank: bank({ latency: 90 }) },
    duration: 6_000,
    goals: {},
  };
  export const small = shop;
  export const counted = { ...shop, large };
  export const crowd = {
    queues: { q: { arguments: { 'x-max-length': 60_000, 'x-overflow': 'reject-publish' } } },
    actors: { web: { kind: 'publisher', exchange: '', key: 'q', confirms: true, every: (_, nth) => (nth % 500 ? 0 : 10), count: 100_000, message } },
    duration: 6_000, large, goals: {},
  };
  export const excess = { ...crowd, large: { ...large, messages: 12_000 } };`);

const programs = await runner.compile({
  'main.ts': `${CONNECT} import { bank } from './services.js'; await ch.prefetch(3);
    await ch.consume('q', async (msg) => { await bank.charge(msg.content.toString(), 1); ch.ack(msg); });`,
});

const run = async (name, interventions = [], follow = undefined) =>
  (await runner.run({ script, name }, programs, interventions, {}, follow)).trace;

const faults = fc.array(
  fc.record({
    at: fc.integer({ min: 0, max: 2_500 }),
    effect: fc.constantFrom(
      ...['web', 'app', 'slow'].flatMap((actor) => ['kill', 'cut'].map((type) => ({ type, actor }))),
      { type: 'restart-broker', crash: true },
      { type: 'purge-queue', queue: 'q' },
    ),
  }),
  { maxLength: 3 },
);

const QUEUES = ['q', 'tight', 'parked', 'log'];

function figures(scene, played) {
  scene.playTo(played);
  const dropped = [...scene.dropped].map(([exchange, { message, count }]) => [exchange, message, count]);
  return { levels: QUEUES.map((queue) => scene.levelOf(queue)), served: [...scene.served], dropped };
}

describe('a large run, against the same run with every event kept', () => {
  test('has the same counts, and the same stage at each tally', () =>
    fc.assert(
      fc.asyncProperty(faults, async (interventions) => {
        const [whole, counted] = [await run('small', interventions), await run('counted', interventions)];
        const [all, some] = [new Outcome(whole), new Outcome(counted)];
        const lanes = new Map(whole.events.flatMap((event) => laneOf(event) ?? []).map((l) => [JSON.stringify(l), l]));
        for (const lane of lanes.values()) expect(some.count(lane), JSON.stringify(lane)).toBe(all.count(lane));
        expect(some.effects('charged')).toEqual(all.effects('charged'));
        for (const queue of QUEUES) expect(some.level(queue)).toEqual(all.level(queue));
        expect(graphOf(counted)).toEqual(graphOf(whole));

        const scenes = [new Scene(whole), new Scene(counted)];
        for (const [index, { type, t }] of counted.events.entries()) {
          if (type !== 'tally') continue;
          const played = whole.events.findLastIndex((event) => event.t <= t) + 1;
          expect(figures(scenes[1], index + 1)).toEqual(figures(scenes[0], played));
        }
      }),
      { numRuns: 8, seed: 1 },
    ));

  test('tells the same story of the message that it follows, and is not changed by following it', () =>
    fc.assert(
      fc.asyncProperty(faults, fc.integer({ min: 1, max: 150 }), async (interventions, message) => {
        const [whole, followed] = [await run('small', interventions), await run('counted', interventions, message)];
        expect(storyOf(followed, message)).toEqual(storyOf(whole, message));
        expect(followed.messages[message - 1]).toEqual(whole.messages[message - 1]);
        const tallies = ({ events }) => events.filter(({ type }) => type === 'tally');
        expect(tallies(followed)).toEqual(tallies(await run('counted', interventions)));
      }),
      { numRuns: 10, seed: 1 },
    ));
});

const trace = await run('crowd', [], 77_777);

describe('100,000 messages in bursts', () => {
  const outcome = new Outcome(trace);

  test('each is enqueued or refused, and its publisher is told which, in a trace that stays short', () => {
    expect(outcome.level('q').ready).toBe(60_000);
    expect(outcome.count({ type: 'refused' })).toBe(40_000);
    expect(outcome.count({ type: 'arrived', what: 'confirm' })).toBe(60_000);
    expect(outcome.count({ type: 'arrived', what: 'refusal' })).toBe(40_000);
    expect(rate((each) => each.tally({ type: 'published' }))(outcome)[0]).toEqual([1_000, 50_000]);
    expect(trace.events.length).toBeLessThan(300);
  });

  test('one in the middle of a burst has its own story', () => {
    expect(storyOf(trace, 77_777)).toEqual([
      'web published it to the default exchange with key q',
      'The default exchange routed it to the queue whose name is its key',
      'Turned away by q, which was full',
      'web got a nack in place of a confirm',
    ]);
  });

  test('a question that needs every event is refused, and not answered from the few that were kept', () => {
    expect(() => outcome.all('refused')).toThrow("does not keep each 'refused' event");
    expect(() => outcome.left('q')).toThrow('does not keep each queued message');
    expect(() => outcome.effects('stored')).toThrow('large.effects');
    expect(outcome.all('process-started')).toHaveLength(1);
  });

  test("the run stops at the lab's own limit, and names it", async () => {
    const { stopped } = await run('excess');
    expect(plain(stoppedReport(stopped).details[0])).toBe('A run may publish at most 12,000 messages.');
  });
});

test('a long queue keeps its order through insertions and removals anywhere', async () => {
  const changes = fc.array(fc.tuple(fc.boolean(), fc.nat(7_000), fc.integer({ min: 1, max: 1_500 })), { minLength: 6 });
  await fc.assert(
    fc.property(changes, (steps) => {
      const contents = new QueueContents();
      const model = [];
      let entries = 0;
      for (const [adds, place, count] of [[true, 0, 5_000], ...steps]) {
        const ahead = Math.min(place, model.length);
        const added = Array.from({ length: adds ? count : 0 }, () => ++entries);
        for (const [nth, entry] of added.entries())
          contents.apply({ type: 'enqueued', queue: 'q', message: entry, entry, ahead: ahead + nth });
        for (const entry of model.splice(ahead, adds ? 0 : count, ...added))
          contents.apply({ type: 'discarded', queue: 'q', message: entry, entry });
      }
      expect(contents.of('q').ready.map(({ entry }) => entry)).toEqual(model);
      expect([...contents.messagesIn('q')]).toEqual(model);
      expect(contents.levelOf('q').ready).toBe(model.length);
    }),
    { numRuns: 15, seed: 1 },
  );
});
