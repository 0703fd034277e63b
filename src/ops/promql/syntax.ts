// An expression as a tree that is easy to walk, and the literals in it.
import { RuleError } from './series.ts';

export interface Syntax {
  type: string;
  text: string;
  children: Syntax[];
  /** How far back a selector looks, in milliseconds. */
  offset: number;
}

export const childOf = ({ children }: Syntax, type: string): Syntax | undefined =>
  children.find((child) => child.type === type);

const UNITS = { y: 31_536e6, w: 6_048e5, d: 864e5, h: 36e5, m: 6e4, s: 1e3, ms: 1 };

const DURATION = new RegExp(
  `^${Object.keys(UNITS)
    .map((unit) => `(?:(\\d+)${unit})?`)
    .join('')}$`,
);

/** Such as `1h30m`, in milliseconds. */
export function durationOf(text: string): number {
  const counts = text === '0' ? [] : text && DURATION.exec(text)?.slice(1);
  if (!counts) throw new RuleError(`not a valid duration string: "${text}"`);
  return Object.values(UNITS).reduce((sum, size, i) => sum + size * Number(counts[i] ?? 0), 0);
}

/** Only the escapes that a label's value or a pattern is likely to hold. */
export function stringOf({ text }: Syntax): string {
  if (text.length < 2 || text.at(-1) !== text[0]) throw new RuleError('parse error: unterminated quoted string');
  return text.startsWith('`') ? text.slice(1, -1) : text.slice(1, -1).replace(/\\([\\"'])/g, '$1');
}
