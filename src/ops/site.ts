// What a tool is, and all that it can see and do. Tools read the broker, and change it only through `apply`.
import type { Broker } from '../../broker/index.ts';
import type { Effect } from '../sim/intervention.ts';
import type { Snapshot } from '../sim/statistics.ts';
import type { TraceEvent } from '../sim/trace.ts';

export interface Listener {
  protocol: 'amqp' | 'clustering' | 'http' | 'http/prometheus';
  /** As the tools print it: `[::]` for every address. */
  interface: string;
  port: number;
}

/** How RabbitMQ is installed on a node's machine. */
export interface Installation {
  rabbitmqVersion: string;
  erlangVersion: string;
  ertsVersion: string;
  os: 'Linux' | 'Windows';
  osPid: number;
  /** Where the node is not called what the broker calls it, as in a container. */
  nodeName?: string;
  /** Where each would listen. One that belongs to a plugin does so only while that plugin runs. */
  listeners: readonly Listener[];
  dataDirectory: string;
  configFiles: readonly string[];
  logFile: string;
  enabledPluginsFile: string;
}

/** Why a tool cannot talk to a node's Erlang runtime. */
export type Obstacle = 'unknown-host' | 'not-registered' | 'timed-out' | 'wrong-cookie';

/** What a TCP connection meets. `loopback` is how the node sees it, so it is false through a container's port. */
export type Reached =
  | { node: string; protocol: Listener['protocol']; loopback: boolean }
  /** `reset`: something takes the connection and drops it, as Docker's proxy does with nothing behind it. */
  | 'unknown-host'
  | 'refused'
  | 'reset';

/** A run, paused, as seen from one of its machines. */
export interface Site {
  readonly broker: Broker;
  /** The node that a tool addresses unless it is told another. */
  readonly node: string;
  /** Virtual epoch milliseconds. An event happened at `EPOCH + event.t`. */
  now(): number;
  events(): readonly TraceEvent[];
  /** What the HTTP API and the metrics report, oldest first. */
  readonly statistics: readonly Snapshot[];
  /** Gives the broker's answer, and throws what it refuses, as an AmqpError. */
  apply(effect: Effect): unknown;
  /** Lets virtual time pass. */
  wait(milliseconds: number): Promise<void>;
  /** Without this, each node is installed as `standardInstallation` says. */
  installation?(node: string): Installation;
  /** What the machine puts in the way. The tools see for themselves that a node is down or is not in the cluster. */
  obstacle?(node: string): Obstacle | undefined;
  /** Without this, `localhost` is the node addressed, and each node answers on its own listeners. */
  dial?(host: string, port: number): Reached;
  /** Who runs the tool. Without this, it is the rabbitmq user. */
  readonly caller?: { home: string; cookie: string };
}

/** Paths are as the user typed them. Both reject with an error whose `code` is ENOENT, EACCES or EISDIR. */
export interface Files {
  read(path: string): Promise<string>;
  write(path: string, text: string): Promise<void>;
}

export interface ToolCall {
  /** Without the tool's own name. */
  args: readonly string[];
  stdin: string;
  files: Files;
}

export interface ToolResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}

export type Tool = (call: ToolCall, site: Site) => Promise<ToolResult>;
