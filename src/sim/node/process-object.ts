import { Buffer } from 'buffer';
import { clip } from '../limits.ts';
import { print } from './console.ts';
import { type Runtime, runtime } from './runtime.ts';

/** It answers for whichever program is running. */
export function nextTick(callback: (...args: unknown[]) => void, ...args: unknown[]): void {
  runtime().nextTick(args.length > 0 ? () => callback(...args) : callback);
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

const createTitle = () => ({ text: 'node' });

/** One for all programs. V8 keeps an accessor, and all that it closes over, until a full collection. */
const TITLE: PropertyDescriptor = {
  get: () => runtime().own(createTitle).text,
  set(value: unknown) {
    const { process } = runtime();
    const title = runtime().own(createTitle);
    if (title.text === String(value) || !process.alive) return;
    title.text = String(value);
    process.world.recorder.record({ type: 'titled', actor: process.actor, title: clip(title.text) });
  },
};

function createProcessObject(program: Runtime): object {
  Object.defineProperty(program.events, 'title', TITLE);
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
