// What passes between an `Incident` and the drill worker.
import type { Violation } from '../grading/invariants.ts';
import type { OpenFile, Session } from '../ops/shell/host.ts';
import type { Plot } from '../sandbox/playback.ts';
import type { CompileProblem } from '../sandbox/protocol.ts';
import type { Transcript } from '../sandbox/shell-protocol.ts';
import type { Env, Operation } from '../sim/effects/drill.ts';
import type { Intervention } from '../sim/intervention.ts';
import type { Snapshot } from '../sim/statistics.ts';
import type { Trace } from '../sim/trace.ts';
import type { Alert, Setting } from './drill.ts';
import type { Clue, Exhibit, Sight, View } from './evidence.ts';
import type { Example } from './examples.ts';
import type { Readings } from './reader.ts';

/** The most replicas that a service can have, and how long a drill can go on after it opens. */
export const MOST_REPLICAS = 12;
export const LONGEST_INCIDENT = 6 * 3_600_000;

/** The verdict, in any drill, on a fix whose run passes a limit. Its one value is `limit`. */
export const STOPPED = 'run-stopped';

/** The bundled text of a drill.ts, the files of its start/ folder, and what has been parsed beforehand. */
export interface DrillSource {
  script: string;
  files: Record<string, string>;
  readings: Readings;
}

/** A run, and where it is paused. The worker keeps the last one, and makes any other again from its start. */
export interface Standing {
  source: DrillSource;
  seed: number;
  interventions: readonly Intervention[];
  /** Without this, the moment at which the alert fires. */
  at: number | undefined;
  /** The message whose story the trace keeps. It changes nothing else in the run. */
  follow: number | undefined;
  /** How many snapshots the caller has already. */
  snapshots: number;
}

/** What does not change as a drill goes on. */
export interface Briefing extends Pick<Setting, 'values' | 'alert'> {
  cause: string;
  /** When the alert fired. */
  opened: number;
  /** How far a Verify that passes moves the clock. */
  verifyLasts: number;
  nodes: readonly string[];
  packets: boolean;
  /** The names that its front matter must have words for. */
  names: Record<'causes' | 'services' | 'changes' | 'verdicts', string[]> & { graphs: Record<string, string[]> };
  /** In order, each with the look that a hint points to, and the others that would do. */
  clues: { name: string; step: Clue['step']; lead: Sight; others: Sight[] }[];
}

export interface Release {
  version: number;
  /** It may be before the run began. */
  at: number;
  /** The first has none. */
  origin?: Operation & { type: 'patch' | 'deploy' | 'roll-back' };
  byLearner: boolean;
  files: Record<string, string>;
  env: Env;
}

export interface ServiceStatus {
  name: string;
  /** Monitoring has none, and cannot be scaled or restarted. `restarts` leaves out those that were asked for. */
  replicas: { name: string; up: boolean; startedAt: number; restarts: number }[];
  /** Oldest first. The last is running. */
  releases: Release[];
  /** `result` is what the service would become. It is absent if the patch was `deployedIn` a version, or no longer fits. */
  patches: { change: string; result?: Pick<Release, 'files' | 'env'>; deployedIn?: number }[];
}

export interface Status {
  now: number;
  /** The deployed rules' alerts that are firing. */
  firing: string[];
  /** Whether the drill's own alert would be, whatever has been done to the rules. */
  hurting: boolean;
  services: ServiceStatus[];
  queues: string[];
  /** `time` is `LONGEST_INCIDENT`. Any other limit has stopped the run, and only taking a step back will help. */
  stopped?: Trace['stopped'] | { limit: 'time' };
}

/** Why an operation was not carried out. */
export type Refusal =
  | CompileProblem
  | { kind: 'rules'; text: string }
  | { kind: 'replicas'; most: number }
  | { kind: 'unknown'; name: string }
  | { kind: 'does-not-apply' | 'same-queue' | 'bad-count' };

export interface Figures {
  accepted: number;
  done: number;
  lost: number;
  doubled: number;
  parked: number;
  /** Not done yet, and in a queue. */
  waiting: number;
  /** In no queue, and not yet late enough to be called lost: a program may have it. */
  missing: number;
  /** From the page until the drill's alert last stopped firing. Absent if it still fires. */
  recoveredIn?: number;
}

export interface Debrief {
  /** Of the incident itself: the work that was accepted before the fix was verified. */
  figures: Figures;
  examples: Example[];
  /** `firesAt` is when it would first have fired, if that is before the fix was verified. */
  betterAlert: Alert & { firesAt?: number };
  /** A large run, for `new Choreography(trace, [], speed)`. */
  trace: Trace;
  speed: number;
}

/** Each answer also brings the caller up to date. */
export interface Answer<Value> {
  value: Value;
  status: Status;
  snapshots: Snapshot[];
  /** What the call added to the history. */
  interventions: Intervention[];
  /** The clues that it showed, and where. */
  found: { clue: string; sight: Sight }[];
}

export type DrillApi = {
  open(standing: Standing): Promise<Answer<Briefing>>;
  /** Brings the parsers into the worker ahead of need. */
  loadParsers(standing: Standing): Promise<Answer<undefined>>;
  advance(standing: Standing, by: number): Promise<Answer<undefined>>;
  operate(standing: Standing, operation: Operation): Promise<Answer<Refusal | undefined>>;
  look(standing: Standing, view: View): Promise<Answer<Exhibit>>;
  graphs(standing: Standing): Promise<Answer<Plot[]>>;
  enter(standing: Standing, session: Session | undefined, text: string): Promise<Answer<Transcript>>;
  complete(standing: Standing, session: Session | undefined, line: string): Promise<Answer<string[]>>;
  save(standing: Standing, file: OpenFile): Promise<Answer<string | undefined>>;
  /** A pass becomes part of the history. A failure leaves the run where it was. */
  verify(standing: Standing): Promise<Answer<Violation | undefined>>;
  debrief(standing: Standing, verifiedAt: number | undefined): Promise<Answer<Debrief>>;
};
