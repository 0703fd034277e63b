import createAmqplib from 'warren:amqplib';
import { type Amqplib, loadAmqplib } from '../sim/node/client-library.ts';
import { MicrotaskWatch } from '../sim/node/microtasks.ts';
import { running, type Thread } from '../sim/node/runtime.ts';
import type { Trace } from '../sim/trace.ts';
import type { Platform } from './protocol.ts';
import { takeNewGlobals } from './seal.ts';
import { membersOf, watchForTampering } from './tampering.ts';

export interface OnThread {
  <Result extends { trace: Pick<Trace, 'stopped'> }>(run: (thread: Thread) => Promise<Result>): Promise<Result>;
  /** Makes all of `work`'s runs the quick way, and only then looks back. Gives its answer, or false if any needed more care. */
  together(work: () => Promise<boolean>): Promise<boolean>;
}

/** amqplib keeps no state of its own, so one copy serves all processes until a program patches it. */
function sharedAmqplib(): { amqplib: Amqplib; patched(): boolean } {
  const amqplib = loadAmqplib(createAmqplib);
  const { promises, callbacks, classes } = amqplib;
  return { amqplib, patched: watchForTampering([promises, callbacks, ...membersOf(promises), ...classes]) };
}

/**
 * Makes each run the quick way, in one task and on one amqplib. That cannot tell when a rejection went unhandled, or
 * which process made a global or a patch. If it turns out that one did, the run is made again with more care.
 */
export function createThreads(platform: Platform): OnThread {
  const microtasks = new MicrotaskWatch();
  microtasks.install();
  let shared: ReturnType<typeof sharedAmqplib> | undefined;
  const both = { now: platform.now, watch: <Value>(value?: Value): Value => microtasks.watch(value) };
  const quick: Thread = {
    ...both,
    drain: () => microtasks.drain(),
    takeNewGlobals: () => undefined,
    amqplib() {
      shared ??= sharedAmqplib();
      return shared.amqplib;
    },
  };
  const patient: Thread = { ...quick, drain: platform.drain };
  const ownGlobals: Thread = { ...patient, takeNewGlobals };
  const apart: Thread = { ...ownGlobals, amqplib: () => loadAmqplib(createAmqplib) };
  const ways = [quick, patient, ownGlobals, apart];
  const wasPatched = (): boolean => {
    const patched = shared?.patched() ?? false;
    if (patched) shared = undefined;
    return patched;
  };

  platform.onUnhandledRejection((reason) => {
    microtasks.doubtful = true;
    running()?.fail('unhandledRejection', reason);
  });

  const wayNeeded = async (): Promise<Thread> => {
    await platform.drain();
    const madeGlobals = takeNewGlobals() !== undefined;
    return wasPatched() ? apart : madeGlobals ? ownGlobals : microtasks.doubtful ? patient : quick;
  };

  let looksBackLater = false;
  const onThread: OnThread = async (run) => {
    if (looksBackLater) return run(quick);
    for (let way = quick; ; ) {
      microtasks.doubtful = false;
      const result = await run(way);
      const needed = await wayNeeded();
      // A busy loop has had all the time that it may.
      if (result.trace.stopped?.limit === 'busy' || ways.indexOf(needed) <= ways.indexOf(way)) return result;
      way = needed;
    }
  };
  onThread.together = async (work) => {
    microtasks.doubtful = false;
    looksBackLater = true;
    // An error may be the doing of an earlier run. If it is not, it comes again when the runs are made apart.
    const answer = await work().catch(() => false);
    looksBackLater = false;
    return (await wayNeeded()) === quick && answer;
  };
  return onThread;
}
