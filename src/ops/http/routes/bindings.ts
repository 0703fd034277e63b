import type { BindingRef, Rows } from '../../../../broker/index.ts';
import { jsonText } from '../../json.ts';
import { entriesInOrder } from '../../rows.ts';
import { bodyOf, tableIn, textIn } from '../body.ts';
import { type Call, change, type Route, requireVhost } from '../call.ts';
import { many, one } from '../listing.ts';
import { empty, found, objectNotFound, type Response } from '../message.ts';
import { asCaller, exchangeName, visible } from './topology.ts';

const ORDER = ['vhost', 'source', 'destination_type', 'destination', 'routing_key'];

const quote = (text: string): string =>
  encodeURIComponent(text.toWellFormed())
    .replace(/[!'()*~]/g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+');

/** Names a binding in a path. RabbitMQ's digest of the arguments is an Erlang hash; any other serves as well. */
function propertiesKey(key: string, args: object): string {
  if (Object.keys(args).length === 0) return quote(key) || '~';
  const digest = [...jsonText(entriesInOrder(Object.entries(args)))].reduce(
    (hash, char) => (hash * 31 + char.charCodeAt(0)) >>> 0,
    0,
  );
  return `${quote(key)}~${digest.toString(36)}`;
}

type Listed = Rows.BindingRow & { properties_key: string };

function bindings(call: Call, chosen: (row: Rows.BindingRow) => boolean): Listed[] {
  const rows = visible(call, call.site.broker.admin.list.bindings()).filter(chosen);
  return rows.map(({ source, ...row }) => ({
    source,
    ...row,
    properties_key: propertiesKey(row.routing_key, row.arguments),
  }));
}

const list = (path: string, chosen: (row: Rows.BindingRow, name: string) => boolean): Route => ({
  path,
  needs: 'vhost',
  methods: {
    GET: (call) =>
      many(
        call,
        bindings(call, (row) => chosen(row, call.at.name)),
        ORDER,
      ),
  },
});

function endsOf({ at }: Call): Omit<BindingRef, 'key'> {
  if (at.to !== 'q' && at.to !== 'e') throw objectNotFound();
  const [to, destination] =
    at.to === 'q' ? (['queue', at.name] as const) : (['exchange', exchangeName(at.name)] as const);
  return { source: exchangeName(at.source), destination, to };
}

function between(call: Call): Listed[] {
  const { source, destination, to } = endsOf(call);
  return bindings(
    call,
    (row) => row.source === source && row.destination === destination && row.destination_type === to,
  );
}

const named = (call: Call): Listed => found(between(call).find(({ properties_key }) => properties_key === call.at.key));

function bind(call: Call): Response {
  requireVhost(call);
  const body = bodyOf(call);
  const binding = { ...endsOf(call), key: textIn(body, 'routing_key', ''), arguments: tableIn(body, 'arguments') };
  change(call, { type: 'bind', binding, ...asCaller(call) });
  const location = [binding.destination, propertiesKey(binding.key, binding.arguments)].map(quote).join('/');
  return empty(201, { location });
}

export const BINDING_ROUTES: Route[] = [
  list('bindings/:vhost?', () => true),
  list('queues/:vhost/:name/bindings', (row, name) => row.destination_type === 'queue' && row.destination === name),
  list('exchanges/:vhost/:name/bindings/source', (row, name) => row.source === exchangeName(name)),
  list(
    'exchanges/:vhost/:name/bindings/destination',
    (row, name) => row.destination_type === 'exchange' && row.destination === name,
  ),
  {
    path: 'bindings/:vhost/e/:source/:to/:name',
    needs: 'vhost',
    methods: { GET: (call) => many(call, between(call), ORDER), POST: bind },
  },
  {
    path: 'bindings/:vhost/e/:source/:to/:name/:key',
    needs: 'vhost',
    methods: {
      GET: (call) => one(call, named(call)),
      DELETE(call) {
        const { routing_key: key, arguments: args } = named(call);
        return change(call, { type: 'unbind', binding: { ...endsOf(call), key, arguments: args }, ...asCaller(call) });
      },
    },
  },
];
