import { clip } from '../limits.ts';
import type { Process } from '../process.ts';
import { randomStream } from '../random.ts';
import type { Recorder } from '../recorder.ts';
import type { ServiceEffect, SimEvent } from '../trace.ts';
import { Pool } from './pool.ts';

export interface Reply {
  /** What the trace says that the service did. */
  effect?: ServiceEffect;
  result?: unknown;
  /** Rejects the call with this message. */
  error?: string;
  /** Marks a poll that found nothing to do, and changed nothing. */
  idle?: boolean;
}

/** Arguments come from learners' code, through JSON, so an operation takes anything. */
export type Operation = (...args: unknown[]) => Reply;

export interface ServiceContext {
  /** Milliseconds since the run began. */
  now(): number;
  random(): number;
  /** The actor whose call is being served. */
  caller(): string;
}

export interface ServiceSpec {
  /** From call to answer; the call lands, and has its effect, halfway. `load` counts the calls being served. */
  latency: number | ((load: number, operation: string, args: unknown[]) => number);
  /** It serves this many calls at once, and the rest wait their turn. */
  capacity?: number;
  /** Names the row or shard that a call locks. Each then has the whole `capacity`, and a `load` of its own. */
  lockOf?(operation: string, args: unknown[]): string;
  /** Leaves the calls of a process that has ended out of `load`, as a database does once their connections close. */
  forgetsTheDead?: boolean;
  /** Operations that are really a library's, and compute on the caller's own thread: it does nothing else meanwhile. */
  blocking?: readonly string[];
  /** The kind of effect that the stage counts. */
  counts?: string;
  /** Lets the learner make it slow or failing from the stage. */
  breakable?: boolean;
  /** Part of the lab's instruments and not of its story: it is not drawn, takes no time, and is no step. */
  hidden?: boolean;
  /** Makes the operations, over fresh state, for one run. */
  start(context: ServiceContext): Record<string, Operation>;
}

/** A slow service takes ten times as long. A failing one rejects, and a hanging one never answers: neither has any effect. */
export type ServiceMode = 'normal' | 'slow' | 'failing' | 'hanging';

const SLOWDOWN = 10;

/** What a service needs around it, and of a process that calls it. A downloaded project gives both in real time. */
export interface ServiceWorld {
  readonly seed: number;
  readonly clock: { readonly now: number; after(delay: number, run: () => void | Promise<void>): unknown };
  readonly recorder: Pick<Recorder, 'depart'> & {
    record(event: Extract<SimEvent, { type: 'served' | 'service-changed' }>): void;
  };
  readonly lull: { note(idlePoll: boolean): void };
}

export type Caller = Pick<Process, 'actor' | 'alive' | 'subjects' | 'callsInFlight' | 'step' | 'enter'> &
  Partial<Pick<Process, 'block'>>;

interface Call {
  process: Caller;
  operation: string;
  args: unknown[];
  messages: number[];
  answer(reply: Reply): void;
}

/** Something outside the broker that programs call. It outlives them, and the trace lists all that it does. */
export class Service {
  readonly operations: Record<string, Operation>;
  readonly #world: ServiceWorld;
  readonly #name: string;
  readonly #spec: ServiceSpec;
  readonly #pools = new Map<string, Pool>();
  #mode: { is: ServiceMode } = { is: 'normal' };
  #caller = '';

  constructor(world: ServiceWorld, name: string, spec: ServiceSpec) {
    this.#world = world;
    this.#name = name;
    this.#spec = spec;
    const random = randomStream(`${world.seed} service ${name}`);
    this.operations = spec.start({ now: () => world.clock.now, random, caller: () => this.#caller });
  }

  setMode(is: ServiceMode, lasting?: number): void {
    const mode = { is };
    this.#mode = mode;
    this.#world.recorder.record({ type: 'service-changed', service: this.#name, mode: is });
    if (lasting !== undefined)
      this.#world.clock.after(lasting, () => void (this.#mode === mode && this.setMode('normal')));
  }

  blocks(operation: string): boolean {
    return this.#spec.blocking?.includes(operation) ?? false;
  }

  call(process: Caller, operation: string, given: unknown[], answer: Call['answer']): void {
    // The arguments cross a network, so the service sees a copy and runs none of the caller's code.
    const request = JSON.stringify(given);
    const call: Call = { process, operation, args: JSON.parse(request), messages: concerned(process, request), answer };
    if (!this.#spec.hidden) process.step('call', `${this.#name}.${operation}`, call.messages, () => this.#send(call));
    else if (process.alive) answer(this.#perform(call));
  }

  #send(call: Call): void {
    const { clock, recorder } = this.#world;
    const { process, operation, messages } = call;
    const since = clock.now;
    const mode = this.#mode.is;
    const end = recorder.depart({
      actor: process.actor,
      cargo: { kind: 'call', service: this.#name, operation },
      messages,
    });
    let lost = false;
    const lose = (): void => {
      lost = true;
      end('lost');
    };
    process.callsInFlight.add(lose);

    const pool = this.#poolOf(call);
    pool.admit(process, () => {
      const { latency, forgetsTheDead } = this.#spec;
      const load = forgetsTheDead ? pool.loadOfTheLiving : pool.load;
      const usual = typeof latency === 'number' ? latency : latency(load, operation, call.args);
      const time = usual * (mode === 'slow' ? SLOWDOWN : 1);
      const half = ((this.blocks(operation) && process.block?.(time)) || time) / 2;
      clock.after(half, () => {
        process.callsInFlight.delete(lose);
        if (!lost) end('arrived');
        if (lost || mode === 'hanging') pool.release(process);
        else
          this.#reply(
            call,
            mode === 'failing' ? { error: `${this.#name} is unavailable` } : this.#perform(call),
            half,
            since,
          );
      });
    });
  }

  #perform({ process: { actor }, operation, args, messages: [message] }: Call): Reply {
    this.#caller = actor;
    const reply = (this.operations[operation] as Operation)(...args);
    if (reply.effect) {
      const effect = { ...reply.effect };
      for (const key of Object.keys(effect)) if (typeof effect[key] === 'string') effect[key] = clip(effect[key]);
      this.#world.recorder.record({ type: 'served', actor, service: this.#name, effect, ...(message && { message }) });
    }
    return reply;
  }

  #reply(call: Call, reply: Reply, delay: number, since: number): void {
    const { process, operation, messages, answer } = call;
    const { clock, recorder, lull } = this.#world;
    const { error, idle = false } = reply;
    const cargo = {
      kind: 'answer',
      service: this.#name,
      operation,
      since,
      ...(error && { error: clip(error) }),
    } as const;
    const end = recorder.depart({ actor: process.actor, cargo, messages });
    // The answer crosses the network too.
    const copy: Reply = JSON.parse(JSON.stringify({ result: reply.result, error }));
    lull.note(idle);
    clock.after(delay, () => {
      this.#poolOf(call).release(process);
      end(process.alive ? 'arrived' : 'lost');
      process.step('return', `${this.#name}.${operation}`, messages, () => {}, idle);
      return process.alive ? process.enter(() => answer(copy)) : undefined;
    });
  }

  #poolOf({ operation, args }: Call): Pool {
    const lock = this.#spec.lockOf?.(operation, args) ?? '';
    const pool = this.#pools.get(lock) ?? new Pool(this.#spec.capacity);
    this.#pools.set(lock, pool);
    return pool;
  }
}

/** The message in this process's hands whose subject or id the call names. The longest name wins: `A-12` over `A-1`. */
function concerned(process: Caller, request: string): number[] {
  let best = '';
  for (const name of process.subjects.keys()) if (name.length > best.length && request.includes(name)) best = name;
  const message = process.subjects.get(best);
  return message ? [message] : [];
}
