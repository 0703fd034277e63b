// The query parameters that sort, page and trim what a GET gives.
import { type Call, vhostAt } from './call.ts';
import { badRequest, found, json, NotModelled, type Response, refusal } from './message.ts';

type Item = Record<string, unknown>;

const PAGE_SIZE = { usual: 100, most: 500 };

export function one({ request: { query } }: Call, item: object | undefined): Response {
  return json(trimmed(found(item), query));
}

/** With a vhost in the path, only what is in it. */
export function inVhost<Row extends { vhost: string }>(call: Call, rows: Row[]): Row[] {
  if (call.at.vhost === undefined) return rows;
  const { name } = found(vhostAt(call));
  return rows.filter(({ vhost }) => vhost === name);
}

export function many({ request: { query } }: Call, items: object[], order = ['vhost', 'name']): Response {
  const keys = [...(query.get('sort')?.split(',') ?? []), ...order];
  const sorted = items.toSorted((a, b) => keys.reduce((sign, key) => sign || compare(dig(a, key), dig(b, key)), 0));
  if (query.get('sort_reverse') === 'true') sorted.reverse();
  if (!query.has('page')) return json(sorted.map((item) => trimmed(item, query)));

  const [page, size] = [Number(query.get('page')), Number(query.get('page_size') ?? PAGE_SIZE.usual)];
  if (![page, size].every((each) => Number.isInteger(each) && each > 0) || size > PAGE_SIZE.most)
    throw badRequest('Pagination parameters are invalid');
  if (query.get('use_regex') === 'true') throw new NotModelled('use_regex');
  const wanted = query.get('name')?.toLowerCase() ?? '';
  const named = sorted.filter((item) => String(dig(item, 'name')).toLowerCase().includes(wanted));
  if ((page - 1) * size > named.length)
    throw refusal(
      400,
      'page_out_of_range',
      `Page out of range, page: ${page} page size: ${size}, len: ${named.length}`,
    );
  const shown = named.slice((page - 1) * size, page * size);
  return json({
    filtered_count: named.length,
    item_count: shown.length,
    items: shown.map((item) => trimmed(item, query)),
    page,
    page_count: Math.ceil(named.length / size),
    page_size: size,
    total_count: items.length,
  });
}

function trimmed(item: object, query: URLSearchParams): unknown {
  const history = [...query.keys()].find((key) => key.endsWith('_age'));
  if (history) throw new NotModelled(`past samples (${history})`);
  const columns = query.get('columns')?.split(',');
  return columns
    ? pick(
        item,
        columns.map((column) => column.split('.')),
      )
    : item;
}

/** Erlang has no empty object apart from the empty list. */
function pick(value: unknown, paths: string[][]): unknown {
  if (typeof value !== 'object' || value === null || paths.some(({ length }) => length === 0)) return value;
  if (Array.isArray(value)) return value.map((each) => pick(each, paths));
  const entries = Object.entries(value).flatMap(([key, each]) => {
    const below = paths.filter(([first]) => first === key).map((path) => path.slice(1));
    return below.length > 0 ? [[key, pick(each, below)]] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : [];
}

const dig = (item: object, path: string): unknown =>
  path.split('.').reduce<unknown>((value, key) => (value as Item | undefined)?.[key], item);

/** What is missing comes first. */
function compare(a: unknown, b: unknown): number {
  if (a === undefined || b === undefined) return Number(a !== undefined) - Number(b !== undefined);
  return Number((a as string) > (b as string)) - Number((a as string) < (b as string));
}
