// Turns a link into a sketch.
import { LinkError, readLink } from '../../playground/link.ts';
import { readSketch, readVisit } from '../../playground/schema.ts';
import type { Sketch } from '../../playground/sketch.ts';
import { Saved } from '../storage.ts';
import { playground } from '../words/playground.ts';
import { badLinks } from '../words/sketches.ts';
import { LendingError, type SketchRunner } from './sketch-runner.ts';

/** Code is `unread` unless it is a lesson's own, or what this reader has saved there. */
export async function sketchOfLink(fragment: string, runner: SketchRunner): Promise<Sketch> {
  const { kind, content } = await readLink(fragment);
  const sketch = kind === 'sketch' ? readSketch(content) : await sketchOfVisit(content, runner);
  const { origin, files } = sketch;
  const starter = origin && (await runner.lendingOf(origin)).files;
  const saved = kind === 'lab' && origin ? new Saved(origin.lesson) : undefined;
  const unread = Object.entries(files).some(([file, text]) => text !== starter?.[file] && text !== saved?.code(file));
  return { ...sketch, unread };
}

async function sketchOfVisit(content: unknown, runner: SketchRunner): Promise<Sketch> {
  const visit = readVisit(content);
  const [{ sketchOfLab }, lending] = await Promise.all([
    import('../../playground/from-lab.ts'),
    runner.lendingOf(visit.origin),
  ]);
  return sketchOfLab(lending, visit);
}

export function complaintOf(error: unknown): string {
  if (error instanceof LendingError) return playground.noLending(error.message);
  if (!(error instanceof LinkError)) return badLinks.damaged;
  const { problem } = error;
  if (problem.kind === 'cut-off') return problem.needs ? badLinks.cutOff(problem.has, problem.needs) : badLinks.empty;
  return problem.kind === 'malformed' ? badLinks.malformed(problem.field) : badLinks[problem.kind];
}
