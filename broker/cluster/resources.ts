import type { Limits, Threshold } from '../config.ts';
import type { AlarmResource } from '../events.ts';
import type { Runtime } from '../runtime.ts';
import type { Timer } from '../timers.ts';
import { Disk } from './disk.ts';
import type { ClusterNode } from './node.ts';

/** About what RabbitMQ takes, in bytes. */
export const MEMORY = {
  node: 140e6,
  connection: 60_000,
  channel: 20_000,
  queue: 14_000,
  quorumMessage: 32,
  unacked: 1000,
};
/** How long a node takes to see that it is back within a limit. */
const MONITOR_INTERVAL = { memory: 1000, disk: 10_000 };
const RESOURCES = ['memory', 'disk'] as const;

/** One node's use of memory and disk, and the alarms that follow from it. */
export class Resources {
  readonly raised = new Set<AlarmResource>();
  readonly disk: Disk;
  limits: Limits;
  memoryUsed = MEMORY.node;
  diskUsed = 0;
  memoryLimit = Infinity;
  diskLimit = 0;
  #diskAllowed = Infinity;
  readonly #runtime: Runtime;
  readonly #node: ClusterNode;
  readonly #monitor: Timer;

  constructor(runtime: Runtime, node: ClusterNode) {
    this.#runtime = runtime;
    this.#node = node;
    this.#monitor = runtime.timer(() => this.check(), 'awaited');
    this.disk = new Disk(runtime, () => this.limits.diskWriteTime);
    this.limits = node.config;
    this.setLimits({});
  }

  get diskFree(): number {
    return Math.max(0, this.limits.diskSpace - this.diskUsed);
  }

  add(memory: number, disk: number): void {
    this.memoryUsed += memory;
    this.diskUsed += disk;
    if (this.memoryUsed > this.memoryLimit || this.diskUsed > this.#diskAllowed || this.raised.size > 0) this.#review();
  }

  setLimits(changes: Partial<Limits>): void {
    const { totalMemory, diskSpace, diskWriteTime, memoryWatermark, diskFreeLimit } = { ...this.limits, ...changes };
    this.limits = { totalMemory, diskSpace, diskWriteTime, memoryWatermark, diskFreeLimit };
    this.memoryLimit = Math.min(totalMemory, bytesOf(memoryWatermark, totalMemory));
    this.diskLimit = bytesOf(diskFreeLimit, totalMemory);
    this.#diskAllowed = diskSpace - this.diskLimit;
  }

  check(): void {
    this.#monitor.clear();
    for (const resource of RESOURCES) this.#setAlarm(resource, this.#isShort(resource));
  }

  #review(): void {
    for (const resource of RESOURCES) {
      if (this.#isShort(resource)) this.#setAlarm(resource, true);
      else if (this.raised.has(resource)) {
        this.#monitor.set(Math.min(this.#monitor.due, this.#runtime.host.now() + MONITOR_INTERVAL[resource]));
      }
    }
  }

  #isShort(resource: AlarmResource): boolean {
    if (!this.#node.running) return false;
    if (resource === 'disk') return this.diskFree < this.diskLimit;
    return this.memoryUsed > this.memoryLimit || this.#runtime.backlog.tooLarge;
  }

  #setAlarm(resource: AlarmResource, raised: boolean): void {
    if (raised === this.raised.has(resource)) return;
    if (raised) this.raised.add(resource);
    else this.raised.delete(resource);
    const [used, limit] = resource === 'disk' ? [this.diskFree, this.diskLimit] : [this.memoryUsed, this.memoryLimit];
    this.#runtime.observe?.({ type: 'alarm', node: this.#node.name, resource, raised, used, limit });
    this.#runtime.cluster.spreadAlarms();
  }
}

function bytesOf(threshold: Threshold, totalMemory: number): number {
  return 'absolute' in threshold ? threshold.absolute : Math.floor(threshold.relative * totalMemory);
}
