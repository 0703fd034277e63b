// What passes between a page or CLI and the workers that it starts.
import type { Progress } from '../grading/explorer.ts';
import type { Programs } from '../sim/scenario.ts';
import type { Place } from '../sim/trace.ts';

/** A lab, as the bundled text of its lab.ts and the name that it is exported under. */
export interface LabSource {
  script: string;
  name: string;
}

export type CompileProblem = { kind: 'syntax'; text: string; place: Place } | { kind: 'too-long'; file: string };

export type Compiled = { programs: Programs } | { problem: CompileProblem };

export type CompilerApi = {
  compile(files: Record<string, string>): Compiled;
};

/** The longest file that is compiled, in characters. */
export const FILE_LENGTH = 100_000;

export type Api = Record<string, (...args: never[]) => unknown>;

export interface Request {
  method: string;
  args: unknown[];
}

/** What a page's workers are started without, until they call on it. */
export type PartName = 'inspect' | 'check' | 'hashes' | 'rules' | 'shell' | 'parsers';

export type Reply =
  | { type: 'pulse'; progress?: Progress | undefined }
  /** `spoilt` says that a program has altered the built-ins, so this worker must run no other. */
  | { type: 'result'; value: unknown; spoilt: boolean }
  /** The call cannot go on in this worker. The next that is spawned will have the part. */
  | { type: 'lacks'; part: PartName }
  | { type: 'error'; text: string };

/** What a worker's host gives it. Its own copies are taken before the globals are replaced. */
export interface Platform {
  listen(onRequest: (request: Request) => void): void;
  post(reply: Reply): void;
  now(): number;
  drain(): Promise<void>;
  onUnhandledRejection(handle: (reason: unknown) => void): void;
}

/** Tells the watchdog that the worker is not stuck. */
export type Pulse = (progress?: Progress) => void;

/** The broadcast channel on which a page tells the offline worker that it is computing or drawing. */
export const AT_WORK = 'warren at work';

/** The seed of every lesson's run. A crash that the check found replays only under the same one. */
export const SEED = 1;
