import type { QueueKind } from '../events.ts';
import { stricter } from '../queues/settings.ts';
import { erlangLines, erlangString } from '../wire/erlang.ts';
import { preconditionFailed } from '../wire/errors.ts';
import { Pattern } from './pattern.ts';
import { PatternError } from './pattern-syntax.ts';
import { suits, validateDefinition } from './policy-rules.ts';

type Target = QueueKind | 'exchange';

export const POLICY_TARGETS = {
  all: ['exchange', 'classic', 'quorum', 'stream'],
  exchanges: ['exchange'],
  queues: ['classic', 'quorum', 'stream'],
  classic_queues: ['classic'],
  quorum_queues: ['quorum'],
  streams: ['stream'],
};

export type PolicyDefinition = Readonly<Record<string, unknown>>;

export interface PolicySpec {
  name: string;
  pattern: string;
  definition: PolicyDefinition;
  priority?: number;
  applyTo?: keyof typeof POLICY_TARGETS;
  /** An operator policy applies on top of the ordinary one, and can only tighten its limits. */
  operator?: boolean;
  /** It comes from another release or a plugin. Keys that the model lacks do nothing, but it still outranks others. */
  imported?: boolean;
}

export interface Policy extends Required<Omit<PolicySpec, 'pattern' | 'imported'>> {
  pattern: Pattern;
}

export interface EffectivePolicy {
  policy: Policy | undefined;
  operatorPolicy: Policy | undefined;
  definition: PolicyDefinition;
}

/** One vhost's policies. Of those that match a name, only the one with the highest priority applies. */
export class Policies {
  /** The winner first. */
  all: readonly Policy[] = [];

  set({ name, pattern, definition, priority = 0, applyTo = 'all', operator = false, imported }: PolicySpec): void {
    if (!Object.hasOwn(POLICY_TARGETS, applyTo)) {
      throw preconditionFailed(
        `apply-to '${applyTo}' unrecognised; should be one of: 'queues', 'classic_queues',  'quorum_queues', 'streams', 'exchanges', or 'all'`,
      );
    }
    validateDefinition(definition, operator, imported);
    const policy = { name, pattern: compile(pattern), definition: { ...definition }, priority, applyTo, operator };
    this.clear(name, operator);
    this.all = [...this.all, policy].sort((a, b) => b.priority - a.priority || (a.name < b.name ? -1 : 1));
  }

  /** False if there was none. */
  clear(name: string, operator: boolean): boolean {
    const { length } = this.all;
    this.all = this.all.filter((policy) => policy.name !== name || policy.operator !== operator);
    return this.all.length < length;
  }

  effective(name: string, target: Target): EffectivePolicy {
    const winner = (ofOperator: boolean): Policy | undefined =>
      this.all.find(
        ({ operator, applyTo, definition, pattern }) =>
          operator === ofOperator &&
          POLICY_TARGETS[applyTo].includes(target) &&
          pattern.matches(name) &&
          (target === 'exchange' || suits(definition, target)),
      );
    const [policy, operatorPolicy] = [winner(false), winner(true)];
    const definition = { ...policy?.definition };
    for (const [key, value] of Object.entries(operatorPolicy?.definition ?? {})) {
      const own = definition[key];
      definition[key] = typeof own === 'number' && key !== 'queue-version' ? stricter(own, value as number) : value;
    }
    return { policy, operatorPolicy, definition };
  }
}

function compile(pattern: string): Pattern {
  try {
    return new Pattern(pattern);
  } catch (error) {
    if (!(error instanceof PatternError) || error.offset === undefined) throw error;
    const lead = 'pattern should be regular expression but is invalid: ';
    throw preconditionFailed(erlangLines(lead, '{}', [erlangString(error.problem), String(error.offset)]));
  }
}
