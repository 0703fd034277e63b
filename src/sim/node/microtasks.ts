// A step ends when the program's promises have all run. The sure way to know is to wait for the thread's next task,
// which in a browser costs more than the step itself. The quick way is to watch the promises, and stay in one task.
import { watchErrorBirths } from './error-births.ts';
import { running } from './runtime.ts';

/** How many turns of the microtask queue can pass inside the engine's own promise plumbing with nothing to see. */
const BLIND_TURNS = 12;

const SETTLED = Promise.resolve();

export class MicrotaskWatch {
  /** Set when a rejection got its first handler so late that Node might already have called it unhandled. */
  doubtful = false;
  readonly #then = Promise.prototype.then;
  /** Rejected promises alone, since to note every one is slow. */
  readonly #handled = new WeakSet<object>();
  readonly #births = new WeakMap<object, number>();
  #turnsLeft = 0;
  #step = 0;
  readonly #stir = (): void => {
    this.#turnsLeft = BLIND_TURNS;
  };

  /** From now on, each `then` is watched. The compiler passes each `await` through `watch`. */
  install(): void {
    watchErrorBirths((error) => this.#births.set(error, this.#step));
    const watch = this;
    const then = this.#then;
    // biome-ignore lint/suspicious/noThenProperty: this is the real `then`, wrapped
    Promise.prototype.then = function (this: Promise<unknown>, onFulfilled, onRejected) {
      return then.call(watch.watch(this), onFulfilled, onRejected) as never;
    };
  }

  /** Notes a promise that is about to be given a handler, or any other sign of life. */
  watch<Value>(value?: Value): Value {
    this.#stir();
    if (!(value instanceof Promise)) return value as Value;
    const step = this.#step;
    this.#then.call(value, this.#stir, (reason) => {
      this.#stir();
      if (this.#handled.has(value)) return;
      this.#handled.add(value);
      // It may have been rejected long before it was given this handler, unless its error is new too.
      if (step === this.#step && running() && this.#births.get(reason) !== step) this.doubtful = true;
    });
    return value;
  }

  async drain(): Promise<void> {
    for (this.#stir(); this.#turnsLeft > 0; this.#turnsLeft--) await SETTLED;
    this.#step++;
  }
}
