// Laying out a machine's files before anyone uses it.
import { EPOCH } from '../../sim/clock.ts';
import { parentOf } from '../paths.ts';
import { bulkText } from './bulk.ts';
import { treeOf } from './files.ts';
import type { FileSpec } from './spec.ts';
import type { FileEntry, Machine, Service, ServiceDefinition, System } from './state.ts';

export const LONG_AGO = EPOCH - 3 * 86_400_000;

export function bareMachine(os: System['os'], hostname: string): Machine {
  return { os, hostname, files: {}, services: {}, packages: {}, held: [], shelf: {}, logged: 0, serial: 0 };
}

export function seedDirectory(system: System, path: string, owner = 'root', mode = 0o755, group = owner): void {
  if (path.includes('/') && path !== '/' && !system.files[parentOf(path)]) seedDirectory(system, parentOf(path));
  system.files[path] = { owner, group, mode, modified: LONG_AGO };
}

export function seedFiles(system: System, files: Record<string, FileSpec>): void {
  for (const [path, spec] of Object.entries(files)) {
    if (!system.files[parentOf(path)]) seedDirectory(system, parentOf(path));
    const old = system.files[path];
    const given = typeof spec === 'string' ? { text: spec } : spec;
    const { size, owner = old?.owner ?? 'root', mode = old?.mode ?? 0o644 } = given;
    const text = size ? bulkText(size) : (given.text ?? old?.text ?? '');
    system.files[path] = { owner, group: owner, mode, modified: LONG_AGO, text };
  }
}

export function giveTree(system: System, top: string, owner: string): void {
  for (const path of treeOf(system, top))
    system.files[path] = { ...(system.files[path] as FileEntry), owner, group: owner };
}

export const newService = (definition: ServiceDefinition): Service => ({
  ...definition,
  enabled: true,
  state: 'inactive',
  pid: 0,
  since: LONG_AGO,
  sockets: [],
  journal: '',
});
