import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { worded } from '../../src/lab/drill/desk.ts';
import { narrate } from '../../src/lab/narration.ts';
import { plain } from '../../src/lab/words/sentence.ts';
import { openDrill, play } from '../support/drills.ts';

/** Solved incidents, as the first release of the drills saved them. */
const SAVED = JSON.parse(readFileSync(new URL('saved-incidents.json', import.meta.url), 'utf8'));

async function storyOf(incident, wanted) {
  const before = await incident.debrief();
  const { message, subject } = before.examples.find(({ fate }) => fate === wanted);
  const { trace, figures } = await incident.debrief(message);
  expect(figures, 'following a message changes nothing').toEqual(before.figures);
  expect(trace.messages[message - 1].messageId).toBe(subject);
  const lines = narrate(trace).events.filter(({ messages }) => messages.includes(message));
  return lines.map(({ sentence }) => plain(sentence)).join('\n');
}

test.each([
  ['missing-orders', 'lost', /no binding/i],
  ['empty-after-restart', 'missing', /Dropped .* not persistent/],
  ['charged-twice', 'doubled', /charged[\s\S]*marked redelivered[\s\S]*charged/],
  ['hot-loop', 'waiting', /(?:marked redelivered[\s\S]*?){50}/],
])('in %s, the story of the example that is %s shows why', async (name, fate, why) => {
  expect(await storyOf(await openDrill(name, 0), fate)).toMatch(why);
});

test('work that has left its queue undone is not said to be waiting', async () => {
  const incident = await openDrill('empty-after-restart', 0);
  const { figures } = await incident.debrief();
  expect(figures.waiting).toBeCloseTo(incident.snapshots.at(-1).queues[0].messages, -1);
  expect(figures.missing + figures.lost).toBeGreaterThan(50);
});

test('the better alert is not credited with the outage that Verify stages', async () => {
  const incident = await openDrill('morning-backlog', 0);
  await play(incident, [{ type: 'patch', change: 'time-to-clear' }]);
  expect(await incident.verify()).toBeUndefined();
  expect((await incident.debrief()).betterAlert).not.toHaveProperty('firesAt');
});

test('figures in a drill’s sentences are grouped', () => {
  const dossier = { incident: { briefing: { values: { threshold: 10_000, queue: 'q1000' } } } };
  expect(plain(worded(dossier, '{threshold} {queue} {count}', { count: 1_234 }))).toBe('10,000 q1000 1,234');
});

test.each([
  [0, '0 orders are late'],
  [1, '1 order is late'],
  [2, '2 orders are late'],
])('a drill’s sentence agrees with a count of %i', (count, sentence) => {
  const dossier = { incident: { briefing: { values: {} } } };
  expect(plain(worded(dossier, '{count} {order is|orders are} late', { count }))).toBe(sentence);
});

test.each([
  ['hot-loop/24', { done: 169, parked: 4, lost: 0 }],
  ['too-many-connections/30', { done: 49, lost: 12 }],
  ['morning-backlog/32', { done: 139_258, lost: 0 }],
])('the saved incident %s opens as it was left', async (key, figures) => {
  const { drill, file } = SAVED[`warren:incident:drills/${key}`].work;
  const incident = await openDrill(drill, file.seed, file);
  expect(incident.guidance.step).toBe('done');
  expect((await incident.debrief()).figures).toMatchObject(figures);
});
