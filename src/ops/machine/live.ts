import type { NodeInfo } from '../../../broker/index.ts';
import { listenersOf } from '../installation.ts';
import { nodeLog } from '../log/log.ts';
import type { Site } from '../site.ts';
import { runtimeIsUp } from '../tools/reach.ts';
import { type Booted, pluginsStartedBy } from './boot/boot.ts';
import { Computer } from './computer.ts';
import { applyEdit, copyOf, editsBetween, editsTo, type MachineChange } from './edits.ts';
import type { Disk } from './files.ts';
import { installationOn } from './installation.ts';
import { portsOf } from './processes.ts';
import { shelve, unshelve } from './shelf.ts';
import type { Boot, Machine, Service, System } from './state.ts';
import { variablesIn } from './variables.ts';

/** A machine in a paused run. Commands change `machine` in place, and `save` puts the difference in the run. */
export class LiveComputer extends Computer {
  /** The run's site, which knows how RabbitMQ is installed here. */
  readonly site: Site;
  #saved: { machine: Machine; bulk: number; ports: string };

  constructor({ machine, address }: Computer, site: Site) {
    super(machine, address);
    for (const edit of editsTo(site.node, site.events())) applyEdit(machine, edit);
    this.site = { ...site, installation: (node) => installationOn(machine, node, site.node) };
    this.#saved = this.#snapshot();
  }

  override get now(): number {
    return Math.floor(this.site.now());
  }

  /** The broker keeps this figure, since its queues use the same disk. */
  override get free(): number {
    return Math.max(0, this.node.disk.free + this.#saved.bulk - this.bulk);
  }

  override get running(): Boot | undefined {
    return runtimeIsUp(this.site, this.site.node) ? this.machine.boot : undefined;
  }

  get node(): NodeInfo {
    return this.site.broker.cluster.node(this.site.node);
  }

  override get listeners(): Boot['listeners'] {
    const open = ['clustering', ...listenersOf(this.site, this.site.node).map(({ protocol }) => protocol)];
    return (this.running?.listeners ?? []).filter(({ protocol }) => open.includes(protocol));
  }

  override startNode({ boot, config, plugins, firstUser }: Booted): void {
    const { site, machine } = this;
    const { node } = site;
    const held = machine.boot?.database ?? boot.database;
    const returning = machine.shelf[boot.database];
    if (held !== boot.database) machine.shelf[held] = shelve(site);
    delete machine.shelf[boot.database];
    machine.boot = boot;
    machine.logged = nodeLog(site, node).length;
    this.save(boot);
    if (held !== boot.database) site.apply({ type: 'reset-node', node });
    if (pluginsStartedBy(plugins).join() !== site.broker.admin.list.plugins(node).join())
      site.apply({ type: 'set-plugins', plugins, node });
    site.apply({ type: 'start-node', node, config });
    if (returning) unshelve(site, returning);
    for (const effect of firstUser) site.apply(effect);
  }

  override stopNode(how: 'shutdown' | 'crash'): void {
    this.site.apply({ type: 'stop-node', node: this.site.node, crash: how === 'crash' });
    this.flushLog();
  }

  override syncActor({ runs, state }: Service): void {
    if (!runs) return;
    const { actor, environmentFile } = runs;
    const env = variablesIn(this.files('root').peek(environmentFile));
    this.site.apply(state === 'active' ? { type: 'start-actor', actor, env } : { type: 'kill', actor });
  }

  override flushLog(): void {
    const { boot } = this.machine;
    if (!boot) return;
    const { files = {} } = this.systemOf(boot) ?? {};
    const [file, unwritten] = [files[boot.logFile], this.#unwritten()];
    if (file?.text !== undefined) files[boot.logFile] = { ...file, text: file.text + this.#named(unwritten) };
    this.machine.logged += unwritten.length;
  }

  save(booted?: Boot): void {
    const { site, node } = this;
    const [before, after] = [this.#saved, this.#snapshot()];
    const change: MachineChange = {
      kind: 'edits',
      node: site.node,
      edits: editsBetween(before.machine, after.machine),
      ...(booted && { booted }),
    };
    this.#saved = after;
    if (change.edits.length > 0) site.apply({ type: 'machine', change });
    if (booted || after.ports !== before.ports)
      site.apply({ type: 'set-ports', node: site.node, ports: portsOf(this.machine) });
    const diskSpace = node.limits.diskSpace + before.bulk - after.bulk;
    if (after.bulk !== before.bulk) site.apply({ type: 'set-limits', node: site.node, limits: { diskSpace } });
  }

  protected override diskUnder(system: System): Disk {
    const disk = super.diskUnder(system);
    const isLog = (path: string): boolean => {
      const { boot } = this.machine;
      return boot?.logFile === path && this.systemOf(boot) === system;
    };
    return {
      ...disk,
      added: (path) => (isLog(path) ? this.#named(this.#unwritten()) : ''),
      replaced: (path, unlinked) => {
        if (isLog(path)) this.flushLog();
        disk.replaced(path, unlinked);
      },
    };
  }

  #unwritten(): string {
    return nodeLog(this.site, this.site.node).slice(this.machine.logged);
  }

  /** The broker knows the node by one name, whatever it booted as. */
  #named(text: string): string {
    return text.replaceAll(this.site.node, () => this.machine.boot?.name ?? this.site.node);
  }

  #snapshot(): { machine: Machine; bulk: number; ports: string } {
    const { files, ...rest } = this.machine;
    return {
      machine: { ...copyOf(rest), files: { ...files } },
      bulk: this.bulk,
      ports: JSON.stringify(portsOf(this.machine)),
    };
  }
}
