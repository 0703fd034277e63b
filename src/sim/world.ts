import { AmqpError, Broker } from '../../broker/index.ts';
import type { Attendant } from './attendant.ts';
import { Clock, EPOCH, type Task } from './clock.ts';
import { applyBrokerEffect } from './effects/apply.ts';
import { Lull } from './lull.ts';
import { Network } from './network.ts';
import { randomStream } from './random.ts';
import { Recorder } from './recorder.ts';
import { bindingOf, nodesOf, type RunInput, type Scenario } from './scenario.ts';
import { Service } from './services/service.ts';
import { Statistics } from './statistics.ts';
import { Tripwires } from './steps.ts';

/** What the processes of one run share. */
export class World {
  readonly clock = new Clock();
  readonly recorder: Recorder;
  readonly lull = new Lull(this.clock);
  readonly tripwires = new Tripwires();
  readonly services = new Map<string, Service>();
  /** What the programs have used of their shared limits. */
  readonly spent = { lines: 0, bytes: 0 };
  readonly broker: Broker;
  readonly network: Network;
  readonly statistics: Statistics;
  readonly latency: number;
  readonly seed: number;
  readonly findsLines: boolean;
  readonly frames: Scenario['frames'];
  readonly attendant: Attendant | undefined;
  #wake: Task | undefined;

  /** `pulse` shows that declaring a large topology is not stuck. */
  constructor(scenario: Scenario, input: RunInput, pulse = (): void => {}) {
    const { findsLines = true, follow, attendant } = input;
    const seed = scenario.seed ?? input.seed;
    this.attendant = attendant;
    this.recorder = new Recorder(this.clock, scenario, follow);
    this.findsLines = findsLines;
    this.seed = seed;
    this.frames = scenario.frames;
    this.latency = scenario.latency ?? 1;
    this.broker = new Broker(
      {
        now: () => EPOCH + this.clock.now,
        random: randomStream(`${seed} broker`),
        wakeAt: (time) => {
          if (this.#wake) this.#wake.cancelled = true;
          // Calendar times are too large to hold a microsecond exactly; a whole millisecond is never early.
          this.#wake = this.clock.after(Math.ceil(time - EPOCH) - this.clock.now, () => this.broker.tick());
          this.#wake.routine = true;
        },
        observe: (event) => {
          this.recorder.observe(event);
          // A drill never ends early, and so has no use for the lull.
          (attendant ?? this.lull).observe(event);
        },
      },
      { ...scenario.config, nodes: nodesOf(scenario) },
    );
    this.lull.unsettled.push(() => this.broker.cluster.busy);
    this.network = new Network(this.broker, scenario);
    for (const [name, spec] of Object.entries(scenario.services ?? {})) {
      this.services.set(name, new Service(this, name, spec));
    }
    for (const effect of scenario.setup ?? []) applyBrokerEffect(effect, this);
    this.#declare(scenario, pulse);
    for (const node of scenario.stopped ?? []) applyBrokerEffect({ type: 'stop-node', node }, this);
    this.statistics = new Statistics(this.broker, this.clock);
    if (scenario.statistics) this.statistics.start();
  }

  #declare({ exchanges = {}, queues = {}, bindings = [], declarations = [] }: Scenario, pulse: () => void): void {
    const { admin } = this.broker;
    for (const [name, exchange] of Object.entries(exchanges))
      admin.declareExchange({ name, durable: true, ...exchange });
    for (const [name, queue] of Object.entries(queues)) admin.declareQueue({ name, durable: true, ...queue });
    for (const binding of bindings) admin.bind({ ...bindingOf(binding), vhost: binding.vhost ?? '/' });
    for (const effect of declarations) {
      pulse();
      try {
        applyBrokerEffect(effect, this);
      } catch (error) {
        if (!(error instanceof AmqpError)) throw error;
        this.recorder.record({ type: 'struck', effect, triggered: false, problem: error.explanation });
      }
    }
  }
}
