// Records what RabbitMQ prints in each of tests/machine/boot-cases.ts. It needs Linux, root and micromamba.
// Usage: node tests/real/record-boots.ts [part of a case's name]
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CASES, steadyLines } from '../machine/boot-cases.ts';
import { fromConda } from '../support/conda.ts';

const RECORDING = join(import.meta.dirname, '../machine/expected.json');

/** Outside the project, where the throwaway machine's own user can read it. */
const installed = (spec, program) => fromConda(spec, join(tmpdir(), `warren-${spec.replace('=', '-')}`), program);

/** Erlang's crash reports repeat the error, and the longest terms run to hundreds of lines. */
function trimmed(lines) {
  const reports = lines.findIndex((line) => /^\[error\] +(?:crasher|supervisor):|^\[error\] BOOT FAILED/.test(line));
  const kept = lines.filter(
    (line, i) =>
      !/^\[notice|^\{exit|^Kernel pid|^Runtime term/.test(line) &&
      !(reports >= 0 && i >= reports && line.startsWith('[')),
  );
  return [...kept.slice(0, -1).slice(0, 45), ...kept.slice(-1)].map((line) => line.slice(0, 200));
}

const recorded = existsSync(RECORDING) ? JSON.parse(readFileSync(RECORDING, 'utf8')) : {};
for (const [name, { before = '', erlang, holds = '', used, full }] of Object.entries(CASES)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const env = {
    PATH: process.env.PATH,
    NODE: process.execPath,
    RABBITMQ: installed('rabbitmq-server=4.2.5', 'rabbitmq-server'),
    ERLANG: erlang ? installed(`erlang=${erlang.replace(/^25.*/, '25')}`, 'erl') : '',
    BEFORE: before,
    HOLDS: String(holds),
    USED: used ? 'yes' : '',
    FULL: full ? 'yes' : '',
  };
  const script = join(import.meta.dirname, 'boot-machine.sh');
  const { stdout, stderr, status } = spawnSync('unshare', ['-munpf', '--mount-proc', '--kill-child', 'bash', script], {
    env,
    encoding: 'utf8',
  });
  if (!stdout) throw new Error(`${name}: ${stderr}`);
  recorded[name] = { code: status, lines: trimmed(steadyLines(stdout)) };
  writeFileSync(RECORDING, `${JSON.stringify(recorded, null, 1)}\n`);
  console.log(`${name}: exit ${status}`);
}
