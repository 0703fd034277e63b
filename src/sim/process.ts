import type { Task } from './clock.ts';
import type { Link } from './link.ts';
import { randomStream } from './random.ts';
import type { Step } from './steps.ts';
import type { EndCause, Place } from './trace.ts';
import type { World } from './world.ts';

const MOMENT = 0.01;

/** One life of an actor. Once it has ended, nothing that it does reaches the world. */
export class Process {
  readonly world: World;
  readonly actor: string;
  readonly life: number;
  readonly random: () => number;
  readonly links = new Set<Link>();
  /** Service calls that have set out and not yet landed, each as the function that loses it. */
  readonly callsInFlight = new Set<() => void>();
  /** Delivered messages that it has not settled. */
  readonly holding = new Set<number>();
  /** The latest message delivered about each subject. */
  readonly subjects = new Map<string, number>();
  /** The service calls that it is waiting for, oldest first. */
  readonly awaited = new Set<{ place: Place | undefined }>();
  /** The line behind the frame or call that it is making, and behind the last frame that the broker refused. */
  place: Place | undefined;
  refusedAt: Place | undefined;
  /** What runs a program's promises and ticks too. A background actor has none. */
  program: { enter(code: () => void): Promise<void> } | undefined;
  readonly #onEnd: (cause: EndCause) => void;
  #ended = false;
  #blockedUntil = 0;

  constructor(world: World, actor: string, life: number, onEnd: (cause: EndCause) => void) {
    this.world = world;
    this.actor = actor;
    this.life = life;
    this.random = randomStream(`${world.seed} ${actor} ${life}`);
    this.#onEnd = onEnd;
    world.recorder.record({ type: 'process-started', actor, life });
    world.lull.note(false);
  }

  get alive(): boolean {
    return !this.#ended && !this.world.recorder.stopped;
  }

  /** Runs a piece of its code, as soon as its thread is free. */
  enter(code: () => void): void | Promise<void> {
    const wait = this.#blockedUntil - this.world.clock.now;
    if (wait <= 0) return this.program ? this.program.enter(code) : code();
    // The work that blocked it goes on first.
    this.after(wait + MOMENT, code);
  }

  /** Takes up its thread for `time` more. Gives how long it will be until the thread is free. */
  block(time: number): number {
    const { now } = this.world.clock;
    this.#blockedUntil = Math.floor(Math.max(this.#blockedUntil, now) + time);
    return this.#blockedUntil - now;
  }

  after(delay: number, code: () => void): Task {
    const task = this.world.clock.after(delay, () => (this.alive ? this.enter(code) : undefined));
    task.owner = this;
    return task;
  }

  /** Does `action` unless a fault strikes first. */
  step(kind: Step['kind'], name: string, messages: number[], action: () => void, idle = false): void {
    if (!this.alive) return;
    const { clock, tripwires, recorder } = this.world;
    const place = kind === 'write' || kind === 'call' ? this.place : undefined;
    const step: Step = {
      actor: this.actor,
      life: this.life,
      kind,
      name,
      messages,
      place,
      idle,
      t: clock.now,
      order: tripwires.steps++,
      faults: tripwires.fired,
      event: recorder.events.length,
      links: this.links.size,
      callsInFlight: this.callsInFlight.size,
    };
    tripwires.before(step);
    if (!this.alive) return;
    action();
    step.callsInFlight = this.callsInFlight.size;
    tripwires.after(step);
  }

  kill(unsentAck?: number[], loseCalls = false): void {
    if (!this.alive) return;
    const place = unsentAck ? this.place : [...this.awaited][0]?.place;
    this.end({ kind: 'killed', ...(unsentAck && { unsentAck }), ...(place && { place }) });
    if (loseCalls) for (const lose of this.callsInFlight) lose();
  }

  end(cause: EndCause): void {
    if (!this.alive) return;
    this.#ended = true;
    const { actor, life } = this;
    this.world.recorder.record({ type: 'process-ended', actor, life, cause, holding: [...this.holding] });
    for (const link of this.links) link.peerLost();
    this.#onEnd(cause);
  }
}
