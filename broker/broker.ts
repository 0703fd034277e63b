import { Admin } from './admin/admin.ts';
import { ClusterControl } from './cluster/control.ts';
import { startNode, stopNode } from './cluster/lifecycle.ts';
import type { ClusterNode } from './cluster/node.ts';
import { type BrokerConfig, DEFAULT_CONFIG, type NodeConfig } from './config.ts';
import { Connection } from './connections/connection.ts';
import type { Addresses } from './connections/ends.ts';
import { type BrokerHost, Runtime } from './runtime.ts';
import { SharedState } from './shared-state.ts';
import { preconditionFailed } from './wire/errors.ts';
import type { Peer } from './wire/link.ts';

/** One RabbitMQ node, or a cluster of them. It starts out with vhost '/' and user guest. */
export class Broker {
  readonly admin: Admin;
  readonly cluster: ClusterControl;
  readonly #runtime: Runtime;
  readonly #state: SharedState;

  constructor(host: BrokerHost, config: Partial<BrokerConfig> = {}) {
    this.#runtime = new Runtime(host, { ...DEFAULT_CONFIG, ...config });
    this.#state = new SharedState(this.#runtime);
    this.admin = new Admin(this.#state);
    this.cluster = new ClusterControl(this.#state);
    for (const { resources } of this.#runtime.cluster.nodes) resources.add(0, 0);
  }

  /** Whether any node takes clients. */
  get running(): boolean {
    return this.#runtime.cluster.node().serving;
  }

  /** Changes who hears the events, from the next one on. With nobody, none is built. */
  observe(observer: BrokerHost['observe']): void {
    this.#runtime.observe = observer;
  }

  /** Sends connection.start at once. A node that takes no clients closes the peer instead. */
  connect(peer: Peer, info: { node?: string } & Addresses = {}): Connection {
    const node = this.#runtime.cluster.node(info.node);
    const connection = new Connection(this.#state, node, peer, info);
    this.#runtime.run(() => (node.serving ? connection.greet() : connection.drop({ kind: 'node-stopped' })));
    return connection;
  }

  /** Does whatever has fallen due. */
  tick(): void {
    this.#runtime.tick();
  }

  /** Without a name, this and `start` take every node. */
  stop(how: 'shutdown' | 'crash', name?: string): void {
    for (const node of this.#nodes(name)) stopNode(this.#state, node, how);
  }

  /** `config` is the node's whole new rabbitmq.conf: what it leaves out is as the broker was made. */
  start(name?: string, config?: Partial<NodeConfig>): void {
    for (const node of this.#nodes(name)) startNode(this.#state, node, config);
  }

  /** Wipes a stopped node. One of several leaves the cluster; the last takes all the data with it. */
  reset(name?: string): void {
    const { cluster } = this.#runtime;
    const node = cluster.node(name);
    if (node.running) throw preconditionFailed('rabbit_still_running');
    if (!node.joined) return;
    if (cluster.members.length > 1) this.cluster.forget(node.name);
    else this.#runtime.run(() => this.#state.wipe());
  }

  #nodes(name: string | undefined): readonly ClusterNode[] {
    const { cluster } = this.#runtime;
    return name === undefined ? cluster.nodes : [cluster.node(name)];
  }
}
