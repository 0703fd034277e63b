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

const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const ESCAPE = /\\(?:([0-7]{3})|(x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4})|(.))/gs;

/** As in Go, an escape that means nothing is an error, so a pattern's dot is written `"\\."`. */
export function stringOf({ text }: Syntax): string {
  const [quote] = text;
  if (text.length < 2 || text.at(-1) !== quote) throw new RuleError('parse error: unterminated quoted string');
  if (quote === '`') return text.slice(1, -1);
  return text.slice(1, -1).replace(ESCAPE, (_, octal?: string, hex?: string, letter = '') => {
    if (!letter) return String.fromCharCode(hex ? Number.parseInt(hex.slice(1), 16) : Number(`0o${octal}`));
    const meant = letter === '\\' || letter === quote ? letter : CONTROLS[letter];
    if (meant) return meant;
    const code = letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    throw new RuleError(`parse error: unknown escape sequence U+${code} '${letter}'`);
  });
}
