import { clip } from '../limits.ts';
import type { Programs } from '../scenario.ts';
import type { Place } from '../trace.ts';
import { inspect } from './inspect.ts';

/** Programs get a proxy of it, which is slow to write through. */
export const RealError = Error;

const LIBRARY_FRAME = '    at <library>';

/** The innermost line of a program's files in an error's stack. */
export function placeIn(error: unknown, files: Programs): Place | undefined {
  if (!(error instanceof Error)) return undefined;
  for (const [, name, line] of String(error.stack).matchAll(/(?:^\s+at |@)([\w.-]+):(\d+)/gm)) {
    if (name && Object.hasOwn(files, name)) return { file: name, line: Number(line) };
  }
  return undefined;
}

export function describeError(error: unknown): string {
  return clip(error instanceof Error ? `${error.name}: ${error.message}` : `Uncaught ${inspect(error)}`);
}

/** A stack of the learner's own lines. The engine's frames would only confuse, and differ from host to host. */
export function learnerStack(error: Error, frames: NodeJS.CallSite[], files: Programs): string {
  const own = frames.filter((frame) => Object.hasOwn(files, frame.getScriptNameOrSourceURL() ?? ''));
  const heading = Error.prototype.toString.call(error);
  // amqplib cuts the first frame from its own errors, so that frame must not be the learner's.
  const library = own[0] === frames[0] ? [] : [LIBRARY_FRAME];
  return [
    heading,
    ...library,
    ...own.map((frame) => `    at ${frame.getScriptNameOrSourceURL()}:${frame.getLineNumber()}`),
  ].join('\n');
}

/** An error whose stack is the one line that is to blame. */
export function errorAt(place: Place | undefined, message: string): Error {
  // No frame here is the learner's, and capturing them is most of what an error costs.
  const { stackTraceLimit } = RealError;
  RealError.stackTraceLimit = 0;
  const error = new Error(message);
  RealError.stackTraceLimit = stackTraceLimit;
  error.stack = `Error: ${message}${place ? `\n${LIBRARY_FRAME}\n    at ${place.file}:${place.line}` : ''}`;
  return error;
}

/** An error as Node's system calls give it. */
export function systemError(syscall: string, code: string, detail = ''): Error {
  return Object.assign(new Error(`${syscall} ${code} ${detail}`.trimEnd()), { code, syscall });
}
