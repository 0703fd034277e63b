import { Backlog } from './backlog.ts';
import { Cluster } from './cluster/cluster.ts';
import type { BrokerConfig } from './config.ts';
import { Deque } from './deque.ts';
import type { BrokerEvent } from './events.ts';
import { Timer, Timers } from './timers.ts';

const NAME_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** All that the broker knows of the world. */
export interface BrokerHost {
  /** Epoch milliseconds, possibly fractional. */
  now(): number;
  random(): number;
  /** Asks for one call of `broker.tick()` at or after `time`, in place of any earlier request. */
  wakeAt(time: number): void;
  observe?(event: BrokerEvent): void;
}

/** What every part of one broker shares: its host, its nodes, its numbering, and one line of work. */
export class Runtime {
  readonly host: BrokerHost;
  readonly config: BrokerConfig;
  /** Call it as `observe?.(…)`, so that no event is built when nobody listens. */
  observe: ((event: BrokerEvent) => void) | undefined;
  readonly backlog: Backlog;
  readonly cluster: Cluster;
  readonly last = { connection: 0, consumer: 0, message: 0, entry: 0, route: 0, name: 0 };
  readonly #timers: Timers;
  readonly #tasks = new Deque<() => void>();
  readonly #inputs = new Deque<() => void>();
  #busy = false;

  constructor(host: BrokerHost, config: BrokerConfig) {
    this.host = host;
    this.config = config;
    this.observe = host.observe?.bind(host);
    this.#timers = new Timers((time) => host.wakeAt(time));
    this.backlog = new Backlog(this);
    this.cluster = new Cluster(this);
  }

  get awaitsTimer(): boolean {
    return this.#timers.anyAwaited;
  }

  timer(action: () => void, kind?: 'awaited'): Timer {
    return new Timer(this.#timers, action, kind === 'awaited');
  }

  tick(): void {
    this.#timers.fire(this.host.now(), (action) => this.accept(action));
  }

  /**
   * Takes an input from outside: now, or in its turn if the broker is at work. So a peer that answers from inside
   * `send` never meets a half-updated queue.
   */
  accept(input: () => void): void {
    if (this.#busy) this.#inputs.push(input);
    else this.run(input);
  }

  /** For what RabbitMQ does by sending itself a message: it follows the work in hand, ahead of any further input. */
  later(task: () => void): void {
    if (this.#busy) this.#tasks.push(task);
    else this.run(task);
  }

  /** Runs `action` now, and then whatever it put off. */
  run<T>(action: () => T): T {
    if (this.#busy) return action();
    this.#busy = true;
    try {
      return action();
    } finally {
      this.#finishTasks();
    }
  }

  /** The counter keeps names apart even if the host's randomness is poor. */
  generateName(prefix: string): string {
    let name = prefix;
    let serial = this.last.name++;
    for (let i = 0; i < 22; i++, serial >>= 6) name += NAME_ALPHABET[(this.host.random() * 64 + serial) & 63];
    return name;
  }

  #finishTasks(): void {
    try {
      while (this.#tasks.length + this.#inputs.length > 0) (this.#tasks.shift() ?? this.#inputs.shift())?.();
    } finally {
      this.#busy = false;
    }
  }
}
