// How a health check answers. With `--silent`, it does so by its exit code alone.
import type { Call, Reply } from './command.ts';
import { EXIT, Failure } from './failures.ts';

export const passed = ({ flags }: Call, text: string): Reply => ({
  text: flags.silent ? undefined : text,
  json: { result: 'ok' },
});

export const failed = ({ flags }: Call, text: string, json: object): Failure =>
  new Failure(flags.silent ? '' : text, EXIT.unavailable, { ...json, result: 'error' });
