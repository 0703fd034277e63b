// Finding and ordering the rows of the broker's listings, and the keys of their tables.

export interface Named {
  vhost?: string;
  name: string;
}

/** Tells a row from the others of its listing, and finds it again in another snapshot. */
export const keyOf = ({ vhost = '', name }: Named): string => `${vhost}\0${name}`;

export const byKey = <Row extends Named>(rows: readonly Row[] = []): Map<string, Row> =>
  new Map(rows.map((row) => [keyOf(row), row]));

/** As Erlang sorts text, with no regard to language. */
const inOrder = (a: string, b: string): number => (a < b ? -1 : 1);

export const inNameOrder = <Row extends Named>(rows: Row[]): Row[] => rows.toSorted((a, b) => inOrder(a.name, b.name));

export const entriesInOrder = <Value>(entries: Iterable<[string, Value]>): [string, Value][] =>
  [...entries].sort(([a], [b]) => inOrder(a, b));

export const inKeyOrder = <Value>(table: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(entriesInOrder(Object.entries(table)));
