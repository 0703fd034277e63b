import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { check } from '../../src/cli/check.ts';

const LESSON = 'installing/users-and-permissions';
const folder = mkdtempSync(join(tmpdir(), 'warren-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function checked(...args) {
  const printed = [];
  for (const method of ['log', 'error']) vi.spyOn(console, method).mockImplementation((text) => printed.push(text));
  const code = await check([LESSON, ...args], { command: 'check', folder: '' });
  vi.restoreAllMocks();
  return { code, text: printed.join('\n') };
}

test('a wrong script fails with the goal that is left and the reason', async () => {
  const { code, text } = await checked(`content/${LESSON}/attempts/loose-write`);
  expect(code).toBe(1);
  expect(text).toMatch(/leastPrivilege\.sh.*To do: Leave the thief.*As checkout, the thief sent a refund/s);
});

test('a folder needs a script, which may have been saved on Windows and must be whole', async () => {
  expect(await checked(folder)).toMatchObject({ code: 2, text: expect.stringContaining('lockedOut.sh') });
  const solution = readFileSync(`content/${LESSON}/solution/lockedOut.sh`, 'utf8');
  writeFileSync(join(folder, 'lockedOut.sh'), `\uFEFF${solution.replaceAll('\n', '\r\n')}`);
  expect(await checked(folder)).toEqual({ code: 0, text: '✓ lockedOut.sh: Every goal is met' });
  writeFileSync(join(folder, 'lockedOut.sh'), `${solution}echo 'a`);
  expect(await checked(folder)).toMatchObject({ code: 1, text: expect.stringContaining('in the middle of a command') });
});
