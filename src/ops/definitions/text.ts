// Reads a file that someone exported from their own RabbitMQ, of a whole cluster or of one vhost.

import { unreadPart } from '../json.ts';
import { type Definitions, DefinitionsError, type Flaw, LISTS, parseDefinitions } from './file.ts';

const MOST_MEGABYTES = 50;
/** Each policy is tried on every name of its vhost. */
const MOST = { definitions: 200_000, policies: 2000 };

const refuse = (message: string, flaw: Flaw): DefinitionsError => new DefinitionsError(message, { flaw });

/** For a caller that can learn a file's size without reading it. */
export function refuseLargeFile(bytes: number): void {
  if (bytes > MOST_MEGABYTES * 1e6)
    throw refuse(`The file is larger than ${MOST_MEGABYTES} MB.`, { kind: 'too-large', megabytes: MOST_MEGABYTES });
}

export function readDefinitions(bytes: Uint8Array): Definitions {
  const json = Object(readJson(bytes));
  const lists: unknown[][] = LISTS.map((name) => json[name]).filter(Array.isArray);
  if (!LISTS.some((name) => name in json))
    throw refuse('The file has no queues, exchanges or other definitions.', { kind: 'not-definitions' });
  refuseMany(
    'definitions',
    lists.reduce((sum, { length }) => sum + length, 0),
  );
  // The export of one vhost names it once, and before 4.0 not at all.
  const name = typeof json.original_vhost_name === 'string' ? json.original_vhost_name : '/';
  for (const item of lists.flat())
    if (typeof item === 'object' && item && !('vhost' in item)) Object.assign(item, { vhost: name });
  const definitions = parseDefinitions({ vhosts: [{ name, metadata: json.metadata }], ...json });
  refuseMany('policies', definitions.policies.length);
  return definitions;
}

export function readJson(bytes: Uint8Array): unknown {
  refuseLargeFile(bytes.length);
  const text = decode(bytes);
  if (text.trim() === '') throw refuse('The file is empty.', { kind: 'empty' });
  try {
    return JSON.parse(text);
  } catch {
    const rest = unreadPart(text);
    // What is left of a file that was cut is at most one unfinished string or word.
    if (/^("([^"\\\n]|\\.)*\\?|[a-z.-]{0,4})\s*$/.test(rest.slice(0, 10_000)) && /^\s*[[{]/.test(text))
      throw refuse('The JSON stops half way: the file is cut off.', { kind: 'cut-off' });
    const lines = text.slice(0, text.length - rest.length).split('\n');
    const [line, column] = [lines.length, (lines.at(-1) as string).length + 1];
    throw refuse(`The JSON is broken at line ${line}, column ${column}.`, { kind: 'syntax', line, column });
  }
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw refuse('The file is not UTF-8 text. Save it as UTF-8.', { kind: 'encoding' });
  }
}

function refuseMany(of: keyof typeof MOST, count: number): void {
  if (count > MOST[of])
    throw refuse(`The file has more than ${MOST[of]} ${of}.`, { kind: 'too-many', most: MOST[of], of });
}
