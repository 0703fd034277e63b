import type { NodeRef } from '../sim/effects/node.ts';
import type { Effect, Intervention } from '../sim/intervention.ts';
import type { ServiceMode } from '../sim/services/service.ts';
import type { Run } from '../sim/simulation.ts';
import { isAck, type Step } from '../sim/steps.ts';

/** Something that goes wrong, to be tried at each step of `actor`. */
export interface Fault {
  actor: string;
  effect: Effect;
}

export const killed = (actor: string): Fault => ({ actor, effect: { type: 'kill', actor } });

/** Its connections are cut, and it lives on. */
export const disconnected = (actor: string, { silent = false } = {}): Fault => ({
  actor,
  effect: { type: 'cut', actor, silent },
});

export const brokerRestarted = (actor: string, { crash = false } = {}): Fault => ({
  actor,
  effect: { type: 'restart-broker', crash },
});

/** As by `kill -9`. It is started again after `lasting`. */
export const nodeKilled = (actor: string, node: NodeRef, lasting: number): Fault => ({
  actor,
  effect: { type: 'stop-node', node, crash: true, lasting },
});

/** Tried from each call that `actor` makes to the service. */
export const serviceBroken = (actor: string, service: string, mode: ServiceMode, lasting: number): Fault => ({
  actor,
  effect: { type: 'set-service', service, mode, lasting },
});

/** One fault at one moment of one run. */
export interface FaultPoint {
  fault: Fault;
  step: Step;
  when: 'before' | 'after';
  /** What to give a run to see it. */
  intervention: Intervention;
}

/** Every moment of a run at which one of the faults could strike, once `struck` faults already have. */
export function faultPoints(faults: readonly Fault[], run: Run, struck: number): FaultPoint[] {
  return faults.flatMap((fault) => {
    const { actor, effect } = fault;
    const steps = run.stepsOf(actor);
    // A poller keeps stepping until the deadline, with nothing in its hands.
    const lastWork = steps.findLastIndex(
      ({ kind, messages, idle }) => messages.length > 0 || (kind === 'return' && !idle),
    );
    return steps.slice(0, lastWork + 1).flatMap((step, nth) => {
      if (step.faults < struck) return [];
      return momentsOf(effect, step).flatMap((when) =>
        variantsOf(effect, step).map((variant): FaultPoint => {
          const trigger = { actor, on: 'step', step: nth, when } as const;
          return { fault, step, when, intervention: { at: 0, effect: variant, trigger } };
        }),
      );
    });
  });
}

function momentsOf(effect: Effect, step: Step): FaultPoint['when'][] {
  switch (effect.type) {
    case 'set-service':
      return step.kind === 'call' && step.name.startsWith(`${effect.service}.`) ? ['before'] : [];
    case 'kill':
      return isAck(step) ? ['before', 'after'] : ['after'];
    default:
      // The process lives on, so it matters whether a delivery or a confirm got through.
      return step.kind === 'receive' && step.messages.length > 0 ? ['before', 'after'] : ['after'];
  }
}

/** A call on its way at a kill is tried both ways: landed, and lost. */
const variantsOf = (effect: Effect, step: Step): Effect[] =>
  effect.type === 'kill' && step.callsInFlight > 0 ? [effect, { ...effect, loseCalls: true }] : [effect];
