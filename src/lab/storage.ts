// What a learner keeps in this browser. docs/saved-work.md describes the formats.

const VERSION = 1;
/** Marks what this tab wrote. */
const TAB = Math.random().toString(36).slice(2);

/** Fired on the document when a goal is first met. */
export const PROGRESS_EVENT = 'warren:progress';

/** With `set-aside`, another tab had changed the same record, and its version is now a spare. */
export type StorageTrouble = 'unavailable' | 'unreadable' | 'set-aside';

/** Where a version of a record is kept that would otherwise have been written over. */
export const spareKey = (owner: string, key: string): string => `warren:spare:${owner}:${key}`;

/** A stored record without the mark of its tab. */
export const contentOf = (stored: string): string => stored.replace(/,"by":"\w*"}$/, '}');

/** One record for each file and for each lab, so that a tab overwrites only what it changed. */
export class Saved {
  readonly #lesson: string;
  readonly #onTrouble: (trouble: StorageTrouble) => void;
  /** The records that this tab's work began from, or last wrote. */
  readonly #known = new Map<string, string | undefined>();

  constructor(lesson: string, onTrouble: (trouble: StorageTrouble) => void = () => {}) {
    this.#lesson = lesson;
    this.#onTrouble = onTrouble;
  }

  code(file: string): string | undefined {
    return this.#open(this.#key('code', file), 'text', isText);
  }

  saveCode(file: string, text: string): void {
    this.#write(this.#key('code', file), 'text', isText, () => text, true);
  }

  goals(lab: string): string[] {
    return this.#read(this.#key('progress', lab), 'goals', isTextList)?.value ?? [];
  }

  saveGoal(lab: string, goal: string): void {
    this.#write(this.#key('progress', lab), 'goals', isTextList, (goals = []) => [...new Set([...goals, goal])]);
  }

  incident<Work>(seed: number, isWork: (value: unknown) => value is Work): Work | undefined {
    return this.#open(this.#key('incident', String(seed)), 'work', isWork);
  }

  saveIncident<Work>(seed: number, isWork: (value: unknown) => value is Work, work: Work): void {
    this.#write(this.#key('incident', String(seed)), 'work', isWork, () => work, true);
  }

  lastSeed(): number | undefined {
    return this.#read(this.#key('incident', 'last'), 'seed', isSeed)?.value;
  }

  saveLastSeed(seed: number): void {
    this.#write(this.#key('incident', 'last'), 'seed', isSeed, () => seed);
  }

  #key(kind: 'code' | 'progress' | 'incident', name: string): string {
    return `warren:${kind}:${this.#lesson}/${name}`;
  }

  #open<Value>(key: string, field: string, isValid: Check<Value>): Value | undefined {
    const found = this.#read(key, field, isValid);
    this.#known.set(key, found?.content);
    return found?.value;
  }

  /** Gives nothing if the record cannot be read, and an empty result if there is none. */
  #read<Value>(
    key: string,
    field: string,
    isValid: Check<Value>,
  ): { value?: Value; content?: string; by?: string } | undefined {
    try {
      const stored = localStorage.getItem(key);
      if (stored === null) return {};
      const record = JSON.parse(stored);
      if (record?.version === VERSION && isValid(record[field]))
        return { value: record[field], content: contentOf(stored), by: record.by };
      this.#onTrouble('unreadable');
    } catch (error) {
      this.#onTrouble(error instanceof SyntaxError ? 'unreadable' : 'unavailable');
    }
    return undefined;
  }

  /**
   * A record that cannot be read may be from a later release, so it is never written over. A `whole` one is replaced
   * rather than added to, so what another tab has put there since is set aside first: one spare for each tab.
   */
  #write<Value>(
    key: string,
    field: string,
    isValid: Check<Value>,
    update: (old?: Value) => Value,
    whole = false,
  ): void {
    const old = this.#read(key, field, isValid);
    if (!old) return;
    const record = { version: VERSION, [field]: update(old.value) };
    const content = JSON.stringify(record);
    try {
      if (whole && old.content && old.by !== TAB && ![content, this.#known.get(key)].includes(old.content)) {
        localStorage.setItem(spareKey(old.by ?? Date.now().toString(36), key), old.content);
        this.#onTrouble('set-aside');
      }
      localStorage.setItem(key, whole ? JSON.stringify({ ...record, by: TAB }) : content);
      localStorage.removeItem(spareKey(TAB, key));
      this.#known.set(key, content);
    } catch {
      this.#onTrouble('unavailable');
    }
  }
}

type Check<Value> = (value: unknown) => value is Value;

const isText = (value: unknown): value is string => typeof value === 'string';
const isSeed = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;
export const isTextList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);
