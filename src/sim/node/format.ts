import { restack } from './foreign-stacks.ts';
import { format as formatAnything } from './inspect.ts';

/** Node writes these as `String` does. */
const isPlain = (value: unknown): boolean =>
  typeof value === 'string' ||
  typeof value === 'boolean' ||
  value === undefined ||
  value === null ||
  (typeof value === 'number' && !Object.is(value, -0));

/** Node's `util.format`. Most programs print only words and numbers, and then a page need not fetch the library. */
export function format(...values: unknown[]): string {
  for (const value of values) restack(value);
  if (!values.every(isPlain)) return formatAnything(...values);
  const [first, ...rest] = values;
  if (typeof first !== 'string' || rest.length === 0) return values.map(String).join(' ');
  if (/%[^sd]/.test(first)) return formatAnything(...values);
  const filled = first.replace(/%[sd]/g, (blank) => {
    if (rest.length === 0) return blank;
    const value = blank === '%d' ? Number(rest.shift()) : rest.shift();
    return Object.is(value, -0) ? '-0' : String(value);
  });
  return [filled, ...rest.map(String)].join(' ');
}
