// What the tools, the HTTP API and files of definitions need beyond the built-in JSON.

/** Tables are walked by recursion. */
export const MOST_DEPTH = 100;
const TOKEN = /\s*(?:[[\]{}:,]|"(?:[^"\\\n]|\\["\\/bfnrtu])*"|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)/gy;

/** The text from the first token that is out of place. Each browser's `JSON.parse` says this in its own way, or not at all. */
export function unreadPart(text: string): string {
  const closers: string[] = [];
  /** The first characters of the tokens that may come next, with `0` for any plain value. */
  let allowed = '[{"0';
  let read = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    const kind = /[[\]{}:,"]/.exec(token)?.[0] ?? '0';
    if (!allowed.includes(kind)) break;
    read += token.length;
    const wasKey = !allowed.includes('0') && kind === '"';
    if (kind === '[' || kind === '{') closers.push(kind === '[' ? ']' : '}');
    if (kind === ']' || kind === '}') closers.pop();
    const closer = closers.at(-1);
    const next = { '[': '[{"0]', '{': '"}', ':': '[{"0', ',': closer === '}' ? '"' : '[{"0' }[kind];
    allowed = wasKey ? ':' : (next ?? (closer ? `,${closer}` : ''));
  }
  return text.slice(read).trimStart();
}

export function isTooDeep(text: string): boolean {
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    depth += /[[{]$/.test(token) ? 1 : /[\]}]$/.test(token) ? -1 : 0;
    if (depth > MOST_DEPTH) return true;
  }
  return false;
}

export const TOO_DEEP = `JSON that is nested more than ${MOST_DEPTH} deep`;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A client's table may hold a 64-bit integer, which `JSON.stringify` refuses. */
export const jsonText = (value: unknown): string =>
  JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? Number(each) : each));
