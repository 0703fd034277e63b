import { afterAll, expect, test } from 'vitest';
import { readFiles } from '../../src/cli/lessons.ts';
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { spawnInThread } from '../../src/sandbox/spawn-thread.ts';
import { openLab } from '../support/labs.ts';

const auditor = new Sandbox(spawnInThread('../../tests/grading/audit-worker'));
afterAll(() => auditor.close());

// Between them: kills with calls in flight, cuts that a program outlives or dies of, broker crashes, two racing programs, and deletions.
test.each([
  ['reliability/crash-mid-ack', 'charge', 'attempts/gives-up-on-third-delivery'],
  ['reliability/confirms', 'resend', 'solution'],
  ['reliability/persistence', 'forward', 'solution'],
  ['reliability/idempotency', 'points', 'solution'],
  ['operating/flash-sale', 'sale', 'solution'],
  ['reliability/reconnect', 'wrapper', 'solution', ['delete-exchange', 'delete-queue', 'restart-broker']],
])('in %s, no skipped run has an outcome that the explorer did not see', async (lesson, name, answer, types) => {
  const lab = await openLab(lesson, name);
  const programs = await lab.compile({ ...lab.solution, ...readFiles(`content/${lesson}/${answer}`) });
  const { runs, made, missed } = await auditor.call('audit', [lab.source, programs, types]);
  expect(missed).toEqual([]);
  expect(made).toBeLessThan(runs / 2);
});
