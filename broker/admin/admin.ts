import { operatorOn } from '../cluster/gate.ts';
import type { AlarmResource, QueueKind } from '../events.ts';
import { type BindingSpec, bind, declareExchange, deleteExchange, unbind } from '../exchanges/declare.ts';
import { declareQueue, deleteQueue } from '../queues/declare.ts';
import type { Access, Actor, Resource } from '../resource.ts';
import type { SharedState } from '../shared-state.ts';
import { Vhost, type VhostLimits } from '../vhost.ts';
import type { Content } from '../wire/content.ts';
import { AmqpError, preconditionFailed } from '../wire/errors.ts';
import { type PlainTable, plainTable, tableFrom } from '../wire/table.ts';
import { encodeText } from '../wire/text.ts';
import { Inspection } from './inspection.ts';
import { Listings } from './listings.ts';
import type { Password } from './password.ts';
import { Plugins } from './plugins.ts';
import type { PolicyDefinition, PolicySpec } from './policies.ts';
import { User } from './user.ts';

interface InVhost {
  /** '/' unless given. */
  vhost?: string;
  /** The node that is asked: the first that is running, unless given. */
  node?: string;
  /** The user whose permissions a change to the topology needs, as over HTTP. The CLI needs none. */
  by?: string;
}

interface Declaration extends InVhost {
  name: string;
  /** True unless given, as in amqplib and the management UI. */
  durable?: boolean;
  autoDelete?: boolean;
  arguments?: PlainTable;
}

export interface VhostSettings {
  description?: string;
  tags?: readonly string[];
  defaultQueueType?: QueueKind;
  /** In place of all its limits. */
  limits?: VhostLimits;
}

type BindingDeclaration = Omit<BindingSpec, 'arguments'> & InVhost & { arguments?: PlainTable };

interface QueueInfo {
  name: string;
  type: QueueKind;
  durable: boolean;
  autoDelete: boolean;
  exclusive: boolean;
  arguments: PlainTable;
  policy: string | undefined;
  effectivePolicy: PolicyDefinition;
  ready: number;
  unacked: number;
  consumers: number;
}

/** What an operator can do. Refusals are AmqpErrors. Do not change things from inside `observe` or a Peer's methods. */
export class Admin {
  readonly list: Listings;
  readonly #state: SharedState;
  readonly #plugins = new Plugins();

  constructor(state: SharedState) {
    this.#state = state;
    this.list = new Listings(state, this.#plugins);
  }

  declareExchange(declaration: Declaration & { type: string; internal?: boolean }): void {
    const { name, type, durable = true, autoDelete = false, internal = false } = declaration;
    requireShort(name);
    const spec = { name, type, durable, autoDelete, internal, arguments: tableFrom(declaration.arguments) };
    this.#change(declaration, (vhost, operator) => declareExchange(vhost, spec, operator));
  }

  deleteExchange(name: string, options: InVhost & { ifUnused?: boolean } = {}): void {
    this.#change(options, (vhost, operator) => deleteExchange(vhost, name, options.ifUnused ?? false, operator));
  }

  /** Gives the queue's name, which the broker makes up if it is empty. */
  declareQueue(declaration: Declaration): string {
    const { name, durable = true, autoDelete = false } = declaration;
    requireShort(name);
    const request = { name, durable, autoDelete, exclusive: false, arguments: tableFrom(declaration.arguments) };
    return this.#change(declaration, (vhost, operator) => declareQueue(vhost, request, operator).name);
  }

  /** This and `purgeQueue` give the number of ready messages that went. */
  deleteQueue(name: string, options: InVhost & { ifUnused?: boolean; ifEmpty?: boolean } = {}): number {
    const { ifUnused = false, ifEmpty = false } = options;
    return this.#change(options, (vhost, operator) => deleteQueue(vhost, name, { ifUnused, ifEmpty }, operator));
  }

  purgeQueue(name: string, options: InVhost = {}): number {
    return this.#change(options, (vhost, operator) => {
      const queue = vhost.queue(name);
      operator.permit('read', queue);
      queue.placement?.admit(operator, 'purge');
      return queue.purge();
    });
  }

  /** Puts a message in a queue with no publisher, as though it had been read from disk. */
  store(name: string, content: Content, options: InVhost = {}): void {
    const queue = this.#vhost(options.vhost).queue(name);
    this.#state.runtime.run(() => queue.enqueue({ content, exchange: '', key: name, annotations: undefined }));
  }

  bind(binding: BindingDeclaration): void {
    requireShort(binding.key);
    this.#change(binding, (vhost, operator) =>
      bind(vhost, { ...binding, arguments: tableFrom(binding.arguments) }, operator),
    );
  }

  unbind(binding: BindingDeclaration): void {
    this.#change(binding, (vhost, operator) =>
      unbind(vhost, { ...binding, arguments: tableFrom(binding.arguments) }, operator),
    );
  }

  queueInfo(name: string, { vhost = '/' }: InVhost = {}): QueueInfo | undefined {
    const queue = this.#state.vhosts.get(vhost)?.queues.get(name);
    if (!queue) return undefined;
    const { type, spec, policy, ready, unacked } = queue;
    return {
      name,
      type,
      durable: spec.durable,
      autoDelete: spec.autoDelete,
      exclusive: spec.owner !== undefined,
      arguments: plainTable(spec.arguments),
      policy: policy.policy?.name,
      effectivePolicy: policy.definition,
      ready,
      unacked,
      consumers: queue.consumers.size,
    };
  }

  inspect(vhost: string): Inspection {
    return new Inspection(this.#vhost(vhost));
  }

  setPolicy(policy: PolicySpec & InVhost): void {
    this.#agree(policy.node);
    this.#change(policy, (vhost) => {
      vhost.policies.set(policy);
      vhost.applyPolicies();
    });
  }

  clearPolicy(name: string, options: InVhost & { operator?: boolean } = {}): void {
    this.#agree(options.node);
    this.#change(options, (vhost) => {
      if (!vhost.policies.clear(name, options.operator ?? false)) throw missing('policy', name);
      vhost.applyPolicies();
    });
  }

  addVhost(name: string, { node, ...settings }: VhostSettings & { node?: string } = {}): void {
    this.#agree(node);
    const { vhosts, runtime } = this.#state;
    const vhost = vhosts.get(name) ?? new Vhost(runtime, name);
    vhost.description = settings.description ?? vhost.description;
    vhost.tags = settings.tags ?? vhost.tags;
    vhost.defaultQueueType = settings.defaultQueueType ?? vhost.defaultQueueType;
    vhost.limits = settings.limits ?? vhost.limits;
    vhosts.set(name, vhost);
  }

  deleteVhost(name: string, node?: string): void {
    this.#agree(node);
    this.#change({ vhost: name }, (vhost) => {
      this.#state.vhosts.delete(name);
      this.#state.forceClose((connection) => connection.vhost === vhost, `vhost '${name}' is deleted`);
      vhost.clear();
      for (const user of this.#state.users.values()) {
        user.permissions.delete(name);
        user.topicPermissions.delete(name);
      }
    });
  }

  /** A new user has no access to any vhost. */
  addUser(name: string, password: Password, tags: readonly string[] = [], node?: string): void {
    this.#agree(node);
    if (this.#state.users.has(name)) throw preconditionFailed(`user '${name}' already exists`);
    this.#state.users.set(name, new User(name, password, tags));
  }

  updateUser(name: string, { password, tags }: { password?: Password; tags?: readonly string[] }, node?: string): void {
    this.#agree(node);
    const user = this.#user(name);
    if (password !== undefined) user.password = password;
    if (tags) user.tags = tags;
  }

  /** Gives the user whose password this is. */
  authenticate(name: string, password: string): { name: string; tags: readonly string[] } | undefined {
    const user = this.#state.users.get(name);
    return user?.hasPassword(password) ? { name, tags: user.tags } : undefined;
  }

  /** Throws what a connection of this user's would be told. */
  permit(user: string, access: Access, { kind, name, vhost }: Omit<Resource, 'vhost'> & { vhost: string }): void {
    this.#user(user).permit(access, { kind, name, vhost: { name: vhost } });
  }

  deleteUser(name: string, node?: string): void {
    this.#agree(node);
    const user = this.#user(name);
    this.#state.users.delete(name);
    this.#state.forceClose((connection) => connection.user === user, `user '${name}' is deleted`);
  }

  setPermissions(user: string, patterns: Record<Access, string> & InVhost): void {
    this.#agree(patterns.node);
    this.#change(patterns, ({ name }) => this.#user(user).grant(name, patterns));
  }

  clearPermissions(user: string, options: InVhost = {}): void {
    this.#agree(options.node);
    this.#change(options, ({ name }) => this.#user(user).permissions.delete(name));
  }

  setTopicPermissions(
    user: string,
    { exchange, write, read, ...options }: Record<'exchange' | 'write' | 'read', string> & InVhost,
  ): void {
    this.#agree(options.node);
    this.#change(options, ({ name }) => this.#user(user).grantTopic(name, exchange, { write, read }));
  }

  clearTopicPermissions(user: string, { exchange, ...options }: InVhost & { exchange?: string } = {}): void {
    this.#agree(options.node);
    this.#change(options, ({ name }) => {
      const { topicPermissions } = this.#user(user);
      if (exchange !== undefined) topicPermissions.get(name)?.delete(exchange);
      if (exchange === undefined || topicPermissions.get(name)?.size === 0) topicPermissions.delete(name);
    });
  }

  setPlugins(plugins: readonly string[], node?: string): void {
    this.#plugins.set(plugins, node);
  }

  closeConnection(id: number, reason: string): void {
    this.#state.forceClose((connection) => connection.id === id, reason);
  }

  /** `backlog` is the bytes of all the messages that the host holds. */
  status(): { alarms: AlarmResource[]; backlog: number; connections: number } {
    const { cluster, backlog } = this.#state.runtime;
    return { alarms: [...cluster.node().alarms], backlog: backlog.bytes, connections: this.#state.connections.size };
  }

  /** Changes to users, vhosts and policies need a majority of the nodes. */
  #agree(node?: string): void {
    const { runtime } = this.#state;
    runtime.run(() => runtime.cluster.agree(this.#operator(node)));
  }

  #change<T>({ vhost: name, node, by }: InVhost, action: (vhost: Vhost, operator: Actor) => T): T {
    const vhost = this.#vhost(name);
    const operator = this.#operator(node);
    if (by !== undefined) operator.permit = (...access) => this.#user(by).permit(...access);
    return this.#state.runtime.run(() => action(vhost, operator));
  }

  #operator(name?: string): Actor {
    const node = this.#state.runtime.cluster.node(name);
    if (!node.running) throw preconditionFailed('node_not_running');
    return operatorOn(node);
  }

  #vhost(name = '/'): Vhost {
    const vhost = this.#state.vhosts.get(name);
    if (!vhost) throw missing('vhost', name);
    return vhost;
  }

  #user(name: string): User {
    const user = this.#state.users.get(name);
    if (!user) throw missing('user', name);
    return user;
  }
}

/** The protocol keeps clients to this; a longer name could never be sent to one. */
function requireShort(text: string): void {
  const { length } = encodeText(text);
  if (length > 255) throw preconditionFailed(`A short string holds 255 bytes, not ${length}.`);
}

function missing(kind: string, name: string): AmqpError {
  return new AmqpError('NOT_FOUND', `no ${kind} '${name}'`);
}
