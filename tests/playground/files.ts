import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { importSketch } from '../../src/playground/import.ts';

/** The 4.2 files are real exports. The 3.8 one was written to have each shape that releases since then write. */
export const samplePath = (name: string): string => join(import.meta.dirname, 'definitions', `${name}.json`);
export const sampleText = (name: string): string => readFileSync(samplePath(name), 'utf8');

/** A link or a sketch in a format that was released, which every later release must open. */
export const kept = (name: string): string => readFileSync(join(import.meta.dirname, 'samples', name), 'utf8').trim();

export const imported = (file: string | object) =>
  importSketch('test', new TextEncoder().encode(typeof file === 'string' ? file : JSON.stringify(file)));

export const queue = (name: string, args = {}, rest = {}) => ({ name, arguments: args, ...rest });
export const exchange = (name: string, type: string, args = {}) => ({ name, type, arguments: args });
export const binding = (source: string, destination: string, key = '', args = {}, to = 'queue') => ({
  source,
  destination,
  destination_type: to,
  routing_key: key,
  arguments: args,
});

const AWKWARD = `a"b'c\`\${process.exit(9)}\\ */ \u2028 </script> 队列`;

/** Names that would be code if they were not kept as text. */
export const awkwardDefinitions = () => ({
  original_vhost_name: 'we "sell"/it\u2028process.exit(9)',
  policies: [{ name: 'p\nprocess.exit(9)', pattern: '^a', definition: { 'max-length': 5 } }],
  exchanges: [exchange(AWKWARD, 'headers'), { ...exchange('__proto__', 'topic'), internal: true }],
  queues: [queue(AWKWARD, { 'x-queue-type': 'quorum', note: 'line\nbreak', nested: { list: [1, 2.5, true] } })],
  bindings: [
    binding(AWKWARD, AWKWARD, 'line\r\nbreak', { 'x-match': 'any', 'a"b': '\n' }),
    binding(AWKWARD, '__proto__', '', {}, 'exchange'),
    binding('amq.topic', AWKWARD, '#'),
  ],
});

export async function runProgram(code: string, url: string): Promise<void> {
  const options = { cwd: import.meta.dirname, env: { AMQP_URL: url } };
  await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code], options);
}
