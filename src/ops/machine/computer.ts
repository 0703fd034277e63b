import { EPOCH } from '../../sim/clock.ts';
import { randomStream } from '../../sim/random.ts';
import type { Booted } from './boot/boot.ts';
import { bulkOf } from './bulk.ts';
import { type Disk, Filesystem } from './files.ts';
import { LONG_AGO } from './seed.ts';
import type { Boot, Machine, Service, System } from './state.ts';

/** A machine and what can be done on it, before its run begins. `LiveComputer` ties it to the run. */
export class Computer {
  readonly machine: Machine;
  /** The machine's own address on the network. */
  readonly address: string;
  #moment = { now: LONG_AGO, free: Number.POSITIVE_INFINITY };

  constructor(machine: Machine, address: string) {
    this.machine = machine;
    this.address = address;
  }

  get now(): number {
    return this.#moment.now;
  }

  get free(): number {
    return this.#moment.free;
  }

  /** The node that runs on this machine now. */
  get running(): Boot | undefined {
    return undefined;
  }

  /** The bytes in large files, deleted ones that are still open among them. */
  get bulk(): number {
    const named = Object.values(this.machine.files).reduce((sum, { text }) => sum + bulkOf(text), 0);
    return Object.values(this.machine.services).reduce((sum, { deleted = 0 }) => sum + deleted, named);
  }

  /** Ends its past, in which the disk had room, and brings it to the run's first moment. */
  wake(free: number): void {
    this.#moment = { now: EPOCH, free };
  }

  nextPid(): number {
    return 700 + 37 * ++this.machine.serial;
  }

  randomName(alphabet: string, length: number): string {
    const random = randomStream(`machine ${++this.machine.serial}`);
    return Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join('');
  }

  randomHex(length: number): string {
    return this.randomName('0123456789abcdef', length);
  }

  systemOf({ by }: Boot): System | undefined {
    return typeof by === 'string' ? this.machine : this.machine.docker?.containers[by.container]?.system;
  }

  files(user: string, system: System = this.machine): Filesystem {
    return new Filesystem(system, user, this.diskUnder(system));
  }

  /** Those that the node has open now. */
  get listeners(): Boot['listeners'] {
    return [];
  }

  startNode({ boot }: Booted): void {
    this.machine.boot = boot;
  }

  stopNode(_how: 'shutdown' | 'crash'): void {}

  /** Starts or stops the actor of a service that has just changed its state. */
  syncActor(_service: Service): void {}

  /** Brings the node's log file up to date. */
  flushLog(): void {}

  protected diskUnder(system: System): Disk {
    return {
      now: () => this.now,
      free: () => this.free,
      added: () => '',
      replaced: (path, unlinked) => {
        const holder = Object.values(this.machine.services).find((s) => s.state === 'active' && s.logFile === path);
        if (holder && unlinked) holder.deleted = (holder.deleted ?? 0) + bulkOf(system.files[path]?.text);
      },
    };
  }
}
