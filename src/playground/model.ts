// A topology declared on a broker of its own, which the review, the map and the exports all ask.
import { AmqpError, type Broker, type BrokerEvent } from '../../broker/index.ts';
import { idleBroker } from '../ops/idle-broker.ts';
import { type AdminEffect, applyAdminEffect } from '../sim/effects/admin.ts';
import { declarationsOf } from './declarations.ts';
import type { Topology } from './sketch.ts';

export interface Model {
  broker: Broker;
  refused: { effect: AdminEffect; reason: string }[];
}

export function declared(topology: Topology, observe?: (event: BrokerEvent) => void): Model {
  const model: Model = { broker: idleBroker(observe), refused: [] };
  for (const effect of declarationsOf({ ...topology, queues: topology.queues.map(({ node: _, ...queue }) => queue) })) {
    try {
      applyAdminEffect(effect, model.broker);
    } catch (error) {
      if (!(error instanceof AmqpError)) throw error;
      model.refused.push({ effect, reason: error.explanation });
    }
  }
  return model;
}

const SECTIONS = ['vhosts', 'exchanges', 'queues', 'bindings', 'policies'] as const;

/** Remembers its last result, which an edit to an actor or to code leaves as it is. */
export function perTopology<Result, Given extends Topology = Topology>(
  compute: (topology: Given) => Result,
): (topology: Given) => Result {
  let last: { topology: Topology; result: Result } | undefined;
  return (topology) => {
    if (!last || SECTIONS.some((section) => last?.topology[section] !== topology[section]))
      last = { topology, result: compute(topology) };
    return last.result;
  };
}

export const modelOf = perTopology(declared);
