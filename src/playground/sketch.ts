// What the playground edits, stores and shares: plain JSON. An edit makes a new sketch that shares all it left alone.
import type { BindingRef, PlainTable, PolicySpec, VhostSettings } from '../../broker/index.ts';
import type { Settings } from '../grading/outcome.ts';
import type { Omission } from '../ops/definitions-omissions.ts';
import type { ConsumerSpec, Intervention, Outgoing, ProgramSpec, PublisherSpec } from '../sim/scenario.ts';

export const SKETCH_VERSION = 1;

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

export interface Producer extends Named, Omit<PublisherSpec, 'vhost' | 'key' | 'every' | 'message'> {
  /** Used in turn. */
  keys: readonly string[];
  every?: number;
  message?: Draft;
}

export const FATES = ['ack', 'requeue', 'reject', 'never'] as const;

export interface Consumer extends Named, Omit<ConsumerSpec, 'vhost' | 'work' | 'settle'> {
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
}

/** A lesson's lab as its reader had it: `files` are those that they can edit. */
export type Visit = Required<Pick<Sketch, 'origin' | 'files' | 'history'>>;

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
