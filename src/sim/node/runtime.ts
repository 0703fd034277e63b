import { EventEmitter } from 'events';
import { LIMITS, type Limit } from '../limits.ts';
import type { Process } from '../process.ts';
import type { ProgramSpec, Programs } from '../scenario.ts';
import type { Place } from '../trace.ts';
import type { Amqplib } from './client-library.ts';
import { describeError, placeIn, RealError } from './errors.ts';

/** What the runtime needs from the real thread under it. */
export interface Thread {
  /** Resolves once every microtask has run and each unhandled rejection has been reported. */
  drain(): Promise<void>;
  /** Is told of each promise that a program awaits, and of each turn of its loops. */
  watch<Value>(value?: Value): Value;
  amqplib(): Amqplib;
  /** Real milliseconds. */
  now(): number;
  /** Takes away, and returns, the globals that were not there when the thread was sealed. */
  takeNewGlobals(): PropertyDescriptorMap | undefined;
}

/** Unwinds the code of a process that has ended. */
const HALT = new Error('the process has ended');
/** Deep enough to reach from inside amqplib and its streams to the learner's line. */
const STACK_DEPTH = 30;
/** The real clock is read once in this many turns of a loop. */
const TURNS_PER_LOOK = 256;
/** setImmediate does not move time, so an endless chain of them is a busy loop too. */
const IMMEDIATES_PER_INSTANT = 10_000;

let current: Runtime | undefined;

/** The program whose code is running, if any. The thread's globals answer for it. */
export const running = (): Runtime | undefined => current;

export function runtime(): Runtime {
  if (!current) throw new Error('No process is running.');
  return current;
}

/** Gives one process the event loop of a Node program: ticks, promises, uncaught errors, and an exit when idle. */
export class Runtime {
  readonly process: Process;
  readonly spec: ProgramSpec;
  readonly files: Programs;
  readonly startedAt: number;
  /** The program's `process` object, as far as it is an emitter. */
  readonly events = Object.assign(new EventEmitter(), { exitCode: undefined as number | undefined });
  /** Timers, sockets and calls that keep the program from exiting. */
  readonly handles = new Set<object>();
  /** The last thing that a `throw` statement threw, since only an Error knows its own line. */
  thrown: { value: unknown; place: Place } | undefined;
  /** Set while the module's top-level await is pending. */
  starting = true;
  readonly #thread: Thread;
  readonly #owned = new Map<unknown, unknown>();
  #ticks: (() => void)[] = [];
  #globals: PropertyDescriptorMap | undefined;
  #enteredAt = 0;
  #turns = 0;
  #immediates = { at: 0, count: 0 };

  constructor(process: Process, spec: ProgramSpec, files: Programs, thread: Thread) {
    this.process = process;
    this.spec = spec;
    this.files = files;
    process.program = this;
    this.startedAt = process.world.clock.now;
    this.#thread = thread;
  }

  nextTick(callback: () => void): void {
    this.#ticks.push(callback);
  }

  /** Runs a callback as Node's event loop would: a throw is an uncaught exception. */
  attempt(callback: () => void): void {
    if (!this.process.alive) return;
    try {
      callback();
    } catch (error) {
      this.fail('uncaughtException', error);
    }
  }

  fail(event: 'uncaughtException' | 'unhandledRejection', error: unknown): void {
    if (!this.process.alive) return;
    const handled = [event, 'uncaughtException'].find((name) => this.events.listenerCount(name) > 0);
    try {
      if (!handled) throw error;
      this.events.emit(handled, error);
    } catch (fatal) {
      const place = this.#blame(fatal);
      this.process.end({ kind: 'crashed', error: describeError(fatal), ...(place && { place }) });
    }
  }

  exit(code: number): never {
    this.#finish(code);
    throw HALT;
  }

  /** Called on each turn of each loop in the learner's file. */
  turn(file: string, line: number): void {
    if (!this.process.alive) throw HALT;
    this.#thread.watch();
    if (++this.#turns % TURNS_PER_LOOK === 0 && this.#overdue()) this.exceed('busy', { file, line });
  }

  /** The learner's line that is running, if one is. A large run cannot afford to look. */
  here(): Place | undefined {
    const { findsLines, recorder } = this.process.world;
    return findsLines && !recorder.large ? placeIn(new Error(), this.files) : undefined;
  }

  /** This process's own copy of something that `create` makes. */
  own<Value>(create: (program: Runtime) => Value): Value {
    const known = this.#owned.get(create) as Value | undefined;
    if (known) return known;
    const made = create(this);
    this.#owned.set(create, made);
    return made;
  }

  spend(limit: 'lines' | 'bytes', amount: number): void {
    const { spent, recorder } = this.process.world;
    spent[limit] += amount;
    if (spent[limit] > recorder.limits[limit]) this.exceed(limit);
  }

  hold(handle: object): void {
    this.handles.add(handle);
    if (this.handles.size > this.process.world.recorder.limits.waiting) this.exceed('waiting');
  }

  countImmediate(): void {
    const { now } = this.process.world.clock;
    if (this.#immediates.at !== now) this.#immediates = { at: now, count: 0 };
    if (++this.#immediates.count > IMMEDIATES_PER_INSTANT) this.exceed('busy');
  }

  exceed(limit: Limit, place: Place | undefined = placeIn(new Error(), this.files)): never {
    if (this.process.alive) this.process.world.recorder.stop(limit, place);
    throw HALT;
  }

  #blame(error: unknown): Place | undefined {
    const own = placeIn(error, this.files);
    if (own) return own;
    if (this.thrown && Object.is(this.thrown.value, error)) return this.thrown.place;
    // A refusal comes back from the broker with a reply code, long after the call that earned it has returned.
    return error instanceof Error && 'code' in error && typeof error.code === 'number'
      ? this.process.refusedAt
      : undefined;
  }

  #overdue(): boolean {
    return this.#thread.now() - this.#enteredAt > LIMITS.busy;
  }

  async enter(code: () => void): Promise<void> {
    current = this;
    RealError.stackTraceLimit = this.process.world.findsLines ? STACK_DEPTH : 0;
    this.#enteredAt = this.#thread.now();
    // A process has globals of its own, and they die with it.
    if (this.#globals) Object.defineProperties(globalThis, this.#globals);
    this.attempt(code);
    do {
      this.#runTicks();
      await this.#thread.drain();
    } while (this.#ticks.length > 0 && this.process.alive);
    // 13 is Node's code for a top-level await that can never finish.
    if (this.handles.size === 0) this.#finish(this.events.exitCode ?? (this.starting ? 13 : 0));
    this.#globals = this.#thread.takeNewGlobals();
    current = undefined;
  }

  #runTicks(): void {
    while (this.#ticks.length > 0 && this.process.alive) {
      if (this.#overdue()) this.process.world.recorder.stop('busy');
      const ticks = this.#ticks;
      this.#ticks = [];
      for (const tick of ticks) this.attempt(tick);
    }
  }

  #finish(code: number): void {
    const listeners = this.events.listeners('exit');
    this.events.removeAllListeners('exit');
    for (const listener of listeners) this.attempt(() => listener(code));
    this.process.end({ kind: 'exited', code });
  }
}
