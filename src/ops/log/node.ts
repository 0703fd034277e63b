// What a node logs of itself, its alarms, its peers and its Raft members.
import type { EventOf, TraceEvent } from '../../sim/trace.ts';
import { queueProcess } from '../pids.ts';

export type Line = [level: 'info' | 'notice' | 'warning' | 'error', process: number, text: string];

/** The numbers that these processes have on a real node. */
export const PROCESS = { boot: 209, alarms: 275, memory: 277, disk: 279, peers: 365, operator: 553 };

const STARS = '*'.repeat(58);
const mebibytes = (bytes: number): string => `${Math.floor(bytes / 2 ** 20)} MiB (${bytes} bytes)`;

export class NodeLines {
  readonly #node: string;
  readonly #totalMemory: number;
  readonly #alarmed = { memory: new Set<string>(), disk: new Set<string>() };
  /** By the queue's process. */
  readonly #committed = new Map<number, number>();
  #stopped = false;

  constructor(node: string, totalMemory: number) {
    this.#node = node;
    this.#totalMemory = totalMemory;
  }

  of(event: TraceEvent): Line[] | undefined {
    if (event.type === 'alarm') return this.#alarm(event);
    if (event.type === 'raft-committed') this.#committed.set(queueProcess(event.vhost, event.queue), event.index);
    if (!('node' in event) || event.node !== this.#node) return undefined;
    switch (event.type) {
      case 'node-started':
        this.#stopped = false;
        return [['info', PROCESS.boot, 'Ready to start client connection listeners']];
      case 'node-stopped':
        this.#stopped = true;
        return event.how === 'shutdown' ? [['info', PROCESS.operator, 'RabbitMQ is asked to stop...']] : undefined;
      case 'limit-set':
        return event.resource === 'memory'
          ? [
              [
                'info',
                PROCESS.memory,
                `Memory high watermark set to ${mebibytes(event.limit)} of ${mebibytes(this.#totalMemory)} total`,
              ],
            ]
          : [['info', PROCESS.disk, `Disk free limit set to ${Math.floor(event.limit / 1e6)}MB`]];
      case 'peer-down':
        return [['info', PROCESS.peers, `rabbit on node ${event.peer} down\nnode ${event.peer} down: ${event.why}`]];
      case 'peer-up':
        return [['info', PROCESS.peers, `node ${event.peer} up\nrabbit on node ${event.peer} up`]];
      case 'raft-role':
        return event.role === 'leader' ? [this.#elected(event)] : undefined;
      default:
        return undefined;
    }
  }

  #elected({ vhost, queue, term }: EventOf<'raft-role'>): Line {
    const process = queueProcess(vhost, queue);
    const state = `in term: ${term} machine version: 7, last applied ${this.#committed.get(process) ?? 2}`;
    return ['notice', process, `queue '${queue}' in vhost '${vhost}': candidate -> leader ${state}`];
  }

  /** Every running node logs an alarm, and only its own node the figures. */
  #alarm({ node, resource, raised, used, limit }: EventOf<'alarm'>): Line[] | undefined {
    const alarmed = this.#alarmed[resource];
    if (raised) alarmed.add(node);
    else alarmed.delete(node);
    if (this.#stopped) return undefined;
    const figures: Line =
      resource === 'memory'
        ? [
            'info',
            PROCESS.memory,
            `vm_memory_high_watermark ${raised ? 'set' : 'clear'}. Memory used:${used} allowed:${limit}`,
          ]
        : [
            'info',
            PROCESS.disk,
            `Free disk space is ${raised ? 'in' : ''}sufficient. Free bytes: ${used}. Limit: ${limit}`,
          ];
    const alarm = `${resource} resource limit alarm`;
    const text = raised
      ? `${alarm} set on node ${node}.\n\n${STARS}\n*** Publishers will be blocked until this alarm clears ***\n${STARS}\n`
      : `${alarm} cleared on node ${node}${alarmed.size > 0 ? '' : `\n${alarm} cleared across the cluster`}`;
    return [...(node === this.#node ? [figures] : []), ['warning', PROCESS.alarms, text]];
  }
}
