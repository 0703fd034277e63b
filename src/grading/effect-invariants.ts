// Invariants about what services did. Each speaks of one kind of effect, and of the subjects that it is about.
import { type Invariant, invariant, type Violation } from './invariants.ts';
import type { Outcome } from './outcome.ts';

type Subjects = readonly string[] | ((run: Outcome) => readonly string[]);

/** The first subject whose effects are `wrong`, as a violation's details. */
function offender(
  run: Outcome,
  kind: string,
  subjects: Subjects,
  wrong: (times: number[]) => boolean,
): Omit<Violation, 'code'> | undefined {
  const effects = Map.groupBy(run.effects(kind), ({ effect }) => effect.subject);
  const timesOf = (subject: string): number[] => effects.get(subject)?.map(({ t }) => t) ?? [];
  const subject = (typeof subjects === 'function' ? subjects(run) : subjects).find((name) => wrong(timesOf(name)));
  return subject === undefined
    ? undefined
    : { message: run.messageAbout(subject), values: { subject, count: timesOf(subject).length } };
}

export const nothingLost = (kind: string, subjects: Subjects): Invariant =>
  invariant(['lost'], (run) => {
    const found = offender(run, kind, subjects, (times) => times.length === 0);
    return found && { code: 'lost', ...found };
  });

export const nothingTwice = (kind: string, subjects: Subjects): Invariant =>
  invariant(['doubled'], (run) => {
    const found = offender(run, kind, subjects, (times) => times.length > 1);
    return found && { code: 'doubled', ...found };
  });

/** Each subject's first effect comes by the deadline. */
export const doneBy = (kind: string, subjects: Subjects, deadline: number | ((run: Outcome) => number)): Invariant =>
  invariant(['late'], (run) => {
    const due = typeof deadline === 'number' ? deadline : deadline(run);
    const found = offender(run, kind, subjects, ([first = Number.POSITIVE_INFINITY]) => first > due);
    return found && { code: 'late', ...found };
  });

/** Within each list, the subjects' effects come in the list's order. Repeating the latest is no disorder. */
export const inOrder = (kind: string, sequences: readonly (readonly string[])[]): Invariant =>
  invariant(['out-of-order'], (run) => {
    for (const sequence of sequences) {
      let reached = -1;
      for (const { effect, message } of run.effects(kind)) {
        const place = sequence.indexOf(effect.subject ?? '');
        if (place >= 0 && place < reached) {
          return { code: 'out-of-order', message, values: { subject: effect.subject, after: sequence[reached] } };
        }
        reached = Math.max(reached, place);
      }
    }
    return undefined;
  });

/** A service gets at most `most` calls in any stretch of `within` milliseconds. */
export const boundedCalls = (service: string, most: number, within = Number.POSITIVE_INFINITY): Invariant =>
  invariant(['hammered'], (run) => {
    const calls = run.calls(service);
    const excess = calls.find(({ t }, nth) => nth >= most && t - (calls[nth - most]?.t ?? 0) < within);
    return excess && { code: 'hammered', message: excess.messages[0], values: { service, most, count: calls.length } };
  });
