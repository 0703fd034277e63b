// Tab, from what is typed to the line that it leaves, through both shells.
import { expect, test } from 'vitest';
import { lineBefore } from '../../src/lab/terminal/completing.ts';
import { openTerminal } from '../support/terminal.ts';

async function completed(terminal, line) {
  const words = await terminal.complete(line);
  expect(words).toHaveLength(1);
  return lineBefore(words[0], line) + words[0];
}

test.each([
  ['rabbitmqctl -q purge_queue on', ''],
  ['rabbitmqctl -q purge_queue one\\ a', ''],
  ['rabbitmqctl -q purge_queue a', ''],
  ['true|cat /srv/my', 'kept\n'],
  ['cat /srv/my\\ n', 'kept\n'],
  ['echo $HO', '/root\n'],
])('in bash, %s completes to a line that works', async (line, output) => {
  const terminal = await openTerminal(`queues: { 'one at a time': {}, "a;echo $b'*": {} },
    machine: { files: { '/srv/my notes (old)': 'kept\\n' } }`);
  expect(await terminal.enter(await completed(terminal, line))).toMatchObject({ output, code: 0 });
});

test.each([
  ['rabbitmqc', 'rabbitmqctl'],
  ['cd c:\\pro', 'cd "c:\\Program Files\\'],
  ['cd "C:\\Program Files\\erl', 'cd "C:\\Program Files\\Erlang OTP\\'],
  ['type "%ERLANG_HOME%"\\bin\\e', 'type "%ERLANG_HOME%\\bin\\erl.exe"'],
  ['copy "a b" .erl', 'copy "a b" .erlang.cookie'],
])('in cmd, %s completes to %s', async (line, whole) => {
  expect(await completed(await openTerminal("machine: { os: 'windows' }"), line)).toBe(whole);
});
