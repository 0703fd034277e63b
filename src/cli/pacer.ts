// In a flood, waking for each small packet costs both the broker and its clients more than the work that it brings.
// So the broker then rests for a moment after each turn of the loop, and reads what has gathered in one go.

/** Commands a millisecond, from all clients together. One that waits for its answers stays below this by itself. */
const FLOOD = 50;
const WINDOW_MS = 10;
const REST_MS = 0.1;

/** Gives the function to call with the number of commands in each read. */
export function createPacer(now: () => number, rest: () => void = sleep): (commands: number) => void {
  let since = now();
  let count = 0;
  let flooded = false;
  let resting = false;
  return (commands) => {
    const elapsed = now() - since;
    count += commands;
    if (elapsed >= WINDOW_MS) {
      flooded = count / elapsed >= FLOOD;
      since += elapsed;
      count = 0;
    }
    if (!flooded || resting) return;
    resting = true;
    setImmediate(() => {
      resting = false;
      rest();
    });
  };
}

const cell = new Int32Array(new SharedArrayBuffer(4));

/** A timer cannot wait for less than a millisecond, and would leave the sockets to wake the loop. */
function sleep(): void {
  Atomics.wait(cell, 0, 0, REST_MS);
}
