import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { siteBase } from '../../scripts/site-base.ts';
import { folderWith } from '../support/folders.ts';

function task(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['scripts/tasks.ts', ...args], { encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

describe('check', () => {
  const lesson = 'reliability/crash-mid-ack';

  test.each([
    [[lesson], 0, 'None went wrong'],
    [[lesson, `content/${lesson}/start`], 1, 'Order A-1001 was charged twice'],
    [[lesson, 'nowhere'], 2, 'nowhere has no worker.ts'],
    [['reliability/nope'], 2, 'The lessons are: '],
    [['drills/hot-loop'], 2, 'drills/hot-loop has no code to check'],
    [['choosing/absorb-a-spike'], 2, 'choosing/absorb-a-spike has no code to check'],
  ])('%j exits with %i', (args, status, text) => {
    expect(task('check', ...args)).toEqual({ status, output: expect.stringContaining(text) });
  });

  test('names the line of a syntax error, whatever else is in the folder', () => {
    using folder = folderWith({ 'worker.ts': '\nconst = 1', 'old.ts/notes.txt': '' });
    symlinkSync('nowhere', join(folder.path, '.#worker.ts'));
    const output = expect.stringContaining('Syntax error at worker.ts line 2');
    expect(task('check', lesson, folder.path)).toEqual({ status: 1, output });
  });

  test("keeps a program's escape codes out of the terminal", () => {
    using folder = folderWith({ 'worker.ts': 'throw new Error("\\x1b[2Jgone")' });
    expect(task('check', lesson, folder.path).output).toContain('Error:  [2Jgone');
  });
});

test.each([
  [['start', '--port', 'http'], "not 'http'"],
  [['bench', 'typo'], "No bench has 'typo' in its name"],
  [['test:real', 'files', '--only', 'typo'], "Nothing in files has 'typo' in its name"],
])('%j is a wrong call', (args, text) => {
  expect(task(...args)).toEqual({ status: 2, output: expect.stringContaining(text) });
});

test.each([
  ['', '/'],
  ['warren', '/warren/'],
  ['/warren', '/warren/'],
  ['/a/warren/', '/a/warren/'],
])('WARREN_BASE=%s is the path %s', (given, base) => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('WARREN_BASE', given);
  expect(siteBase()).toBe(base);
});
