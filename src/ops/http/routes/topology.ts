import type { Rows } from '../../../../broker/index.ts';
import { type Body, bodyOf, flagIn, tableIn, textIn } from '../body.ts';
import { type Call, change, type Route, requireVhost } from '../call.ts';
import { inVhost, many, one } from '../listing.ts';
import { found } from '../message.ts';
import { consumerViews, exchangeViews, queueViews } from '../views.ts';

/** The default exchange's name is empty, which a path cannot hold. */
export const exchangeName = (name = ''): string => (name === 'amq.default' ? '' : name);

export const queueAt = ({ site, at }: Call): Rows.QueueRow | undefined =>
  site.broker.admin.list.queues(at.vhost).find(({ name }) => name === at.name);

export const exchangeAt = ({ site, at }: Call): Rows.ExchangeRow | undefined =>
  site.broker.admin.list.exchanges(at.vhost).find(({ name }) => name === exchangeName(at.name));

export const visible = <Row extends { vhost: string }>(call: Call, rows: Row[]): Row[] =>
  inVhost(call, rows).filter(({ vhost }) => call.user.enters(vhost));

/** The change is made with the caller's own permissions. */
export const asCaller = ({ at, user }: Call): { vhost: string; by: string } => ({ vhost: at.vhost, by: user.name });

const asked = ({ request }: Call, flag: string): boolean => request.query.get(flag) === 'true';

/** Unlike the form in the UI, the API takes a thing to be transient unless it is told otherwise. */
const declared = (body: Body) => ({
  durable: flagIn(body, 'durable'),
  autoDelete: flagIn(body, 'auto_delete'),
  arguments: tableIn(body, 'arguments'),
});

export const TOPOLOGY_ROUTES: Route[] = [
  {
    path: 'queues/:vhost?',
    needs: 'vhost',
    methods: {
      GET: (call) =>
        many(call, queueViews(call.site, visible(call, call.site.broker.admin.list.queues()), call.request.query)),
    },
  },
  {
    path: 'queues/:vhost/:name',
    needs: 'vhost',
    methods: {
      GET(call) {
        const { site, at, request } = call;
        const [queue] = queueViews(site, [found(queueAt(call))], request.query, true);
        const consumers = site.broker.admin.list.consumers(at.vhost).filter(({ queue }) => queue === at.name);
        const consumer_details = asked(call, 'disable_stats') ? undefined : consumerViews(site, consumers);
        return one(call, { consumer_details, ...queue });
      },
      PUT(call) {
        requireVhost(call);
        const queue = { queue: call.at.name, ...declared(bodyOf(call)) };
        return change(call, { type: 'declare-queue', ...queue, ...asCaller(call) }, queueAt(call) !== undefined);
      },
      DELETE(call) {
        const conditions = { ifEmpty: asked(call, 'if-empty'), ifUnused: asked(call, 'if-unused') };
        return change(call, {
          type: 'delete-queue',
          queue: found(queueAt(call)).name,
          ...conditions,
          ...asCaller(call),
        });
      },
    },
  },
  {
    path: 'queues/:vhost/:name/contents',
    needs: 'vhost',
    methods: {
      DELETE: (call) => change(call, { type: 'purge-queue', queue: found(queueAt(call)).name, ...asCaller(call) }),
    },
  },
  {
    path: 'exchanges/:vhost?',
    needs: 'vhost',
    methods: {
      GET: (call) => many(call, exchangeViews(call.site, visible(call, call.site.broker.admin.list.exchanges()))),
    },
  },
  {
    path: 'exchanges/:vhost/:name',
    needs: 'vhost',
    methods: {
      GET: (call) => one(call, exchangeViews(call.site, [found(exchangeAt(call))])[0]),
      PUT(call) {
        requireVhost(call);
        const body = bodyOf(call);
        const exchange = {
          exchange: exchangeName(call.at.name),
          kind: textIn(body, 'type', 'direct'),
          internal: flagIn(body, 'internal'),
        };
        const effect = { type: 'declare-exchange', ...exchange, ...declared(body), ...asCaller(call) } as const;
        return change(call, effect, exchangeAt(call) !== undefined);
      },
      DELETE(call) {
        const exchange = found(exchangeAt(call)).name;
        return change(call, {
          type: 'delete-exchange',
          exchange,
          ifUnused: asked(call, 'if-unused'),
          ...asCaller(call),
        });
      },
    },
  },
];
