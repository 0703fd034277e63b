import type { Definitions } from '../ops/definitions/file.ts';

const SECRET_NAME = /passw|secret|credential/i;
const REMOVED = 'REMOVED';

/**
 * Takes out users' passwords and hashes, and any that were written into a name, a description or an argument.
 * The values of parameters, where shovels and federation keep theirs, were not kept.
 */
export function withoutSecrets(definitions: Definitions): { definitions: Definitions; count: number } {
  let count = 0;
  const changed = (before: string, after: string): string => {
    if (after !== before) count++;
    return after;
  };
  const clean = (value: unknown, name = ''): unknown => {
    if (typeof value === 'string') return changed(value, SECRET_NAME.test(name) ? REMOVED : withoutLogins(value));
    if (Array.isArray(value)) return value.map((inner) => clean(inner, name));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [clean(key), clean(inner, key)]));
  };
  const users = definitions.users.map(({ password, password_hash: hash, ...user }) => {
    if (password || hash) count++;
    return user;
  });
  const cleaned = clean({ ...definitions, users }) as Definitions;
  return { definitions: cleaned, count };
}

/** A password may hold `/` or `@` itself, so all goes that stands between a scheme and the last `@`. */
function withoutLogins(text: string): string {
  if (!text.includes('://')) return text;
  return text.replace(/\S+/g, (word) => {
    const [start, end] = [word.indexOf('://') + 3, word.lastIndexOf('@') + 1];
    const address = start > 2 && end > start ? word.slice(0, start) + word.slice(end) : word;
    return address.replace(/([?&]\w{0,20}(?:password|secret|token)=)[^&]*/gi, `$1${REMOVED}`);
  });
}
