// Storing files takes the network and the cores that a page's own runs and checks need, so it gives way to them.
import { AT_WORK } from '../../sandbox/protocol.ts';

/** The page's lab has yet to fetch its engine. */
const HEAD_START = 2000;
/** A worker that is at work replies every 100 ms. */
const QUIET = 300;
/** A drill's clock may run for as long as its page is open. */
const LONGEST_WAIT = 10_000;

export const pause = (ms: number): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, ms));

let busyUntil = 0;
new BroadcastChannel(AT_WORK).onmessage = () => {
  busyUntil = Date.now() + QUIET;
};

/** Call when a page has loaded. What it gives waits for a quiet moment. */
export function courtesy(): () => Promise<void> {
  const loaded = Date.now();
  const wait = (): number => Math.min(Math.max(loaded + HEAD_START, busyUntil), loaded + LONGEST_WAIT) - Date.now();
  return async () => {
    while (wait() > 0) await pause(wait());
  };
}
