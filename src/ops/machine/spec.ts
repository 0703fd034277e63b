import type { ErlangRelease } from '../versions.ts';
import type { Environment, ServiceDefinition } from './state.ts';

/** A file with a `size` is large, and has no text. Its owner and mode are root and 0o644 unless given. */
export type FileSpec = string | { text?: string; size?: number; owner?: string; mode?: number };

/** How a lab's machine differs from a Debian 12 server on which RabbitMQ's package is installed and running. */
export interface MachineSpec {
  os?: 'windows';
  /** Who the terminal is logged in as: `sam`, who has sudo, or root. On Windows, the name of an administrator. */
  user?: string;
  /** The default is the host in the node's name. */
  hostname?: string;
  /** With `archive`, apt knows nothing of it. */
  rabbitmq?: 'package' | 'archive' | 'none';
  /** Its node has never run, so it has no data directory and no cookie. */
  unused?: boolean;
  erlang?: ErlangRelease | 'none';
  docker?: boolean;
  /** Laid over the usual files. Directories are made as needed. */
  files?: Record<string, FileSpec>;
  /** Gives each directory, and all that is in it, to this user. */
  owners?: Record<string, string>;
  /** Other programs. They are enabled, and start before RabbitMQ. */
  services?: Record<string, ServiceDefinition>;
  /** The machines of other nodes, by the node's name. One that is left out is healthy. */
  peers?: Record<string, MachineSpec>;
  /** Windows' variables, over the usual ones. */
  scopes?: { machine?: Environment; user?: Environment };
  /** On Windows, the variables that were different when the service was installed. */
  installedWith?: Environment;
}
