import { User } from './admin/user.ts';
import type { Connection } from './connections/connection.ts';
import type { CloseCause } from './events.ts';
import type { Queue } from './queues/queue.ts';
import type { Runtime } from './runtime.ts';
import { Vhost } from './vhost.ts';
import { AmqpError } from './wire/errors.ts';

/** The vhosts and users that all the nodes share, and the connections to any of them. */
export class SharedState {
  readonly runtime: Runtime;
  readonly vhosts = new Map<string, Vhost>();
  readonly users = new Map<string, User>();
  readonly connections = new Set<Connection>();

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.#seed();
    runtime.cluster.onAlarms = this.#tellThrottles.bind(this);
  }

  #tellThrottles(): void {
    for (const { throttle } of this.connections) throttle.alarmsChanged();
  }

  *queues(): Generator<Queue> {
    for (const vhost of this.vhosts.values()) yield* vhost.queues.values();
  }

  forceClose(chosen: (connection: Connection) => boolean, reason: string, cause?: CloseCause): void {
    const closing = [...this.connections].filter(chosen);
    const error = new AmqpError('CONNECTION_FORCED', reason);
    this.runtime.run(() => {
      // Otherwise what one gives back could go to the next, which is about to close too.
      for (const connection of closing) connection.setWritable(false);
      for (const connection of closing) connection.fail(error, { cause });
    });
  }

  /** Leaves things as on a first boot. */
  wipe(): void {
    for (const vhost of this.vhosts.values()) vhost.clear('wiped');
    this.vhosts.clear();
    this.users.clear();
    this.#seed();
  }

  #seed(): void {
    this.vhosts.set('/', new Vhost(this.runtime, '/'));
    const guest = new User('guest', 'guest', ['administrator']);
    guest.grant('/', { configure: '.*', write: '.*', read: '.*' });
    this.users.set(guest.name, guest);
  }
}
