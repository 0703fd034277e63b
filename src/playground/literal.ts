/** JSON's escapes, for single quotes, and for the two line breaks that JSON allows and that end a comment. */
const ESCAPES: Record<string, string> = { '\\"': '"', "'": "\\'", '\u2028': '\\u2028', '\u2029': '\\u2029' };

const quoted = (text: string): string =>
  `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|['\u2028\u2029]/g, (found) => ESCAPES[found] ?? found)}'`;

const keyOf = (name: string): string =>
  name === '__proto__' ? `[${quoted(name)}]` : /^[a-z]\w*$/i.test(name) ? name : quoted(name);

/** A value as JavaScript source. Whatever a name or a body holds, it stays data. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{ ${entries.map(([name, inner]) => `${keyOf(name)}: ${literal(inner)}`).join(', ')} }`;
}
