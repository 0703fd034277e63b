// The file that carries saved work from one browser to another.
import * as z from 'zod/mini';
import { readJson } from '../../ops/definitions/text.ts';
import { LinkError } from '../../playground/link.ts';
import { readSketch } from '../../playground/schema.ts';
import type { Sketch } from '../../playground/sketch.ts';
import { isRecordKey, type Records } from './records.ts';

const FORMAT = 'warren-work';
const VERSION = 1;

const WORK_FILE = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  records: z.record(z.string().check(z.refine(isRecordKey)), z.string()),
  sketches: z.array(z.unknown()),
});

export interface Work {
  records: Records;
  sketches: Sketch[];
}

export class WorkFileError extends Error {
  readonly kind: 'not-work' | 'newer' | 'damaged';
  readonly field: string;

  constructor(kind: WorkFileError['kind'], field = '') {
    super(kind);
    this.kind = kind;
    this.field = field;
  }
}

export const writeWork = (work: Work): string => JSON.stringify({ format: FORMAT, version: VERSION, ...work });

/** The whole file is checked before anything is taken from it. Broken JSON throws a DefinitionsError. */
export function readWork(bytes: Uint8Array): Work {
  const json = Object(readJson(bytes));
  if (json.format !== FORMAT) throw new WorkFileError('not-work');
  if (json.version > VERSION) throw new WorkFileError('newer');
  const { data, error } = WORK_FILE.safeParse(json);
  if (error) throw new WorkFileError('damaged', error.issues[0]?.path.join('.'));
  try {
    return { records: data.records, sketches: data.sketches.map(readSketch) };
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    const { problem } = error;
    throw 'field' in problem ? new WorkFileError('damaged', `sketches: ${problem.field}`) : new WorkFileError('newer');
  }
}

/** Those that are not here already. A sketch whose name was taken is here under another. */
export function newSketches(theirs: Sketch[], ours: Sketch[]): Sketch[] {
  const contentOf = (sketch: Sketch): string => JSON.stringify({ ...readSketch(sketch), name: '', unread: undefined });
  const known = new Set(ours.map(contentOf));
  return theirs.filter((sketch) => !known.has(contentOf(sketch)));
}
