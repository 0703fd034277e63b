// Storing files takes the network and the cores that a page's own runs, checks and stage need, so it gives way to them.
import { AT_WORK } from '../../sandbox/protocol.ts';

/** The page's lab has yet to fetch its engine. */
const HEAD_START = 2000;
/** Longer than a worker goes between replies, or a playing stage between drawings. */
const QUIET = 500;
/** A drill's clock may run for as long as its page is open. */
const LONGEST_WAIT = 10_000;
/** After that, a page that is still at work has one file stored in this long. */
const GENTLY = 150;

export const pause = (ms: number): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, ms));

let busyUntil = 0;
new BroadcastChannel(AT_WORK).onmessage = () => {
  busyUntil = Date.now() + QUIET;
};

/** Call when a page has loaded. What it gives waits for a quiet moment. */
export function courtesy(): () => Promise<void> {
  const loaded = Date.now();
  const wait = (): number => Math.min(Math.max(loaded + HEAD_START, busyUntil), loaded + LONGEST_WAIT) - Date.now();
  let turn: Promise<unknown> = Promise.resolve();
  return async () => {
    while (wait() > 0) await pause(wait());
    turn = turn.then(() => busyUntil > Date.now() && pause(GENTLY));
    await turn;
  };
}
