import { UnknownMetric } from '../ops/promql/selectors.ts';
import { RuleError } from '../ops/promql/series.ts';
import { FILE_LENGTH } from '../sandbox/protocol.ts';
import type { Operation } from '../sim/effects/drill.ts';
import { MONITORING, RULES_FILE } from './drill.ts';
import { MOST_REPLICAS, type Refusal } from './protocol.ts';
import type { System } from './system.ts';

/** Why an operation cannot be carried out, if it cannot. */
export function objectionTo(operation: Operation, system: System): Refusal | undefined {
  const { setting, releases, queues } = system;
  if (operation.type === 'move-messages') {
    const { from, to, count = 1 } = operation;
    const name = [from, to].find((queue) => !queues.includes(queue));
    if (name !== undefined) return { kind: 'unknown', name };
    if (from === to) return { kind: 'same-queue' };
    return Number.isInteger(count) && count > 0 ? undefined : { kind: 'bad-count' };
  }
  if (operation.type === 'scale' || operation.type === 'restart') {
    if (!Object.hasOwn(setting.fleet, operation.service)) return { kind: 'unknown', name: operation.service };
    const replicas = operation.type === 'scale' ? operation.replicas : 0;
    const possible = Number.isInteger(replicas) && replicas >= 0 && replicas <= MOST_REPLICAS;
    return possible ? undefined : { kind: 'replicas', most: MOST_REPLICAS };
  }
  const plan = releases.plan(operation);
  if ('kind' in plan) return plan;
  if (plan.service === MONITORING) return faultIn(plan.build.files[RULES_FILE] as string, system);
  const compiled = system.reader.programs(plan.build.files);
  return 'problem' in compiled ? compiled.problem : undefined;
}

function faultIn(rules: string, system: System): Refusal | undefined {
  if (rules.length > FILE_LENGTH) return { kind: 'too-long', file: RULES_FILE };
  try {
    system.monitor.evaluations(rules);
    return undefined;
  } catch (error) {
    if (error instanceof UnknownMetric) return { kind: 'unknown', name: error.message };
    if (error instanceof RuleError) return { kind: 'rules', text: error.message };
    throw error;
  }
}
