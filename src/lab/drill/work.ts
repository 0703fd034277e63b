import { type CaseFile, newCaseFile } from '../../drills/case-file.ts';
import type { Files } from '../../sandbox/runner.ts';
import { randomStream } from '../../sim/random.ts';

/** Edits that are not deployed, and the version that they began from. */
export interface Draft {
  base: number;
  files: Files;
}

/** What is saved of one incident. docs/drill-page.md gives the record's key and version. */
export interface Work {
  drill: string;
  file: CaseFile;
  guided: boolean;
  /** How many hints have been shown, by their topic. */
  hints: Record<string, number>;
  /** By service. */
  drafts: Record<string, Draft | undefined>;
  /** The places in the file's interventions of those that Verify made. */
  staged: number[];
  shown: 'nothing' | 'stage' | 'debrief';
}

const SEEDS = 100_000;

export const randomSeed = (): number => Math.floor(Math.random() * SEEDS);

export const seedIn = (text: string): number | undefined => (/^\d{1,9}$/.test(text.trim()) ? Number(text) : undefined);

/** Each drill draws a lot, so that adding a drill leaves most seeds with the one that they had. */
export function deal(drills: readonly string[], seed: number): string {
  const lot = (name: string): number => randomStream(`${seed} ${name}`)();
  return drills.reduce((best, name) => (lot(name) > lot(best) ? name : best));
}

export const newWork = (drill: string, seed: number, guided: boolean): Work => ({
  drill,
  file: newCaseFile(seed),
  guided,
  hints: {},
  drafts: {},
  staged: [],
  shown: 'nothing',
});

/** Whether a value has every field of the model, each of the same kind. */
function shapedLike(model: object, value: unknown): boolean {
  const kind = (each: unknown): string => Object.prototype.toString.call(each);
  return Object.entries(model).every(([key, field]) => kind(Object(value)[key]) === kind(field));
}

export function isWork(value: unknown): value is Work {
  const model = newWork('', 0, false);
  return shapedLike(model, value) && shapedLike(model.file, (value as Work).file);
}
