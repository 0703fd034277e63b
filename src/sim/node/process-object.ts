import { Buffer } from 'buffer';
import { clip } from '../limits.ts';
import { print } from './console.ts';
import { type Runtime, runtime } from './runtime.ts';

/** It answers for whichever program is running. */
export function nextTick(callback: (...args: unknown[]) => void, ...args: unknown[]): void {
  runtime().nextTick(() => callback(...args));
}

export const uptimeMs = (): number => runtime().process.world.clock.now - runtime().startedAt;

const output = (level: 'log' | 'error') => ({
  write(chunk: string | Uint8Array): boolean {
    print(level, (typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString()).replace(/\n$/, ''));
    return true;
  },
});

/** The running program's `process`. */
export const processObject = (): object => runtime().own(createProcessObject);

function createProcessObject(program: Runtime): object {
  const { world, actor } = program.process;
  let title = 'node';
  Object.defineProperty(program.events, 'title', {
    get: () => title,
    set(value: unknown) {
      if (title === String(value) || !program.process.alive) return;
      title = String(value);
      world.recorder.record({ type: 'titled', actor, title: clip(title) });
    },
  });
  return Object.assign(program.events, {
    pid: 1_000 + Math.floor(program.process.random() * 30_000),
    argv: ['node', program.spec.file],
    env: Object.fromEntries(Object.entries(program.spec.env ?? {}).map(([name, value]) => [name, String(value)])),
    platform: 'linux',
    version: 'v24.0.0',
    versions: { node: '24.0.0' },
    stdout: output('log'),
    stderr: output('error'),
    nextTick,
    uptime: (): number => uptimeMs() / 1000,
    hrtime: { bigint: (): bigint => BigInt(Math.round(uptimeMs() * 1e6)) },
    exit: (code?: number): never => program.exit(Number(code ?? program.events.exitCode) || 0),
  });
}
