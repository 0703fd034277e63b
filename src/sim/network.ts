import type { Broker, Connection, Peer } from '../../broker/index.ts';
import type { OpenPort } from './effects/machine.ts';
import { type ActorSpec, hostOf, type Login, nodesOf, type Scenario } from './scenario.ts';

const AMQP_PORT = 5672;
const USUAL_PORTS: readonly OpenPort[] = [{ port: AMQP_PORT, isNode: true }];
const LOOPBACK = '127.0.0.1';
const LOCAL_HOSTS = ['', 'localhost', LOOPBACK, '::1'];

/** The node that a client reached, or what Node would say of its failure. */
export type Dialled = { node: string } | { syscall: string; code: string; detail: string };

export const nodeAddress = (nodes: readonly string[], node: string): string => `10.0.0.${11 + nodes.indexOf(node)}`;

/** How actors find and reach the nodes. */
export class Network {
  readonly nodes: readonly [string, ...string[]];
  readonly #broker: Broker;
  readonly #actors: Record<string, ActorSpec> = {};
  readonly #ports = new Map<string, readonly OpenPort[]>();

  constructor(broker: Broker, scenario: Scenario) {
    this.#broker = broker;
    this.nodes = nodesOf(scenario);
  }

  admit(actor: string, spec: ActorSpec): void {
    this.#actors[actor] = spec;
  }

  addressOf(node: string): string {
    return nodeAddress(this.nodes, node);
  }

  setPorts(node: string, ports: readonly OpenPort[]): void {
    this.#ports.set(node, ports);
  }

  /** An actor with no address of its own shares a machine with the first node. */
  dial(actor: string, host: string, port: number): Dialled {
    const name = host.toLowerCase();
    const local = LOCAL_HOSTS.includes(name);
    const named = this.nodes.find((node) => name === hostOf(node) || name === this.addressOf(node));
    if (!local && !named) return { syscall: 'getaddrinfo', code: 'ENOTFOUND', detail: host };
    const node = named ?? (this.#actors[actor]?.address ? undefined : this.nodes[0]);
    const ip = named ? this.addressOf(named) : LOOPBACK;
    const open = node ? this.#portAt(node, ip, port) : undefined;
    if (node && open?.isNode && this.#broker.cluster.isRunning(node)) return { node };
    if (open && !open.isNode) return { syscall: 'read', code: 'ECONNRESET', detail: '' };
    return { syscall: 'connect', code: 'ECONNREFUSED', detail: `${ip}:${port}` };
  }

  /** With no node `dialled`, to the first of a background actor's nodes that is up. Undefined if nothing listens. */
  connect(peer: Peer, actor: string, dialled?: string): Connection | undefined {
    const spec = this.#actors[actor];
    const own = (spec?.kind !== 'program' && spec?.nodes) || [this.nodes[0]];
    const listening = own.filter(
      (each) => this.#portAt(each, spec?.address ? this.addressOf(each) : LOOPBACK, AMQP_PORT)?.isNode,
    );
    const node = (dialled ? [dialled] : listening).find((each) => this.#broker.cluster.isRunning(each));
    if (!node) return undefined;
    return this.#broker.connect(peer, {
      node,
      ...(spec?.address && { address: spec.address, local: this.addressOf(node) }),
    });
  }

  loginOf(actor: string): Required<Login> {
    const spec = this.#actors[actor];
    const { user = 'guest', password = 'guest', vhost = '/' }: Login = spec?.kind === 'program' ? {} : { ...spec };
    return { user, password, vhost };
  }

  #portAt(node: string, ip: string, port: number): OpenPort | undefined {
    return (this.#ports.get(node) ?? USUAL_PORTS).find((open) => open.port === port && (open.ip ?? ip) === ip);
  }
}
