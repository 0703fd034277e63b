// A machine changes by edits that the run records, so it rewinds with the run.

import type { TraceEvent } from '../../sim/trace.ts';
import { isRecord } from '../json.ts';
import type { Boot } from './state.ts';

/** With neither `value` nor `append`, what is at the path is deleted. */
export interface Edit {
  path: string[];
  value?: unknown;
  append?: string;
}

export interface MachineChange {
  kind: 'edits';
  /** Whose machine it is. */
  node: string;
  edits: Edit[];
  /** The whole of a boot that has just succeeded, for goals to read. */
  booted?: Boot;
}

type Tree = Record<string, unknown>;

/** Texts are shared and not copied, so that comparing two states does not have to read them. */
export function copyOf<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (!isRecord(value)) return value;
  const copy: Tree = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy as Value;
}

export function editsBetween(before: unknown, after: unknown, path: string[] = []): Edit[] {
  if (isRecord(before) && isRecord(after)) {
    const edits: Edit[] = [];
    for (const key in before) if (!(key in after)) edits.push({ path: [...path, key] });
    for (const key in after)
      if (before[key] !== after[key]) edits.push(...editsBetween(before[key], after[key], [...path, key]));
    return edits;
  }
  if (Array.isArray(after) && JSON.stringify(before) === JSON.stringify(after)) return [];
  if (after === undefined) return [{ path }];
  if (typeof before === 'string' && typeof after === 'string' && before.includes('\n') && after.startsWith(before))
    return [{ path, append: after.slice(before.length) }];
  return [{ path, value: copyOf(after) }];
}

export function applyEdit(root: object, { path, value, append }: Edit): void {
  const parent = path.slice(0, -1).reduce((tree, key) => tree[key] as Tree, root as Tree);
  const key = path.at(-1) as string;
  if (append !== undefined) parent[key] += append;
  else if (value === undefined) delete parent[key];
  else parent[key] = copyOf(value);
}

export const changeIn = (event: TraceEvent): MachineChange | undefined =>
  event.type === 'struck' && event.effect.type === 'machine' ? (event.effect.change as MachineChange) : undefined;

export const editsTo = (node: string, events: readonly TraceEvent[]): Edit[] =>
  events.flatMap((event) => {
    const change = changeIn(event);
    return change?.node === node ? change.edits : [];
  });
