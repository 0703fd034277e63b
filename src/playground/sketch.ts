// What the playground edits, stores and shares: plain JSON. An edit makes a new sketch that shares all it left alone.
import type { BindingRef, PlainTable, PolicySpec, VhostSettings } from '../../broker/index.ts';
import type { Settings } from '../grading/outcome.ts';
import type { Omission } from '../ops/definitions/omissions.ts';
import type { Effect, Intervention } from '../sim/intervention.ts';
import type { ConsumerSpec, Outgoing, ProgramSpec, PublisherSpec } from '../sim/scenario.ts';

export const SKETCH_VERSION = 1;

/** What the forms offer, and a link may hold. */
export const BOUNDS = {
  prefetch: { min: 0, max: 65_535 },
  consumers: { min: 1, max: 1_000 },
  nth: { min: 1, max: 1_000_000 },
  priority: { min: 0, max: 255 },
  nodes: { min: 1, max: 7 },
  seed: { min: 0, max: 2 ** 32 - 1 },
};

export interface Vhost extends VhostSettings {
  name: string;
}

export interface Queue {
  vhost: string;
  name: string;
  durable: boolean;
  autoDelete: boolean;
  /** Its type is `x-queue-type`, or else its vhost's default. */
  arguments: PlainTable;
  /** Its home, or first leader. */
  node?: string;
}

/** How a queue or an exchange is declared, unless it says otherwise. */
export const DECLARED = { vhost: '/', durable: true, autoDelete: false, arguments: {} };

export interface Exchange extends Omit<Queue, 'node'> {
  type: string;
  internal: boolean;
}

export interface Binding extends Required<BindingRef> {
  vhost: string;
}

export interface Policy extends Required<Omit<PolicySpec, 'imported'>>, Pick<PolicySpec, 'imported'> {
  vhost: string;
}

/** A sketch never holds a password or its hash. */
export interface User {
  name: string;
  tags: readonly string[];
}

export type Permission = Record<'user' | 'vhost' | 'configure' | 'write' | 'read', string>;

export type TopicPermission = Record<'user' | 'vhost' | 'exchange' | 'write' | 'read', string>;

/** It may hold what the broker refuses, which a run then goes without. Built-in exchanges are not listed. */
export interface Topology {
  /** '/' exists whether or not it is listed. */
  vhosts: readonly Vhost[];
  exchanges: readonly Exchange[];
  queues: readonly Queue[];
  bindings: readonly Binding[];
  policies: readonly Policy[];
  users: readonly User[];
  permissions: readonly Permission[];
  topicPermissions: readonly TopicPermission[];
}

interface Named {
  name: string;
  vhost: string;
  /** The actor of the lesson's lab that it began as. A habit that it leaves out is that one's. */
  role?: string;
}

/** `{n}` in its body or ID is the message's number. */
export type Draft = Omit<Outgoing, 'blank' | 'subject'>;

interface Habits extends Named {
  /** Its pauses or its work times vary at random, about the figure given. */
  uneven?: boolean;
}

export interface Producer extends Habits, Omit<PublisherSpec, 'vhost' | 'key' | 'every' | 'message'> {
  /** Used in turn. */
  keys: readonly string[];
  every?: number;
  message?: Draft;
}

export const FATES = ['ack', 'requeue', 'reject', 'never'] as const;

export interface Consumer extends Habits, Omit<ConsumerSpec, 'vhost' | 'work' | 'settle'> {
  work?: number;
  /** Every `nth` delivery meets this fate, and the others are acknowledged. */
  settle?: { fate: (typeof FATES)[number]; nth: number };
}

export interface Program extends Named, Omit<ProgramSpec, 'vhost'> {
  /** The settings that its code took the place of, to go back to. */
  was?: Producer | Consumer;
}

export type Actor = Producer | Consumer | Program;

/** The lesson's lab that a sketch began as, which lends it what is not data: services, a schedule, a machine. */
export interface Origin {
  lesson: string;
  lab: string;
  settings: Settings;
}

export interface Sketch extends Topology {
  version: typeof SKETCH_VERSION;
  name: string;
  actors: readonly Actor[];
  /** Source text, by file name. */
  files: Readonly<Record<string, string>>;
  nodes: readonly [string, ...string[]];
  seed: number;
  duration: number;
  /** Faults and commands, each with the stage time at which it was made. */
  history: readonly { intervention: Intervention; pin: number }[];
  omissions: readonly Omission[];
  origin?: Origin;
  /** The vhost on the stage and, in one too large to draw, the thing to draw the surroundings of. */
  focus?: { vhost: string; kind?: 'queue' | 'exchange'; name?: string };
  /** Its code came in a link, and is not run until its reader says so. */
  unread?: boolean;
}

/** What the site serves of a lesson's lab, for the sketches that began as it. */
export interface Lending {
  script: string;
  /** Every starter file. */
  files: Record<string, string>;
  text: {
    title: string;
    actions: Record<string, string>;
    effects: Record<string, string>;
    units: Record<string, [string, string]>;
  };
  actions: Record<string, Effect>;
  /** That of its machine's terminal. */
  prompt?: string;
  /** Whether it has a machine, whose service alone may stop and start the node. */
  machine: boolean;
}

/** A lesson's lab as its reader had it: `files` are those that they can edit. */
export type Visit = Required<Pick<Sketch, 'origin' | 'files' | 'history'>>;

/** The files that run. The others only give the editor types. */
export const codeIn = (files: Sketch['files']): Record<string, string> =>
  Object.fromEntries(Object.entries(files).filter(([file]) => !file.endsWith('.d.ts')));

export const blankSketch = (name: string): Sketch => ({
  version: SKETCH_VERSION,
  name,
  vhosts: [],
  exchanges: [],
  queues: [],
  bindings: [],
  policies: [],
  users: [],
  permissions: [],
  topicPermissions: [],
  actors: [],
  files: {},
  nodes: ['rabbit@mq1'],
  seed: 1,
  duration: 20_000,
  history: [],
  omissions: [],
});
