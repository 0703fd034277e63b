// A table's value as a person types it: JSON where it is JSON, and otherwise text.

export function readValue(text: string): unknown {
  try {
    const value = JSON.parse(text);
    // An identifier of many digits would lose its last ones.
    return typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER) ? text : value;
  } catch {
    return text;
  }
}

export const writeValue = (value: unknown): string =>
  typeof value === 'string' && readValue(value) === value ? value : JSON.stringify(value);
