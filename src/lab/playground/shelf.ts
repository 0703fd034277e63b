// The sketches kept in this browser. docs/playground.md describes the format.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { SKETCH_VERSION, type Sketch } from '../../playground/sketch.ts';
import { jsonOf } from '../../playground/source.ts';
import { freeName } from '../../playground/things.ts';

export interface Label {
  id: string;
  version: number;
  name: string;
  /** Counts its saves, so that a tab can tell that another has been there. */
  revision: number;
  savedAt: number;
}

/** A sketch as this tab last read or wrote it. */
export interface Stored {
  sketch: Sketch;
  revision: number;
}

interface Schema extends DBSchema {
  labels: { key: string; value: Label };
  fields: { key: [id: string, field: string]; value: { id: string; field: string; json: string } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('warren-playground', 1, {
    upgrade(fresh) {
      fresh.createObjectStore('labels', { keyPath: 'id' });
      fresh.createObjectStore('fields', { keyPath: ['id', 'field'] });
    },
  });
  return opened;
}

const fieldsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** The latest first. */
export const labels = async (): Promise<Label[]> =>
  (await (await database()).getAll('labels')).sort((a, b) => b.savedAt - a.savedAt);

/** Throws a LinkError for one that this release cannot read. */
export async function load(id: string): Promise<Stored | undefined> {
  const { readSketch } = await import('../../playground/schema.ts');
  const reading = (await database()).transaction(['labels', 'fields']);
  const [label, fields] = await Promise.all([
    reading.objectStore('labels').get(id),
    reading.objectStore('fields').getAll(fieldsOf(id)),
  ]);
  const json = Object.fromEntries(fields.map(({ field, json }) => [field, JSON.parse(json)]));
  return label && { sketch: readSketch(json), revision: label.revision };
}

/** Writes the fields that differ from `known`. Gives nothing, and writes nothing, if another tab has saved it since. */
export async function save(id: string, sketch: Sketch, known?: Stored): Promise<Stored | undefined> {
  const writing = (await database()).transaction(['labels', 'fields'], 'readwrite');
  const [labelStore, fieldStore] = [writing.objectStore('labels'), writing.objectStore('fields')];
  const write = async (): Promise<Stored | undefined> => {
    const label = await labelStore.get(id);
    if (label && label.revision !== known?.revision) return undefined;
    const before: Partial<Sketch> = (label && known?.sketch) ?? {};
    const revision = (known?.revision ?? 0) + 1;
    const changed = (Object.keys({ ...before, ...sketch }) as (keyof Sketch)[]).filter(
      (field) => sketch[field] !== before[field],
    );
    for (const field of changed) {
      if (sketch[field] === undefined) await fieldStore.delete([id, field]);
      else await fieldStore.put({ id, field, json: jsonOf(sketch[field]) });
    }
    await labelStore.put({ id, version: SKETCH_VERSION, name: sketch.name, revision, savedAt: Date.now() });
    return { sketch, revision };
  };
  return (await Promise.all([write(), writing.done]))[0];
}

export async function discard(id: string): Promise<void> {
  const writing = (await database()).transaction(['labels', 'fields'], 'readwrite');
  await Promise.all([
    writing.objectStore('labels').delete(id),
    writing.objectStore('fields').delete(fieldsOf(id)),
    writing.done,
  ]);
}

export async function allSketches(): Promise<Sketch[]> {
  const readable = (await labels()).filter(({ version }) => version <= SKETCH_VERSION);
  return (await Promise.all(readable.map(({ id }) => load(id)))).flatMap((stored) => stored?.sketch ?? []);
}

/** Under a name that is free, and in no other's place. */
export async function addSketch(sketch: Sketch): Promise<void> {
  const taken = (await labels()).map(({ name }) => name);
  await save(newId(), { ...sketch, name: freeName(sketch.name, taken, ' ') });
}
