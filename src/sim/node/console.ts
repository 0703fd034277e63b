import { clip } from '../limits.ts';
import { format } from './format.ts';
import { runtime } from './runtime.ts';

export function print(level: 'log' | 'error', text: string): void {
  const program = runtime();
  const { world, actor, alive } = program.process;
  if (!alive) return;
  program.spend('lines', 1);
  world.recorder.record({ type: 'logged', actor, level, text: clip(text) });
}

const log = (...values: unknown[]): void => print('log', format(...values));
const error = (...values: unknown[]): void => print('error', format(...values));

export const createConsole = (): object => ({
  log,
  info: log,
  debug: log,
  dir: (value: unknown): void => log(value),
  table: (value: unknown): void => log(value),
  warn: error,
  error,
  trace: error,
  assert(holds: unknown, ...values: unknown[]): void {
    if (!holds) error(values.length > 0 ? `Assertion failed: ${format(...values)}` : 'Assertion failed');
  },
});
