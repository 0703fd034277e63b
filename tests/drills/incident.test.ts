// What the engine under every drill does, shown on two of them.
import { describe, expect, test } from 'vitest';
import { Outcome } from '../../src/grading/outcome.ts';
import { openDrill, play, run, running } from '../support/drills.ts';

const MINUTE = 60_000;
const [HANGS, MISSED_ACK] = [0, 1];
const [IDLE_FLOW, BLOCKED_LOOP] = [0, 1];
const DECLARE = `curl -sf -u guest:guest -X PUT localhost:15672/api/queues/%2F/aside -H content-type:application/json -d '{"durable":true}'`;

async function frozen(seed = HANGS) {
  const incident = await openDrill('frozen-queue', seed);
  return { incident, ...incident.briefing.values };
}

const queueOf = (incident, name) => incident.snapshots.at(-1).queues.find((queue) => queue.name === name);
const wait = (time) => ({ type: 'wait', for: time });
const replicasOf = ({ status }) => status.services[0].replicas;

test('a run that is made again from its case file is the very same run', async () => {
  const { incident, service, queue } = await frozen();
  await play(incident, [
    wait(7_001),
    { type: 'scale', service, replicas: 5 },
    `${DECLARE}; sleep 3`,
    { type: 'move-messages', from: queue, to: 'aside', count: 7 },
    wait(MINUTE),
    { type: 'patch', change: 'timeout' },
    wait(3 * MINUTE),
  ]);
  const live = await incident.debrief();
  await openDrill('frozen-queue', MISSED_ACK);
  const again = await openDrill('frozen-queue', HANGS, JSON.parse(JSON.stringify(incident.file)));
  expect(await again.debrief()).toEqual(live);
  expect(again.snapshots).toEqual(incident.snapshots);
  expect(again.status).toEqual(incident.status);
});

test('a thread dump has one wait at the call for each message held, and none once the handlers have returned', async () => {
  const { incident, service, prefetch } = await frozen();
  const [dump] = (await incident.look({ at: 'threads', service })).dumps;
  const calls = dump.waits.filter(({ call }) => call);
  const lines = running(incident, service).files['worker.ts'].split('\n');
  expect([dump.holding, calls.length]).toEqual([prefetch, prefetch]);
  for (const { call, place } of calls) {
    expect(call).toMatch(/^carrier\.book\("A-\d+"\)$/);
    expect(lines[place.line - 1]).toContain('await carrier.book');
  }
  const other = await frozen(MISSED_ACK);
  const { dumps } = await other.incident.look({ at: 'threads', service: other.service });
  expect(dumps[0]).toMatchObject({ holding: other.prefetch, waits: [] });
});

test('scaling starts and stops consumers, and those stopped stay down', async () => {
  const { incident, service, queue } = await frozen();
  for (const replicas of [6, 1, 0, 4]) {
    await play(incident, [{ type: 'scale', service, replicas }, wait(15_000)]);
    expect(queueOf(incident, queue).consumers).toBe(replicas);
    expect(replicasOf(incident).map(({ up }) => up)).toEqual(Array(replicas).fill(true));
  }
});

test('a roll-back is a new release with the old files and environment', async () => {
  const { incident, service, prefetch } = await frozen();
  const old = running(incident, service);
  const prefetches = () => new Set(incident.snapshots.at(-1).channels.map((channel) => channel.prefetch_count));
  await play(incident, [{ type: 'patch', change: 'more-prefetch' }, wait(10_000)]);
  expect(prefetches()).toContain(20);
  await play(incident, [{ type: 'roll-back', service, version: old.version }, wait(10_000)]);
  expect(prefetches()).toEqual(new Set([0, prefetch]));
  expect(old.byLearner).toBe(false);
  expect(running(incident, service)).toMatchObject({ version: old.version + 2, files: old.files, byLearner: true });
});

test('a patch that cannot be deployed is told apart from one that has been, through roll-backs', async () => {
  const incident = await openDrill('slower-with-more', 0);
  const { service } = incident.briefing.values;
  const after = async (move) => {
    await play(incident, [move]);
    const spent = incident.status.services[0].patches.filter(({ result }) => !result);
    return Object.fromEntries(spent.map(({ change, deployedIn }) => [change, deployedIn ?? 'does not fit']));
  };
  const ten = { 'prefetch-10': 43, 'prefetch-500': 'does not fit' };
  expect(await after({ type: 'patch', change: 'prefetch-10' })).toEqual(ten);
  expect(await after({ type: 'roll-back', service, version: 42 })).toEqual({});
  expect(await after({ type: 'patch', change: 'prefetch-500' })).toEqual({
    'prefetch-10': 'does not fit',
    'prefetch-500': 45,
  });
  expect(await after({ type: 'roll-back', service, version: 43 })).toEqual(ten);
});

test('code pasted with CRLF and a BOM is the same release, and patches still fit it', async () => {
  const { incident, service } = await frozen();
  const { files } = running(incident, service);
  const pasted = `\uFEFF${files['worker.ts'].replaceAll('\n', '\r\n')}`;
  await play(incident, [{ type: 'deploy', service, files: { 'worker.ts': pasted } }]);
  expect(running(incident, service).files).toEqual(files);
});

test('an operation that cannot be carried out says why, and changes nothing', async () => {
  const { incident, service, queue } = await frozen();
  const rules = (text) => ({ type: 'deploy', service: 'monitoring', files: { 'alerts.yml': text } });
  const code = (text) => ({ type: 'deploy', service, files: { 'worker.ts': text } });
  const good = running(incident, 'monitoring').files['alerts.yml'];
  const refused = [
    [
      { type: 'scale', service, replicas: 13 },
      { kind: 'replicas', most: 12 },
    ],
    [{ type: 'scale', service, replicas: 1.5 }, { kind: 'replicas' }],
    [
      { type: 'restart', service: 'monitoring' },
      { kind: 'unknown', name: 'monitoring' },
    ],
    [{ type: 'patch', change: 'collect' }, { kind: 'does-not-apply' }],
    [
      { type: 'roll-back', service, version: 7 },
      { kind: 'unknown', name: 'v7' },
    ],
    [
      { type: 'move-messages', from: queue, to: 'nowhere' },
      { kind: 'unknown', name: 'nowhere' },
    ],
    [{ type: 'move-messages', from: queue, to: queue }, { kind: 'same-queue' }],
    [code('\nconst = 1'), { kind: 'syntax', place: { file: 'worker.ts', line: 2 } }],
    [code(' '.repeat(100_001)), { kind: 'too-long' }],
    [rules('groups: 5'), { kind: 'rules' }],
    [rules(good.replace('_ready', '_redy')), { kind: 'unknown', name: 'rabbitmq_queue_messages_redy' }],
  ];
  for (const [operation, refusal] of refused) expect(await incident.operate(operation)).toMatchObject(refusal);
  expect(incident.file.interventions).toEqual([]);
});

test('moving messages loses none and doubles none', async () => {
  const { incident, queue } = await frozen();
  await run(incident, DECLARE);
  await play(incident, [{ type: 'move-messages', from: queue, to: 'aside', count: 30 }, wait(10_000)]);
  expect(queueOf(incident, 'aside').messages).toBe(30);
  await play(incident, [
    { type: 'move-messages', from: 'aside', to: queue },
    { type: 'patch', change: 'timeout' },
  ]);
  expect(await incident.verify()).toBeUndefined();
  expect(queueOf(incident, 'aside')).toMatchObject({ messages: 0, consumers: 0 });
  expect((await incident.debrief()).figures).toMatchObject({ lost: 0, doubled: 0, waiting: 0 });
});

test('a move into a queue that fills up leaves the rest where they were', async () => {
  const { incident, queue } = await frozen();
  await run(incident, DECLARE);
  await run(incident, `rabbitmqctl set_policy cap aside '{"max-length":5,"overflow":"reject-publish"}'`);
  await play(incident, [{ type: 'move-messages', from: queue, to: 'aside' }, wait(2 * MINUTE)]);
  expect(queueOf(incident, 'aside').messages).toBe(5);
  expect((await incident.debrief()).figures.lost).toBe(0);
});

test('the debrief counts what a purge lost, and what a deploy had done twice', async () => {
  const { incident, queue, slots } = await frozen(MISSED_ACK);
  const ready = Number(await run(incident, 'rabbitmqctl list_queues messages_ready --silent'));
  await play(incident, [`rabbitmqctl purge_queue ${queue}`, { type: 'patch', change: 'ack-collected' }]);
  expect(await incident.verify()).toBeUndefined();
  expect((await incident.debrief()).figures).toMatchObject({ lost: ready, doubled: slots, recoveredIn: 15_000 });
});

test('the replay of a long incident is short, and still counts every message', async () => {
  const { incident, queue } = await frozen();
  await incident.advance(120 * MINUTE);
  const { trace, figures } = await incident.debrief();
  const outcome = new Outcome(trace);
  expect(trace.events.filter(({ type }) => type === 'tally').length).toBeLessThanOrEqual(600);
  expect(outcome.count({ type: 'published' })).toBe(figures.accepted);
  const { ready, unacked } = outcome.level(queue);
  expect(ready + unacked).toBe(figures.waiting);
});

test('silencing the alert stops the page and not the harm, and a failed verify leaves the run where it was', async () => {
  const { incident } = await frozen();
  await play(incident, [{ type: 'edit', service: 'monitoring', file: 'alerts.yml', find: '} > ', replace: '} > 999' }]);
  const before = structuredClone([incident.status, incident.file.interventions, incident.snapshots.length]);
  expect(incident.status).toMatchObject({ firing: [], hurting: true });
  expect(await incident.verify()).toMatchObject({ code: 'overdue' });
  await incident.advance(0);
  expect([incident.status, incident.file.interventions, incident.snapshots.length]).toEqual(before);
});

test('a busy loop stops the run at its line, and the deploy can be taken back', async () => {
  const { incident, service } = await frozen();
  const { version } = running(incident, service);
  await play(incident, [{ type: 'deploy', service, files: { 'worker.ts': '\nfor (;;) {}' } }, wait(MINUTE)]);
  expect(incident.status.stopped).toMatchObject({ limit: 'busy', place: { file: 'worker.ts', line: 2 } });
  await incident.takeBack();
  expect([incident.status.stopped, running(incident, service).version]).toEqual([undefined, version]);
});

test('an unhandled rejection crashes a replica, as in Node, and the run goes on', async () => {
  const { incident, service } = await frozen();
  const code = "setTimeout(() => Promise.reject(new Error('lost')), 20_000); setInterval(() => {}, 1e6);";
  await play(incident, [{ type: 'deploy', service, files: { 'worker.ts': code } }, wait(30_000), wait(20_000)]);
  const { lines } = await incident.look({ at: 'logs', service });
  const crashes = lines.filter(({ replica, text }) => replica === `${service}-1` && text.startsWith('Error: lost'));
  expect([crashes.length, replicasOf(incident)[0].restarts]).toEqual([2, 2]);
});

test('guidance follows what has been seen and done, and a guess earns nothing', async () => {
  const { incident, service } = await frozen();
  const step = () => [incident.guidance.step, incident.guidance.clue?.name];
  expect(step()).toEqual(['observe', 'held']);
  await incident.look({ at: 'dashboard', page: 'queues' });
  await run(incident, 'rabbitmqctl list_consumers');
  expect(step()).toEqual(['suspect', undefined]);
  expect([incident.name('call-hangs'), incident.name('poison')]).toEqual(['unproven', 'unproven']);
  await incident.look({ at: 'logs', service });
  expect(step()).toEqual(['confirm', 'waiting']);
  await incident.look({ at: 'threads', service });
  expect([incident.guidance.diagnosis, incident.name('call-hangs'), step()[0]]).toEqual([
    'refuted',
    'confirmed',
    'stop',
  ]);
  const steps = [];
  for (const move of [
    { type: 'restart', service },
    { type: 'patch', change: 'ack-collected' },
    'verify',
    { type: 'patch', change: 'timeout' },
    'verify',
  ]) {
    await (move === 'verify' ? incident.verify() : incident.operate(move));
    steps.push(step()[0]);
  }
  expect(steps).toEqual(['fix', 'verify', 'fix', 'verify', 'done']);
});

describe('on the wire', () => {
  const resets = async (incident) =>
    (await incident.look({ at: 'packets' })).packets.filter(({ flag }) => flag === 'RST');

  test("a NAT's reset is in the client's capture alone, and the broker keeps the connection", async () => {
    const incident = await openDrill('night-disconnects', IDLE_FLOW);
    expect((await resets(incident)).map(({ seenAt, direction }) => `${seenAt} ${direction}`)).toEqual(
      Array(2).fill('client to-client'),
    );
    expect(incident.snapshots.at(-1).connections.filter(({ peer_host }) => peer_host === '10.0.1.21').length).toBe(3);
  });

  test('a blocked event loop sends nothing, shows in a thread dump, and is reset by the broker', async () => {
    const incident = await openDrill('night-disconnects', BLOCKED_LOOP);
    const { service } = incident.briefing.values;
    const [reset] = await resets(incident);
    const { packets } = await incident.look({ at: 'packets' });
    const last = packets.findLast(({ t, direction }) => t < reset.t && direction === 'to-broker');
    expect(reset).toMatchObject({ seenAt: 'broker', direction: 'to-client' });
    expect(reset.t - last.t).toBeGreaterThanOrEqual(2 * MINUTE);
    await incident.advance(4.5 * MINUTE);
    const [{ blocked }] = (await incident.look({ at: 'threads', service })).dumps;
    expect(blocked.code).toBe('const file = await pdf.render(order);');
  });

  test("the captured bytes are the broker's own counters, and a restart ends with a FIN", async () => {
    const incident = await openDrill('night-disconnects', IDLE_FLOW);
    const { peer_host, peer_port, send_oct } = incident.snapshots.at(-1).connections.at(-1);
    await play(incident, [{ type: 'restart', service: incident.briefing.values.service }, wait(1_000)]);
    const seen = (await incident.look({ at: 'packets' })).packets.filter(
      ({ client, seenAt }) => client === `${peer_host}:${peer_port}` && seenAt === 'broker',
    );
    const sent = seen.filter(({ direction }) => direction === 'to-client');
    expect(sent.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(send_oct);
    expect(seen.slice(-2).map(({ flag, direction }) => `${flag} ${direction}`)).toEqual([
      'FIN to-broker',
      'FIN to-client',
    ]);
  });
});

test('a deployed rule that cannot be evaluated fires nothing, and the incident goes on', async () => {
  const { incident, queue } = await frozen();
  const expr = incident.briefing.alert.expr;
  // One queue matches itself, and a second makes the match ambiguous.
  const ambiguous = 'rabbitmq_queue_messages_ready + on (job) rabbitmq_queue_consumers';
  await play(incident, [{ type: 'edit', service: 'monitoring', file: 'alerts.yml', find: expr, replace: ambiguous }]);
  expect(incident.status.firing).toHaveLength(1);
  await play(incident, [DECLARE, wait(MINUTE)]);
  expect(incident.status).toMatchObject({ firing: [], hurting: true });

  const saved = JSON.parse(JSON.stringify(incident.file).replace(ambiguous, `nonsense{queue='${queue}'`));
  const resumed = await openDrill('frozen-queue', HANGS, saved);
  expect(resumed.status).toMatchObject({ firing: [], hurting: true });
  expect(await resumed.verify()).toMatchObject({ code: 'overdue' });
});
