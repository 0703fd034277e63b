// The values in a tool's tables. RabbitMQ holds them as Erlang terms, which shows in how each formatter prints them.

import { erlangBinary, type Field, type PlainTable, tableFrom } from '../../../broker/index.ts';
import { entriesInOrder } from '../rows.ts';

export type Term =
  | string
  | number
  | boolean
  | readonly Term[]
  | { atom: string }
  | { tuple: readonly Term[] }
  /** Such as a pid, which each formatter prints in a way of its own. */
  | { text: string; erlang: string; json: unknown };

const LINE_WIDTH = 79;

export const atom = (name: string): Term => ({ atom: name });
export const tuple = (...items: Term[]): Term => ({ tuple: items });
/** What a column holds where it does not apply. */
export const NOTHING = atom('');

export const float = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));

export function address(host: string): Term {
  const parts = host.split('.').map(Number);
  return { text: host, erlang: `{${parts}}`, json: parts };
}

export function amqpTable(plain: PlainTable, { sorted = true } = {}): Term[] {
  const entries = sorted ? entriesInOrder(tableFrom(plain)) : [...tableFrom(plain)];
  return entries.map(([key, field]) => tuple(key, atom(field.type), fieldTerm(field)));
}

function fieldTerm(field: Field): Term {
  if (field.type === 'array') return field.value.map((item) => tuple(atom(item.type), fieldTerm(item)));
  if (field.type === 'table')
    return [...field.value].map(([key, item]) => tuple(key, atom(item.type), fieldTerm(item)));
  if (field.type === 'decimal') return tuple(field.value.places, field.value.digits);
  if (field.type === 'binary') return String.fromCharCode(...field.value);
  if (field.type === 'void') return atom('undefined');
  return typeof field.value === 'bigint' ? Number(field.value) : field.value;
}

/** Decoded JSON, with each object as a sorted list of pairs. */
export function jsonTerm(value: unknown): Term {
  if (value === null) return atom('null');
  if (Array.isArray(value)) return value.map(jsonTerm);
  if (typeof value !== 'object') return value as Term;
  return entriesInOrder(Object.entries(value)).map(([key, item]) => tuple(key, jsonTerm(item)));
}

export const isList = (term: Term): term is readonly Term[] => Array.isArray(term);

const itemsOf = (term: Term): readonly Term[] => (typeof term === 'object' && 'tuple' in term ? term.tuple : []);

export function asText(term: Term): string {
  if (typeof term !== 'object') return String(term);
  if (isList(term)) return itemsOf(term[0] ?? '').length === 3 ? untyped(term) : `[${term.map(asText).join(', ')}]`;
  if ('atom' in term) return term.atom;
  if ('text' in term) return term.text;
  const [key = '', value = ''] = term.tuple;
  return term.tuple.length === 2 ? `{${asErlang(key)}, ${asText(value)}}` : asErlang(term);
}

/** An AMQP table or array, without its types. */
function untyped(term: Term): string {
  if (typeof term === 'string') return JSON.stringify(term);
  if (!isList(term)) return asErlang(term);
  const items = term
    .map(itemsOf)
    .map(([first = '', second = '', third]) =>
      third === undefined ? untyped(second) : `{${untyped(first)},${untyped(third)}}`,
    );
  return `[${items}]`;
}

export function asJson(term: Term): unknown {
  if (typeof term !== 'object') return term;
  if (!isList(term)) return 'atom' in term ? term.atom : 'json' in term ? term.json : term.tuple.map(asJson);
  const pairs = term.map(itemsOf);
  const isRecord = pairs.length > 0 && pairs.every((pair) => pair.length === 2 && typeof pair[0] === 'object');
  return isRecord ? Object.fromEntries(pairs.map((pair) => pair.map(asJson))) : term.map(asJson);
}

/** With `column`, where it starts on its line, a term that is too long is broken as Erlang's `~p` breaks it. */
export function asErlang(term: Term, column = Number.NEGATIVE_INFINITY): string {
  if (typeof term === 'string') return erlangBinary(term);
  if (typeof term !== 'object') return String(term);
  if ('atom' in term) return /^[a-z][\w@]*$/.test(term.atom) ? term.atom : `'${term.atom}'`;
  if ('erlang' in term) return term.erlang;
  const [open, items, close] = isList(term) ? ['[', term, ']'] : ['{', term.tuple, '}'];
  const flat = `${open}${items.map((item) => asErlang(item))}${close}`;
  if (column + flat.length < LINE_WIDTH) return flat;
  return `${open}${items.map((item) => asErlang(item, column + 1)).join(`,\n${' '.repeat(column + 1)}`)}${close}`;
}
