import { expect, test } from 'vitest';
import { generateProgram } from '../conformance/programs/generate.ts';
import { playOnModel } from '../conformance/programs/model-target.ts';
import { Accounts } from './accounts.ts';

/** With a restart somewhere, and with no tag used twice: RabbitMQ lets a reused tag exceed its prefetch. */
function programFor(seed) {
  const used = new Set();
  const isFresh = ([, verb, fields]) => verb !== 'basic.consume' || used.size < used.add(fields.consumerTag).size;
  const program = generateProgram(seed).filter(isFresh);
  const restart = ['admin', 'restart', { how: seed % 2 ? 'crash' : 'shutdown' }];
  const cleanUp = [0, 1, 2, 3].map((n) => ['d1', 'queue.delete', { queue: `@q${n}` }]);
  return [...program.toSpliced(20 + (seed % 60), 0, restart), ['a1', 'drop'], ['b1', 'drop'], ...cleanUp];
}

test('every message is accounted for, leaves from the front, and no prefetch is exceeded', async () => {
  let delivered = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const accounts = new Accounts();
    let backlog = Number.NaN;
    await playOnModel(programFor(seed), `seed${seed}-`, ({ admin }, events) => {
      for (const event of events) accounts.record(event);
      accounts.checkAgainst(admin);
      ({ backlog } = admin.status());
    });
    expect({ seed, left: accounts.entries.size, backlog }).toEqual({ seed, left: 0, backlog: 0 });
    delivered += accounts.delivered;
  }
  expect(delivered).toBeGreaterThan(1000);
});

test('the same inputs give the same events and names, whatever ran before', async () => {
  const named = [
    ['a1', 'queue.declare'],
    ['a1', 'basic.consume'],
  ];
  const run = async (seed) => JSON.stringify(await playOnModel([...named, ...programFor(seed)]));
  const first = await run(7);
  expect(await run(8)).not.toBe(first);
  expect(await run(7)).toBe(first);
});
