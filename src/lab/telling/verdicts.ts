// What an error, a crash or a limit comes to, as a report.
import { FILE_LENGTH } from '../../sandbox/protocol.ts';
import { CompileError } from '../../sandbox/runner.ts';
import { StuckError } from '../../sandbox/sandbox.ts';
import { LIMITS } from '../../sim/limits.ts';
import type { EndCause, Place, Trace } from '../../sim/trace.ts';
import { code, type Sentence } from '../words/sentence.ts';
import { verdictPhrases as words } from '../words/verdict-phrases.ts';

export interface Report {
  tone: 'good' | 'bad';
  title: Sentence;
  /** How much was tried. */
  scope?: string;
  details: Sentence[];
  /** The line to mark in the editor. */
  place?: Place | undefined;
}

export function stoppedReport({ limit, most = LIMITS[limit], place }: NonNullable<Trace['stopped']>): Report {
  const title = [limit === 'busy' ? words.busyLoop(place) : words.hitLimit(place)];
  return { tone: 'bad', title, details: [[words.limits[limit](most)]], place };
}

export function crashReport({ error, place }: EndCause & { kind: 'crashed' }): Report {
  return { tone: 'bad', title: [words.crashed(place)], details: [[code(error)]], place };
}

/** Whether an error from the sandbox is the doing of the learner's code. */
export const isLearnersError = (error: unknown): boolean =>
  error instanceof CompileError || error instanceof StuckError;

export function errorReport(error: unknown): Report {
  if (error instanceof StuckError) return stoppedReport({ limit: 'busy' });
  if (!(error instanceof CompileError)) {
    const details = [[code(error instanceof Error ? error.message : String(error))], [words.codeKept]];
    return { tone: 'bad', title: [words.ourFault], details };
  }
  const { problem } = error;
  if (problem.kind === 'too-long') {
    const details = [[words.longest(FILE_LENGTH)]];
    return { tone: 'bad', title: [words.tooLong(problem.file)], details };
  }
  return {
    tone: 'bad',
    title: [words.syntaxError(problem.place)],
    details: [[code(problem.text)]],
    place: problem.place,
  };
}
