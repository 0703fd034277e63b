import { AmqpError } from '../../broker/index.ts';
import { Cast } from './cast.ts';
import { applyEffect } from './effects/apply.ts';
import type { Effect, Intervention } from './intervention.ts';
import type { Process } from './process.ts';
import type { ProgramSpec, Programs, RunInput, Scenario } from './scenario.ts';
import { isProgram } from './scenario.ts';
import { isAck, type Step } from './steps.ts';
import type { EventOf, Trace } from './trace.ts';
import { World } from './world.ts';

/** What a run needs from the thread that it is on. */
export interface SimHost {
  startProgram(process: Process, spec: ProgramSpec, programs: Programs): void;
  /** Called between steps, to show that the run is not stuck. */
  pulse(): void;
}

/** Lets a run end before its deadline: when only heartbeats are left, or when only polling is and all is well. */
export interface EarlyEnd {
  /** How many polls in a row must find nothing. */
  polls: number;
  allIsWell(trace: Trace): boolean;
}

export interface Run {
  trace: Trace;
  latency: number;
  stepsOf(actor: string): Step[];
}

/** One run of a scenario. The same arguments always give the same run, wherever it is paused on the way. */
export class Simulation {
  readonly world: World;
  readonly #scenario: Scenario;
  readonly #host: SimHost;
  readonly #cast: Cast;
  readonly #setup: number;
  readonly #documents: [file: string, text: string][];
  /** `nth` is absent for the lab's own schedule. */
  readonly #agenda: { intervention: Intervention; nth?: number }[];
  #interventions: number;
  #deadline: number;
  #steps = 0;

  constructor(scenario: Scenario, input: RunInput, host: SimHost) {
    this.#scenario = scenario;
    this.#host = host;
    this.world = new World(scenario, input, host.pulse);
    this.#cast = new Cast(this.world, scenario, (process, spec) => host.startProgram(process, spec, input.programs));
    this.#setup = this.world.recorder.events.length;
    this.#documents = Object.entries(input.programs).filter(([file]) => !isProgram(file));
    this.#deadline = scenario.duration;
    this.#interventions = input.interventions.length;
    this.#agenda = [
      ...(scenario.schedule ?? []).map((intervention) => ({ intervention })),
      ...input.interventions.map((intervention, nth) => ({ intervention, nth })),
    ].sort((a, b) => a.intervention.at - b.intervention.at);
  }

  /** When the run will end, unless a fault lengthens it. */
  get deadline(): number {
    return this.#deadline;
  }

  /** Runs all that is due by `time`, and pauses there. */
  async advanceTo(time: number): Promise<void> {
    await this.#followAgenda(time);
    await this.#runUntil(() => time);
    this.world.clock.now = Math.max(this.world.clock.now, time);
  }

  /** Acts on a paused run, just as an intervention at this time would. Gives the broker's answer, or throws its refusal. */
  act(effect: Effect): unknown {
    const outcome = this.#intervene({ at: this.world.clock.now, effect }, this.#interventions++);
    if (outcome instanceof AmqpError) throw outcome;
    return outcome;
  }

  async finish(earlyEnd?: EarlyEnd): Promise<Run> {
    await this.#followAgenda(Number.POSITIVE_INFINITY);
    await this.#runUntil(() => this.#deadline, earlyEnd);
    const { latency, tripwires } = this.world;
    return { trace: this.trace(), latency, stepsOf: (actor) => tripwires.stepsOf(actor) };
  }

  async #followAgenda(until: number): Promise<void> {
    const { clock, recorder } = this.world;
    for (let next = this.#agenda[0]; next && next.intervention.at <= until; next = this.#agenda[0]) {
      const { intervention, nth } = next;
      await this.#runUntil(() => intervention.at);
      if (recorder.stopped) return;
      this.#agenda.shift();
      clock.now = Math.max(clock.now, intervention.at);
      this.#intervene(intervention, nth);
    }
  }

  trace(): Trace {
    const drawn = Object.entries(this.#scenario.services ?? {}).filter(([, { hidden }]) => !hidden);
    const services = Object.fromEntries(
      drawn.map(([name, { counts = '', breakable = false }]) => [name, { counts, breakable }]),
    );
    const deadLetterExchanges = Object.fromEntries(
      Object.entries(this.#scenario.queues ?? {}).flatMap(([name, queue]) => {
        const exchange = queue.arguments?.['x-dead-letter-exchange'];
        return typeof exchange === 'string' ? [[name, exchange]] : [];
      }),
    );
    const scene = {
      nodes: this.world.network.nodes,
      actors: this.#cast.members,
      services,
      deadLetterExchanges,
      setup: this.#setup,
      ...(this.#documents.length > 0 && { documents: Object.fromEntries(this.#documents) }),
      ...(this.#scenario.statistics && { statistics: this.world.statistics.snapshots }),
    };
    return { ...scene, ...this.world.recorder.written };
  }

  async #runUntil(limit: () => number, earlyEnd?: EarlyEnd): Promise<void> {
    const { clock, recorder, lull } = this.world;
    let patience = earlyEnd?.polls ?? Number.POSITIVE_INFINITY;
    while (!recorder.stopped) {
      if (earlyEnd && lull.over) return;
      if (earlyEnd && lull.polls >= patience) {
        if (lull.onlyPolling && earlyEnd.allIsWell(this.trace())) return;
        patience *= 2;
      }
      const task = clock.advance(limit());
      if (!task) return;
      const pending = task.run();
      if (pending) await pending;
      if (++this.#steps === recorder.limits.steps) recorder.stop('steps');
      this.#host.pulse();
    }
  }

  /** `nth` is absent for the lab's own schedule, which is part of the run's duration and does not lengthen it. */
  #intervene(intervention: Intervention, nth: number | undefined): unknown {
    const { recorder, tripwires, clock } = this.world;
    const { effect, trigger } = intervention;
    const lengthen = (): void => {
      if (nth !== undefined) this.#deadline = clock.now + this.#scenario.duration;
    };
    lengthen();
    recorder.record({ type: 'intervened', intervention, ...(nth !== undefined && { nth }) });
    if (!trigger) return this.#strike(effect);
    return tripwires.arm(trigger, (step, when) => {
      lengthen();
      this.#strike(effect, when === 'before' && isAck(step) ? step.messages : undefined, step);
    });
  }

  #strike(effect: Effect, unsentAck?: number[], step?: Step): unknown {
    const { recorder, lull } = this.world;
    recorder.record({
      type: 'struck',
      effect,
      triggered: step !== undefined,
      ...(step?.place && { place: step.place }),
    });
    const event = recorder.events.at(-1) as EventOf<'struck'>;
    this.#cast.forgive();
    try {
      return applyEffect(effect, this.world, this.#cast, unsentAck);
    } catch (error) {
      if (!(error instanceof AmqpError)) throw error;
      event.problem = error.message;
      return error;
    } finally {
      lull.note(false);
    }
  }
}
