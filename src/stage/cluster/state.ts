import type { AlarmResource } from '../../../broker/index.ts';
import type { TraceEvent } from '../../sim/trace.ts';
import { Replicas } from './replicas.ts';

export interface NodeState {
  status: 'running' | 'waiting' | 'shutdown' | 'crash';
  joined: boolean;
  alarms: Set<AlarmResource>;
}

export interface Client {
  actor: string | undefined;
  node: string;
  blocked: boolean;
}

const pairOf = (ends: readonly string[]): string => ends.toSorted().join(' ');

/** How the nodes stand, and what is on each. A broker of one node is the smallest case. */
export class ClusterState {
  readonly nodes: Map<string, NodeState>;
  /** By connection. */
  readonly clients = new Map<number, Client>();
  /** The node of each queue that has only one. */
  readonly homes = new Map<string, string>();
  readonly replicas = new Map<string, Replicas>();
  readonly unavailable = new Set<string>();
  private readonly cuts = new Set<string>();

  constructor(nodes: readonly string[]) {
    this.nodes = new Map(nodes.map((name) => [name, { status: 'running', joined: true, alarms: new Set() }]));
  }

  get anyRunning(): boolean {
    return [...this.nodes.keys()].some((node) => this.isRunning(node));
  }

  get anyCut(): boolean {
    return this.cuts.size > 0;
  }

  isRunning(node: string): boolean {
    return this.nodes.get(node)?.status === 'running';
  }

  isCut(ends: readonly [string, string]): boolean {
    return this.cuts.has(pairOf(ends));
  }

  isBlocked(actor: string): boolean {
    return [...this.clients.values()].some((client) => client.actor === actor && client.blocked);
  }

  /** `place` is the event's own in the trace. */
  apply(event: TraceEvent, place: number): void {
    if ('queue' in event) this.replicas.get(event.queue)?.apply(event, place);
    switch (event.type) {
      case 'node-started':
      case 'node-waiting':
        this.set(event.node, { status: event.type === 'node-started' ? 'running' : 'waiting' });
        break;
      case 'node-stopped':
        this.set(event.node, { status: event.how, alarms: new Set() });
        for (const replicas of this.replicas.values()) replicas.stop(event.node);
        break;
      case 'node-joined':
      case 'node-forgotten':
        this.set(event.node, { joined: event.type === 'node-joined' });
        break;
      case 'alarm':
        this.nodes.get(event.node)?.alarms[event.raised ? 'add' : 'delete'](event.resource);
        break;
      case 'link-cut':
      case 'link-healed':
        this.cuts[event.type === 'link-cut' ? 'add' : 'delete'](pairOf(event.between));
        break;
      case 'connection-opened':
        this.clients.set(event.connection, { actor: event.actor, node: event.node, blocked: false });
        break;
      case 'connection-blocked':
        Object.assign(this.clients.get(event.connection) ?? {}, { blocked: event.blocked });
        break;
      case 'connection-closed':
        this.clients.delete(event.connection);
        break;
      case 'queue-declared':
        if (event.members) this.replicas.set(event.queue, new Replicas(event.node, event.members));
        else this.homes.set(event.queue, event.node);
        break;
      case 'queue-deleted':
        for (const byQueue of [this.replicas, this.homes, this.unavailable]) byQueue.delete(event.queue);
        break;
      case 'queue-availability':
        this.unavailable[event.available ? 'delete' : 'add'](event.queue);
        break;
    }
  }

  private set(node: string, changes: Partial<NodeState>): void {
    Object.assign(this.nodes.get(node) ?? {}, changes);
  }
}
