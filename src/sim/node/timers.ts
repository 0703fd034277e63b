import type { Task } from '../clock.ts';
import { type Runtime, runtime } from './runtime.ts';

type Callback = (...args: unknown[]) => void;

const LONGEST_DELAY = 2 ** 31 - 1;

/** Node's Timeout and Immediate, on virtual time. */
class Timeout {
  readonly #owner: Runtime = runtime();
  readonly #callback: Callback;
  readonly #args: unknown[];
  readonly #delay: number;
  readonly #repeats: boolean;
  #task: Task | undefined;
  #referenced = true;
  #routine = false;

  constructor(callback: Callback, args: unknown[], delay: number, repeats: boolean) {
    if (typeof callback !== 'function') throw new TypeError('The "callback" argument must be of type function.');
    this.#callback = callback;
    this.#args = args;
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  refresh(): this {
    this.close();
    this.#task = this.#owner.process.after(this.#delay, () => {
      if (this.#repeats) this.refresh();
      else this.close();
      this.#callback(...this.#args);
    });
    this.#task.routine = this.#routine;
    return this.#referenced ? this.ref() : this;
  }

  static routine(callback: Callback, delay: number): Timeout {
    const timer = new Timeout(callback, [], wholeDelay(delay), true);
    timer.#routine = true;
    return timer.refresh();
  }

  close(): this {
    if (this.#task) this.#task.cancelled = true;
    this.#task = undefined;
    this.#owner.handles.delete(this);
    return this;
  }

  ref(): this {
    this.#referenced = true;
    if (this.#task) this.#owner.hold(this);
    return this;
  }

  unref(): this {
    this.#referenced = false;
    this.#owner.handles.delete(this);
    return this;
  }

  hasRef(): boolean {
    return this.#referenced;
  }
}

/** As in Node, a delay that is too short, too long or not a number becomes 1 ms. */
const wholeDelay = (delay: unknown): number =>
  Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Math.trunc(Number(delay)) : 1;

function clear(timer: unknown): void {
  if (timer instanceof Timeout) timer.close();
}

export const timers = {
  setTimeout: (callback: Callback, delay?: number, ...args: unknown[]): Timeout =>
    new Timeout(callback, args, wholeDelay(delay), false),
  setInterval: (callback: Callback, delay?: number, ...args: unknown[]): Timeout =>
    new Timeout(callback, args, wholeDelay(delay), true),
  setImmediate(callback: Callback, ...args: unknown[]): Timeout {
    runtime().countImmediate();
    return new Timeout(callback, args, 0, false);
  },
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

/** amqplib's `setInterval`, which it uses for heartbeats alone. */
export const setHeartbeat = Timeout.routine;

interface WaitOptions {
  signal?: AbortSignal;
  ref?: boolean;
}

function wait<Value>(start: (done: () => void) => Timeout, value: Value, { signal, ref }: WaitOptions): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      timer.close();
      const error = new Error('The operation was aborted', { cause: signal?.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    };
    const timer = start(() => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    });
    if (ref === false) timer.unref();
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

const sleep = (delay?: number, value?: unknown, options: WaitOptions = {}): Promise<unknown> =>
  wait((done) => timers.setTimeout(done, delay), value, options);

export const timerPromises = {
  setTimeout: sleep,
  setImmediate: (value?: unknown, options: WaitOptions = {}): Promise<unknown> =>
    wait(timers.setImmediate, value, options),
  async *setInterval(delay?: number, value?: unknown, options: WaitOptions = {}): AsyncGenerator<unknown> {
    const { clock } = runtime().process.world;
    for (let due = clock.now + wholeDelay(delay); ; due += wholeDelay(delay)) {
      yield due > clock.now ? await sleep(due - clock.now, value, options) : value;
    }
  },
};

export function timeoutSignal(delay: number): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
  timers.setTimeout(() => controller.abort(reason), delay).unref();
  return controller.signal;
}
