// All that a lab.ts may import. docs/writing-lessons.md explains it.
export { boundedCalls, doneBy, inOrder, nothingLost, nothingTwice } from '../grading/effect-invariants.ts';
export { brokerRestarted, disconnected, killed, nodeKilled, serviceBroken } from '../grading/faults.ts';
export { answered, happens, opened, passesCheck, shown } from '../grading/goals.ts';
export { chargedOnce, drained, invariant, routedBy } from '../grading/invariants.ts';
export type { Outcome } from '../grading/outcome.ts';
export {
  averaged,
  callTime,
  depth,
  metered,
  rate,
  type Sample,
  type Series,
  timeToAck,
  total,
} from '../grading/series.ts';
export { supportOf } from '../ops/machine/erlang-matrix.ts';
export { bootsIn, changesTo } from '../ops/machine/history.ts';
export type { Effect, Intervention } from '../sim/intervention.ts';
export type { ActorSpec, BindingSpec, Outgoing, Scenario } from '../sim/scenario.ts';
export { bank } from '../sim/services/bank.ts';
export { endpoint, meter } from '../sim/services/endpoint.ts';
export type { ServiceSpec } from '../sim/services/service.ts';
export { store } from '../sim/services/store.ts';
export type { TraceEvent } from '../sim/trace.ts';
export { defineLab, remarks } from './lab.ts';
export {
  confirmsIn,
  failedWith,
  onBlankDatabase,
  orderBehindTheWaiting,
  serviceStarts,
  shopServer,
} from './shop-server.ts';
