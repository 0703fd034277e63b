import type { Progress } from '../grading/explorer.ts';
import type { Api, Reply, Request } from './protocol.ts';

/** A started worker, in an iframe or a thread. */
export interface WorkerHandle {
  post(request: Request): void;
  terminate(): void;
}

export type Spawn = (onReply: (reply: Reply) => void) => Promise<WorkerHandle>;

/** The worker went silent, and was ended: a busy loop that the loop hooks cannot see, such as a regular expression. */
export class StuckError extends Error {}

/** A newer call took this one's place. */
export class SupersededError extends Error {}

// Counted in ticks, so that a pause of this thread, as when a laptop sleeps, is not taken for the worker's silence.
const TICK = 100;
const SILENT_TICKS = 15;

interface Call {
  receive(reply: Reply): void;
  abandon(error: Error): void;
}

/** Calls a worker's methods, one at a time, under a watchdog. The worker starts when first needed. */
export class Sandbox<Methods extends Api> {
  readonly #spawn: Spawn;
  #worker: Promise<WorkerHandle> | undefined;
  #call: Call | undefined;

  constructor(spawn: Spawn) {
    this.#spawn = spawn;
  }

  call<Name extends keyof Methods & string>(
    method: Name,
    args: Parameters<Methods[Name]>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Awaited<ReturnType<Methods[Name]>>> {
    this.cancel();
    return new Promise((resolve, reject) => {
      let watchdog: ReturnType<typeof setInterval> | undefined;
      let silence = 0;
      const settle = (finish: () => void): void => {
        clearInterval(watchdog);
        this.#call = undefined;
        finish();
      };
      const send = (): unknown =>
        this.#start().then(
          (worker) => this.#call === call && worker.post({ method, args }),
          (error) => this.#call === call && this.close(error),
        );
      const call: Call = {
        abandon: (error) => settle(() => reject(error)),
        receive: (reply) => {
          if (reply.type === 'result') {
            settle(() => resolve(reply.value as never));
            return reply.spoilt ? this.close() : undefined;
          }
          if (reply.type === 'error') return this.close(new Error(reply.text));
          silence = 0;
          if (reply.type === 'lacks') {
            clearInterval(watchdog);
            watchdog = undefined;
            this.#end();
            return void send();
          }
          watchdog ??= setInterval(() => ++silence === SILENT_TICKS && this.close(new StuckError()), TICK);
          if (reply.progress) onProgress?.(reply.progress);
        },
      };
      this.#call = call;
      send();
    });
  }

  /** Starts the worker ahead of need. If that fails, the next call tries again. */
  start(): void {
    const worker = this.#start();
    worker.catch(() => this.#worker === worker && !this.#call && this.close());
  }

  /** Gives up the call under way, if there is one. */
  cancel(): void {
    if (this.#call) this.close();
  }

  /** Ends the worker. The next call starts a new one. */
  close(reason: Error = new SupersededError()): void {
    this.#end();
    this.#call?.abandon(reason);
  }

  #end(): void {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#worker = undefined;
  }

  #start(): Promise<WorkerHandle> {
    if (this.#worker) return this.#worker;
    const worker = this.#spawn((reply) => this.#worker === worker && this.#call?.receive(reply));
    this.#worker = worker;
    return worker;
  }
}
