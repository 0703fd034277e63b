import type { Trigger } from './intervention.ts';
import type { Place } from './trace.ts';

/** One moment at which a process touches the world, and so can be made to fail. */
export interface Step {
  actor: string;
  life: number;
  kind: 'write' | 'receive' | 'call' | 'return';
  /** The AMQP method, or the service and its operation. */
  name: string;
  messages: number[];
  t: number;
  /** How many steps came before it, of all actors. */
  order: number;
  /** The line that wrote or called. */
  place: Place | undefined;
  /** The answer to a poll that found nothing. */
  idle: boolean;
  /** How many tripwires had fired before it. */
  faults: number;
  /** How many events the trace had. */
  event: number;
  /** How many connections the process has. */
  links: number;
  /** How many of its service calls have set out and not yet landed. */
  callsInFlight: number;
}

export const isAck = (step: Step): boolean => step.kind === 'write' && step.name === 'basic.ack';

/** A large run goes on counting steps beyond this many, and lists no more. */
const LISTED_STEPS = 50_000;

interface Tripwire {
  trigger: Trigger;
  fire(step: Step, when: 'before' | 'after'): void;
}

/** Lists each actor's steps, and fires the interventions that wait for one. */
export class Tripwires {
  readonly #steps = new Map<string, { listed: Step[]; count: number }>();
  #armed: Tripwire[] = [];
  fired = 0;
  steps = 0;

  arm(trigger: Trigger, fire: Tripwire['fire']): void {
    this.#armed.push({ trigger, fire });
  }

  stepsOf(actor: string): Step[] {
    return this.#steps.get(actor)?.listed ?? [];
  }

  before(step: Step): void {
    const steps = this.#steps.get(step.actor);
    if (!steps) this.#steps.set(step.actor, { listed: [step], count: 1 });
    else if (++steps.count <= LISTED_STEPS) steps.listed.push(step);
    this.#pass(step, 'before');
  }

  after(step: Step): void {
    this.#pass(step, 'after');
  }

  #pass(step: Step, when: 'before' | 'after'): void {
    if (this.#armed.length === 0) return;
    const nth = (this.#steps.get(step.actor)?.count ?? 0) - 1;
    const tripped = this.#armed.find(({ trigger }) => {
      if (trigger.actor !== step.actor) return false;
      return trigger.on === 'ack' ? when === 'before' && isAck(step) : trigger.when === when && trigger.step === nth;
    });
    if (!tripped) return;
    this.#armed = this.#armed.filter((wire) => wire !== tripped);
    this.fired++;
    tripped.fire(step, when);
  }
}
