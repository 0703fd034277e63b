// What a run is made of. Times are virtual milliseconds.
import type { BindingRef, BrokerConfig, PlainTable } from '../../broker/index.ts';
import type { Attendant } from './attendant.ts';
import type { AdminEffect, Declared } from './effects/admin.ts';
import type { BrokerEffect, Intervention } from './intervention.ts';
import type { Large } from './limits.ts';
import type { ServiceSpec } from './services/service.ts';
import type { MessageInfo } from './trace.ts';

interface Supervised {
  startAt?: number;
  /** A supervisor starts it again this long after it ends. Without this, it stays down. */
  restartAfter?: number;
  /** The IP address of a machine of its own. Without this, the broker sees it come from loopback. */
  address?: string;
}

/** The defaults are guest, guest and '/'. */
export interface Login {
  user?: string;
  password?: string;
  vhost?: string;
}

interface Background extends Supervised, Login {
  /** It connects to the first of these that is up. The default is the lab's first node alone. */
  nodes?: readonly string[];
}

/** A message for a publisher to send. It is persistent unless it says otherwise. */
export type Outgoing = Omit<MessageInfo, 'exchange' | 'key' | 'persistent'> & {
  persistent?: boolean;
  /** The body is this many zero bytes instead. All such messages share them, so gigabytes cost nothing. */
  blank?: number;
};

/** Background traffic: publishes on a schedule, and reconnects by itself. */
export interface PublisherSpec extends Background {
  kind: 'publisher';
  exchange: string;
  /** Several keys are used in turn. */
  key: string | readonly string[];
  /** Asks for confirms, and resends nothing whatever they say. */
  confirms?: boolean;
  /** The pause after each message. */
  every: number | ((now: number, nth: number) => number);
  /** Without this, it publishes until the run ends. */
  count?: number;
  /** Counts from 1. */
  message(nth: number): Outgoing;
}

/** Background traffic: works on one delivery at a time, settles it, and reconnects by itself. */
export interface ConsumerSpec extends Background {
  kind: 'consumer';
  queue: string;
  prefetch: number;
  work: number | ((message: MessageInfo, now: number) => number);
  /** This many work side by side, each with that prefetch, and are drawn as one. */
  consumers?: number;
  noAck?: boolean;
  arguments?: PlainTable;
  /** What it does when the work is over. The default is to ack. */
  settle?(message: MessageInfo, redelivered: boolean): 'ack' | 'requeue' | 'reject' | 'never';
}

/** A real amqplib program. */
export interface ProgramSpec extends Supervised {
  kind: 'program';
  file: string;
  /** The side of the broker that it is drawn on until its code shows what it does. */
  side: 'producer' | 'consumer';
  /** The services that it is drawn beside from the start. A consumer's default is all of them. */
  calls?: readonly string[];
  env?: Record<string, string | number>;
}

export type ActorSpec = PublisherSpec | ConsumerSpec | ProgramSpec;

/** From `exchange` to a queue, or on to another exchange. */
export type BindingSpec = { exchange: string; key: string; vhost?: string; arguments?: PlainTable } & (
  | { queue: string }
  | { toExchange: string }
);

export interface Scenario {
  /** Full names. Programs reach each by the host name after its `@`. The default is rabbit@mq1 alone. */
  nodes?: readonly [string, ...string[]];
  config?: Partial<Omit<BrokerConfig, 'nodes' | 'stopped' | 'unjoined'>>;
  /** Applied before the topology is declared: vhosts, users and policies. */
  setup?: readonly BrokerEffect[];
  /** Nodes that are down when the run begins, with the topology already declared. */
  stopped?: readonly string[];
  exchanges?: Record<string, Declared & { type: string }>;
  /** `node` is a queue's home or first leader. */
  queues?: Record<string, Declared & { node?: string }>;
  bindings?: readonly BindingSpec[];
  /** More topology, of any vhost. What the broker refuses of it is recorded, and the run goes on without. */
  declarations?: readonly AdminEffect[];
  actors: Record<string, ActorSpec>;
  services?: Record<string, ServiceSpec>;
  /** What the lab itself does to the run, such as an outage or a deploy. */
  schedule?: readonly Intervention[];
  /** One way, between any actor and the broker. The default is 1. */
  latency?: number;
  /** Traces every AMQP method, and draws them on the way to this exchange. */
  frames?: { towards: string };
  /** Keeps the broker's statistics in the trace, for the dashboard and for metrics. */
  statistics?: boolean;
  /** For a run of more than 10,000 messages. */
  large?: Large | undefined;
  /** In place of the run's own. */
  seed?: number;
  /** The run ends this long after its start or its last fault. */
  duration: number;
}

/** Files as the compiler leaves them: each the body of an async function, with its lines unmoved. */
export type Programs = Record<string, string>;

/** Any other file, such as a Prometheus rules file, is kept as text. */
export const isProgram = (file: string): boolean => file.endsWith('.ts');

export interface RunInput {
  programs: Programs;
  seed: number;
  interventions: readonly Intervention[];
  /** Whether to find the line behind each write and call. It costs a stack trace each, and changes no outcome. */
  findsLines?: boolean;
  /** The message whose story a large run keeps. It changes no outcome. */
  follow?: number | undefined;
  attendant?: Attendant;
}

export const nodesOf = ({ nodes }: Pick<Scenario, 'nodes'>): readonly [string, ...string[]] => nodes ?? ['rabbit@mq1'];

export const hostOf = (node: string): string => node.slice(node.indexOf('@') + 1);

export function bindingOf(spec: BindingSpec): BindingRef {
  const destination = 'queue' in spec ? spec.queue : spec.toExchange;
  const ends = { source: spec.exchange, destination, to: 'queue' in spec ? 'queue' : 'exchange' } as const;
  return { ...ends, key: spec.key, ...(spec.arguments && { arguments: spec.arguments }) };
}
