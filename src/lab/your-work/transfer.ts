// Loaded when someone exports or imports.
import { DefinitionsError } from '../../ops/definitions/file.ts';
import { refuseLargeFile } from '../../ops/definitions/text.ts';
import { saveFile } from '../dom.ts';
import { addSketch, allSketches } from '../playground/shelf.ts';
import { flaw } from '../words/definitions.ts';
import type { Sentence } from '../words/sentence.ts';
import { work as words } from '../words/your-work.ts';
import { allRecords, mergeRecords, type Outcome } from './records.ts';
import { newSketches, readWork, WorkFileError, writeWork } from './work-file.ts';

export interface Result {
  text: Sentence;
  ok: boolean;
}

export async function exportWork(): Promise<Result> {
  const [records, sketches] = [allRecords(), await allSketches()];
  const name = `warren-work-${new Date().toISOString().slice(0, 10)}.json`;
  saveFile(name, new Blob([writeWork({ records, sketches })], { type: 'application/json' }));
  return { ok: true, text: words.exported(name, Object.keys(records).length, sketches.length) };
}

export async function importWork(file: File): Promise<Result> {
  try {
    refuseLargeFile(file.size);
    const { records, sketches } = readWork(new Uint8Array(await file.arrayBuffer()));
    const fresh = newSketches(sketches, await allSketches());
    const outcomes = mergeRecords(records);
    for (const sketch of fresh)
      outcomes.push(
        await addSketch(sketch).then(
          (): Outcome => 'added',
          (): Outcome => 'no-room',
        ),
      );
    const [added, setAside, noRoom] = (['added', 'set-aside', 'no-room'] as const).map(
      (outcome) => outcomes.filter((each) => each === outcome).length,
    ) as [number, number, number];
    return { ok: noRoom === 0, text: [words.imported(added, setAside, noRoom)] };
  } catch (error) {
    const cause =
      error instanceof WorkFileError
        ? words.badFile(error.kind, error.field)
        : error instanceof DefinitionsError && error.flaw && flaw(error.flaw);
    if (!cause) throw error;
    return { ok: false, text: words.notImported(file.name, cause) };
  }
}
