import { expect, test } from 'vitest';
import { openDrill, play } from '../support/drills.ts';

const ctl = (command) => `rabbitmqctl ${command}`;
const cluesOf = ({ file }) => file.found.map(({ clue }) => clue);

test.each([
  ['silent-consumer', 0, ctl('list_connections name channels'), ['connected']],
  ['silent-consumer', 0, ctl('-s list_connections channels'), ['connected']],
  ['silent-consumer', 0, ctl('list_connections name state timeout'), []],
  ['silent-consumer', 0, 'curl -s -u guest:guest localhost:15672/api/overview', []],
  ['night-disconnects', 4, ctl('list_connections name timeout'), ['stale']],
  ['night-disconnects', 4, ctl('list_connections'), []],
  ['night-disconnects', 4, 'cat /var/log/rabbitmq/*.log', []],
  ['empty-after-restart', 7, ctl('list_queues name messages_persistent | tail -1'), ['unmarked']],
  ['empty-after-restart', 7, 'curl -s -u guest:guest localhost:15672/api/queues', ['durable', 'unmarked']],
  ['empty-after-restart', 7, ctl('list_queues --help'), []],
  ['empty-after-restart', 7, ctl('list_queues messages_persistent bogus'), []],
  ['empty-after-restart', 7, ctl('status'), []],
  ['frozen-queue', 0, ctl('list_channels'), []],
  ['missing-orders', 0, ctl('list_queues'), []],
  ['publishers-hang', 0, ctl('list_consumers'), []],
  ['publishers-hang', 1, ctl('help'), []],
])('in %s, seed %i, `%s` shows %j', async (name, seed, line, clues) => {
  const incident = await openDrill(name, seed);
  await incident.enter(undefined, line);
  expect(cluesOf(incident)).toEqual(clues);
});

test.each([
  ['empty-after-restart', 'camel-case', ['durable']],
  ['silent-consumer', 'exit-with-channel', []],
  ['frozen-queue', 'timeout', []],
])('in %s, the dashboard is not credited with what %s has put right', async (name, change, clues) => {
  const incident = await openDrill(name, 0);
  await play(incident, [
    { type: 'patch', change },
    { type: 'wait', for: 6 * 60_000 },
  ]);
  await incident.look({ at: 'dashboard', page: 'queues', detail: true });
  await incident.look({ at: 'dashboard', page: 'channels' });
  expect(cluesOf(incident)).toEqual(clues);
});

test('once a restart has ended the symptom, the guide does not ask for it to be observed', async () => {
  const incident = await openDrill('silent-consumer', 0);
  await play(incident, [
    { type: 'restart', service: incident.briefing.values.service },
    { type: 'wait', for: 2 * 60_000 },
  ]);
  expect(incident.guidance.step).toBe('suspect');
});
