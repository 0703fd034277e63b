// Firefox and Safari ignore `Error.prepareStackTrace`, and leave an error's message out of its stack, which is all that
// Node's way of printing shows of it. There the stack is written again, as V8 would have had it.
import { learnerStack } from './errors.ts';
import { running } from './runtime.ts';

const FOREIGN = !new Error('probe').stack?.includes('probe');

/** `maker` is the function that has just made the error, and the stack begins below it. */
export function restack(error: unknown, maker?: CallableFunction): void {
  if (!FOREIGN || !(error instanceof Error)) return;
  if (maker) Error.captureStackTrace(error, maker);
  if (!/^[^\n:]*@/.test(error.stack ?? '')) return;
  // Safari gives no place for evaluated code, so it has no frames of the learner's.
  const frames = [...String(error.stack).matchAll(/@(.*):(\d+):\d+$/gm)].map(([, file, line]) => ({
    getScriptNameOrSourceURL: () => file,
    getLineNumber: () => line,
  }));
  const value = learnerStack(error, frames as unknown as NodeJS.CallSite[], running()?.files ?? {});
  Reflect.defineProperty(error, 'stack', { value, writable: true, configurable: true });
  restack(error.cause);
}
