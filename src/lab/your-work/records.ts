// All that this browser's localStorage holds of Warren, and how a second browser's is merged into it.
import { contentOf, isTextList, spareKey } from '../storage.ts';

/** By key, each as it is stored: one in a later release's format is carried along unread. */
export type Records = Record<string, string>;

export interface Spare {
  key: string;
  /** The key of the record that it is another version of. */
  of: string;
  content: string;
}

export type Outcome = 'added' | 'same' | 'set-aside' | 'no-room';

export const isRecordKey = (key: string): boolean => key.startsWith('warren:');

const originalOf = (key: string): string | undefined => /^warren:spare:\w*:(warren:.*)/s.exec(key)?.[1];

export function allRecords(): Records {
  const keys = Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i) as string);
  return Object.fromEntries(
    keys
      .filter(isRecordKey)
      .sort()
      .map((key) => [key, contentOf(localStorage.getItem(key) as string)]),
  );
}

export const sparesIn = (records: Records): Spare[] =>
  Object.entries(records).flatMap(([key, content]) => {
    const of = originalOf(key);
    return of ? { key, of, content } : [];
  });

/** Nothing if the record is not in a format that this release reads. */
export function fieldOf(content: string, field: string): unknown {
  try {
    const record = JSON.parse(content);
    return record.version === 1 ? record[field] : undefined;
  } catch {
    return undefined;
  }
}

/** Goals add up. Of two versions of anything else, this browser's stays in place and the other becomes a spare. */
export function mergeRecords(theirs: Records): Outcome[] {
  const spares = new Set(sparesIn(allRecords()).map(({ of, content }) => of + content));
  const merge = (key: string, content: string): Outcome => {
    const stored = localStorage.getItem(key);
    const [goals, more] = [stored ?? '', content].map((each) => fieldOf(each, 'goals'));
    if (stored === null) {
      localStorage.setItem(key, content);
      return 'added';
    }
    if (isTextList(goals) && isTextList(more)) {
      if (more.every((goal) => goals.includes(goal))) return 'same';
      localStorage.setItem(key, JSON.stringify({ version: 1, goals: [...new Set([...goals, ...more])] }));
      return 'added';
    }
    // Which incident was open last is not work.
    if (contentOf(stored) === content || spares.has(key + content) || /^warren:incident:.*\/last$/.test(key))
      return 'same';
    setAside(key, content);
    spares.add(key + content);
    return 'set-aside';
  };
  const isSpare = ([key]: [string, string]): number => Number(originalOf(key) !== undefined);
  return Object.entries(theirs)
    .sort((a, b) => isSpare(a) - isSpare(b))
    .map(([key, content]) => {
      try {
        return merge(originalOf(key) ?? key, contentOf(content));
      } catch {
        return 'no-room';
      }
    });
}

function setAside(key: string, content: string): void {
  localStorage.setItem(spareKey(Math.random().toString(36).slice(2), key), content);
}

/** Puts a spare in use, and makes a spare of what was. In this order, running out of room loses neither. */
export function swap({ key, of, content }: Spare): void {
  const stored = localStorage.getItem(of);
  if (stored !== null && contentOf(stored) !== content) setAside(of, contentOf(stored));
  localStorage.setItem(of, content);
  localStorage.removeItem(key);
}
