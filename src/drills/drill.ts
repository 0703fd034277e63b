// What a drill.ts exports. docs/drills.md explains it. Times are virtual milliseconds.
import type { Violation } from '../grading/invariants.ts';
import type { MachineSpec } from '../ops/machine/spec.ts';
import type { Env } from '../sim/effects/drill.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { ProgramSpec, Scenario } from '../sim/scenario.ts';
import type { Aftermath } from './aftermath.ts';
import type { Dice } from './dice.ts';
import type { Clue } from './evidence.ts';

/** The service whose one file is the alert rules. Every drill has it, and it has no replicas. */
export const MONITORING = 'monitoring';
export const RULES_FILE = 'alerts.yml';

/** A difference between two releases of a service. Each edit replaces text that is in its file exactly once. */
export interface Change {
  service: string;
  edits?: readonly (readonly [file: string, find: string, replace: string])[];
  env?: Env;
}

/** Gives the way to write the changes that are one edit of this file. */
export const changing =
  (service: string, file: string) =>
  (find: string, replace: string): Change => ({ service, edits: [[file, find, replace]] });

/** Replicas of one program. They are the actors `<service>-1`, `<service>-2` and so on. */
export interface DeployedService extends Pick<ProgramSpec, 'side' | 'calls' | 'restartAfter'> {
  /** Files of start/. The first is the one that is run. */
  files: readonly [string, ...string[]];
  replicas: number;
  /** Puts it behind a NAT, which forgets a connection that is idle for longer than this. */
  natTimeout?: number;
  env?: Env;
}

/** A Prometheus rule. */
export interface Alert {
  name: string;
  expr: string;
  /** Such as `2m`. */
  for: string;
}

/** What the business is owed. Each piece has a subject, such as an order's number, which is its `messageId` too. */
export interface Work {
  /** Background publishers, whose every message is a piece, or the kind of service effect that takes one on. */
  accepted: { publishers: readonly string[] } | { effect: string };
  /** The kind of service effect that finishes a piece or, for background consumers, the queues where an ack does. */
  done: { effect: string } | { ackedFrom: readonly string[] };
  /** A piece that is not done after this long is overdue. */
  within: number;
  /** Queues in which a piece counts as set aside for a person, and not as overdue. */
  parking?: readonly string[];
}

export interface Test {
  /** Every code that `check` can give. */
  codes: readonly string[];
  check(run: Aftermath): Violation | undefined;
}

export type Values = Record<string, string | number>;

/** One seed's system, and what goes wrong with it. */
export interface Setting extends Omit<Scenario, 'duration' | 'large' | 'statistics' | 'frames'> {
  /** They fill the blanks of the drill's sentences. */
  values: Values;
  /** The services that the learner runs. `services` are those that these call. */
  fleet: Record<string, DeployedService>;
  changes: Record<string, Change>;
  /** The changes that had been, or will be, deployed by others. One at a negative time is live from the start. */
  deploys?: readonly { at: number; change: string }[];
  /** The changes that the learner is offered. They are the same whatever the cause. */
  patches: readonly string[];
  machine?: MachineSpec;
  work: Work;
  /** Further kinds of service effect that its tests read one by one. */
  keeps?: readonly string[];
  /** Metrics of its own, each read at every scrape. */
  metrics?: Record<string, () => number>;
  /** The drill opens when this fires. */
  alert: Alert;
  /** For the debrief: the alert that would have caught it sooner, or said more. */
  betterAlert: Alert;
  /** The monitoring graphs. Each line is a PromQL expression, and has a line for each series that it gives. */
  graphs: Record<string, { unit: 'count' | 'ms' | 'perSecond' | 'percent'; lines: Record<string, string> }>;
  /** Adds the packet view, of the fleet's connections. */
  packets?: boolean;
  /** The shortest path to the cause, in order. */
  clues: Record<string, Clue>;
  /** Verifying does these, at times that count from its start, and then judges the run once it has `lasted`. */
  recurrence: { schedule: readonly Intervention[]; lasts: number };
  /** The first that fails is the verdict. */
  tests: readonly Test[];
}

interface Draw<Cause extends string> {
  cause: Cause;
  dice: Dice;
  /** Whether a condition holds at this moment of the run. */
  is(condition: string): boolean;
}

export interface Drill<Cause extends string = string> {
  /** Seed n has cause n modulo their number. */
  causes: readonly [Cause, ...Cause[]];
  /** Called afresh for each run, so what it closes over may keep state. */
  build(draw: Draw<Cause>): Setting;
}

export const causeOf = ({ causes }: Drill, seed: number): string => causes[seed % causes.length] as string;

export const defineDrill = <const Cause extends string>(drill: Drill<Cause>): Drill<Cause> => drill;
