import { expect, test } from 'vitest';
import { readFiles } from '../../src/cli/lessons.ts';
import { faultsOf, verdictReport } from '../../src/lab/telling/trials.ts';
import { errorReport } from '../../src/lab/telling/verdicts.ts';
import { plain } from '../../src/lab/words/sentence.ts';
import { Crew } from '../../src/sandbox/crew.ts';
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { spawnInThread } from '../../src/sandbox/spawn-thread.ts';
import { bundleText, CONNECT, openLab, runner } from '../support/labs.ts';

/** Checks a worker that must text two customers. */
async function check(handler, options = '', around = (consume) => consume) {
  const script = await bundleText(`export const lab = defineLab({
    queues: { q: {} },
    actors: {
      shop: { kind: 'publisher', exchange: '', key: 'q', every: 1, count: 2, message: (nth) => ({ body: 'c' + nth, subject: 'c' + nth }) },
      app: { kind: 'program', file: 'main.ts', side: 'consumer', startAt: 50, restartAfter: 100 },
    },
    services: { sms: endpoint({ send: 'sent' }, { latency: 20 }) },
    duration: 600_000,
    goals: { done: passesCheck() },
    check: { invariants: [drained('q'), nothingLost('sent', ['c1', 'c2'])], ${options} } });`);
  const consume = `await ch.prefetch(1); await ch.consume('q', async (msg) => { const to = String(msg.content); ${handler} });`;
  const programs = await runner.compile({
    'main.ts': `import { sms } from './services.js'; ${CONNECT} ${around(consume)}`,
  });
  const verdict = await runner.check({ script, name: 'lab' }, programs);
  const { scope, details } = verdictReport(verdict, { verdicts: {} });
  return { verdict, code: verdict.telling?.failure.violation?.code, scope, first: plain(details[0] ?? []) };
}

const SOUND = 'await sms.send(to); ch.ack(msg);';

test.each([
  [
    "killed('app')",
    'ch.ack(msg); await sms.send(to);',
    'app was killed just after it sent basic.ack for message 1, and the call on its way was lost.',
  ],
  [
    "disconnected('app')",
    `conn.on('error', () => setInterval(() => {}, 1e5)); try { ${SOUND} } catch {}`,
    'The connection of app was cut just after it received basic.deliver for message 1.',
  ],
  [
    "brokerRestarted('app', { crash: true })",
    `conn.on('error', () => setInterval(() => {}, 1e5)); try { ${SOUND} } catch {}`,
    'The broker crashed just after app received basic.consume-ok.',
  ],
  [
    "serviceBroken('app', 'sms', 'failing', 300)",
    'await sms.send(to).catch(() => {}); ch.ack(msg);',
    'The sms began failing just before app called sms.send for message 1.',
  ],
])('%s passes a sound worker, and catches one that it can hurt', async (fault, unsound, first) => {
  const options = `faults: [${fault}]`;
  expect((await check(SOUND, options)).verdict.passed).toBe(true);
  expect((await check(unsound)).verdict.passed).toBe(true);
  expect(await check(unsound, options)).toMatchObject({ verdict: { passed: false }, first });
});

test('the verdict says what was tried, and whether any of it was a sample', async () => {
  const all = await check(SOUND, "faults: [killed('app')]");
  expect(all.scope).toBe(
    `Your app was killed at each of 24 points, then at pairs of points: ${all.verdict.runs} distinct runs cover them. None went wrong.`,
  );
  const some = await check(SOUND, "faults: [killed('app')], small: {}, sample: 5");
  expect(some.scope).toContain(
    'at 29 of 48 points (every point of a small run, and a sample of a large one), then at pairs',
  );
  expect(some.verdict.pairs).toBe(all.verdict.pairs);
});

test('each kind of fault is paired with each kind', async () => {
  const lab = await openLab('operating/flash-sale', 'sale');
  const { pairs } = await runner.engine.call('survey', [lab.source, await lab.compile(lab.solution), 1]);
  const kinds = ['kill', 'cut', 'restart-broker'];
  expect(new Set(pairs.map(({ faults }) => faults.map(({ fault }) => fault.effect.type).join()))).toEqual(
    new Set(kinds.flatMap((first) => kinds.map((second) => `${first},${second}`))),
  );
});

test.each(['globalThis', 'amqp.credentials'])(
  'a mark left on %s does not hide a fault that takes two kills',
  async (shared) => {
    const careless = `if (msg.fields.redelivered && !marked) { ch.ack(msg); await sms.send(to); } else { ${SOUND} }`;
    const mark = (consume) => `const marked = ${shared}.mark; ${shared}.mark = true; ${consume}`;
    const { verdict } = await check(careless, "faults: [killed('app')]", mark);
    expect(verdict.telling.faults).toHaveLength(2);
  },
);

test('a run does not end early while a timer could still do harm', async () => {
  const harm = "setTimeout(() => ch.sendToQueue('q', Buffer.from('late')), 500_000);";
  const picky = `if (to !== 'late') { ${SOUND} }`;
  expect((await check(picky, '', (consume) => harm + consume)).code).toBe('left-unacked');
  const poller = `${harm} for (;;) { const msg = await ch.get('q'); if (!msg) await new Promise((done) => setTimeout(done, 200)); else { const to = String(msg.content); ${picky} } }`;
  expect((await check('', '', () => poller)).code).toBe('left-unacked');
});

test('a poller that never pauses is still a right answer', async () => {
  const poller = `for (;;) { const msg = await ch.get('q'); if (msg) { await sms.send(String(msg.content)); ch.ack(msg); } }`;
  expect((await check('', "faults: [killed('app')]", () => poller)).verdict.passed).toBe(true);
});

test('a fault in a lab is reported as ours, not as a wrong answer', async () => {
  const error = await check(SOUND, "invariants: [invariant([], () => { throw new Error('slip'); })]").catch(
    (thrown) => thrown,
  );
  expect(plain(errorReport(error).title)).toBe('Warren itself failed, not your code');
});

test('a crash is named when it explains the failure, and not when a fault merely caused it', async () => {
  expect((await check('null.x;')).first).toContain('Your program crashed at main.ts line 1');
  const { verdict } = await check(
    'if (!msg.fields.redelivered) await sms.send(to); ch.ack(msg);',
    "faults: [disconnected('app')]",
  );
  expect(verdict.telling.failure).toEqual({
    kind: 'violation',
    rank: 2,
    violation: expect.objectContaining({ code: 'lost' }),
  });
});

/** On one cold worker, and on four that have warmed up and so share the lab's sizes too. */
async function verdictsOf(attempt) {
  const lesson = 'reliability/reconnect';
  const lab = await openLab(lesson, 'wrapper');
  const programs = await lab.compile(readFiles(`content/${lesson}/attempts/${attempt}`));
  const verdicts = [];
  for (const length of [1, 4]) {
    const engines = Array.from({ length }, () => new Sandbox(spawnInThread('engine')));
    const crew = new Crew(engines);
    if (engines.length > 1) crew.rehearse(lab.source, await lab.compile(lab.solution), lab.outline.settings);
    const reports = [];
    verdicts.push(await crew.check(lab.source, programs, ({ done, total }) => reports.push({ done, total })));
    for (const engine of engines) engine.close();
    if (verdicts[0].pairs > 0) expect(reports.at(-1)).toEqual({ done: verdicts[0].runs, total: verdicts[0].runs });
  }
  return verdicts;
}

test('pairs give the same verdict on one worker and on four', async () => {
  const [alone, shared] = await verdictsOf('fragile-repair');
  expect(alone.telling.faults).toHaveLength(2);
  expect(alone.pairs, 'enough to share among four').toBeGreaterThan(2_400);
  expect(shared).toEqual(alone);
});

test('so does a single fault, though some workers have begun on pairs', async () => {
  const [alone, shared] = await verdictsOf('default-heartbeat');
  expect(alone).toMatchObject({ pairs: 0, telling: { faults: [expect.anything()] } });
  expect(shared).toEqual(alone);
});

test("a fault beside a confirm does not call it by the name of a consumer's ack", () => {
  const told = ['receive', 'write'].flatMap((kind) => {
    const step = { actor: 'app', kind, name: 'basic.ack', messages: [4] };
    return faultsOf({
      faults: [{ step, when: 'after', intervention: { effect: { type: 'kill', actor: 'app' } } }],
    }).map(plain);
  });
  expect(told).toEqual([
    'app was killed just after it received the confirm for message 4.',
    'app was killed just after it sent basic.ack for message 4.',
  ]);
});
