import { afterEach, expect, test, vi } from 'vitest';
import { Election } from '../../../broker/cluster/raft/election.ts';
import { RaftMember } from '../../../broker/cluster/raft/member.ts';
import { playSeeds } from '../harness.ts';
import { playChaos } from './chaos.ts';

const SCHEDULES = 2000;

const playAll = () => playSeeds(SCHEDULES, playChaos);

afterEach(() => vi.restoreAllMocks());

test('through any crashes and partitions, no confirmed message is lost and no term has two leaders', () => {
  const runs = playAll();
  const total = (what) => runs.reduce((sum, counts) => sum + counts[what], 0);
  expect(total('confirmed')).toBeGreaterThan(10 * SCHEDULES);
  expect(total('elections')).toBeGreaterThan(2 * SCHEDULES);
  for (const rare of ['truncations', 'snapshots', 'memberChanges']) expect(total(rare)).toBeGreaterThan(SCHEDULES / 10);
});

test('the schedules catch a member that votes for a shorter log', () => {
  vi.spyOn(RaftMember.prototype, 'isNotAheadOf').mockReturnValue(true);
  expect(playAll).toThrow(/lacks a committed/);
});

test('the schedules catch a member that votes twice in a term', () => {
  vi.spyOn(Election.prototype, 'mayVoteFor').mockReturnValue(true);
  expect(playAll).toThrow(/has two leaders/);
});
