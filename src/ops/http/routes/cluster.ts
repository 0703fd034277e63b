// The overview, nodes and definitions.
import type { Rows } from '../../../../broker/index.ts';
import { DefinitionsError, exportDefinitions, importDefinitions } from '../../definitions/transfer.ts';
import { installationOf, listenersOf } from '../../installation.ts';
import { counterRate, total } from '../../metrics/rates.ts';
import type { Site } from '../../site.ts';
import { type Call, parseObject, type Route, requireJson } from '../call.ts';
import { many, one } from '../listing.ts';
import { badRequest, empty, found, json, type Response } from '../message.ts';
import { depths, messageStats, sampler, withRate } from '../views.ts';

const clusterName = ({ broker }: Site): string => broker.cluster.names[0] as string;

function churn({ statistics }: Site): object {
  const [now, before] = [-1, -2].map((back) => {
    const { nodes = [], connections = [], channels = [] } = statistics.at(back) ?? {};
    const connection_created = total(nodes, ({ totals }) => totals.connectionsOpened);
    const channel_created = total(nodes, ({ totals }) => totals.channelsOpened);
    const closed = {
      connection_closed: connection_created - connections.length,
      channel_closed: channel_created - channels.length,
    };
    return new Map(Object.entries({ connection_created, channel_created, ...closed }));
  });
  return Object.assign(
    {},
    ...[...(now ?? [])].map(([name, count]) => withRate(name, count, counterRate(count, before?.get(name)))),
  );
}

/** Without the monitoring tag, it covers only the user's own vhosts and connections. */
function overview({ site, user, request: { node } }: Call): object {
  const { list } = site.broker.admin;
  const monitors = user.is('monitoring');
  const seen = <Row extends { vhost: string }>(rows: Row[] = []): Row[] =>
    rows.filter(({ vhost }) => monitors || user.enters(vhost));
  const own = (rows: { user: string }[]): number => rows.filter((row) => monitors || row.user === user.name).length;
  const vhosts = list.vhosts().filter(({ name }) => monitors || user.enters(name));
  const [now = [], before = []] = [-1, -2].map((back) => seen(site.statistics.at(back)?.queues));
  const { rabbitmqVersion, erlangVersion } = installationOf(site, node);
  const listeners = list.nodes().flatMap(({ name }) =>
    listenersOf(site, name).map(({ protocol, port, interface: address }) => ({
      node: name,
      protocol,
      ip_address: address.replace(/[[\]]/g, ''),
      port,
    })),
  );
  return {
    management_version: rabbitmqVersion,
    rates_mode: 'basic',
    product_version: rabbitmqVersion,
    product_name: 'RabbitMQ',
    rabbitmq_version: rabbitmqVersion,
    cluster_name: clusterName(site),
    erlang_version: erlangVersion,
    message_stats: messageStats(vhosts.map(sampler(site, 'vhosts'))) ?? {},
    churn_rates: churn(site),
    queue_totals: now.length > 0 ? depths(now, before) : {},
    object_totals: {
      channels: own(list.channels()),
      ...(monitors && { consumers: list.consumers().length }),
      exchanges: seen(list.exchanges()).length,
      queues: seen(list.queues()).length,
      connections: own(list.connections()),
    },
    ...(monitors && { node, listeners }),
  };
}

function nodeViews({ site, request }: Call): Partial<Rows.NodeRow>[] {
  const sampled = sampler(site, 'nodes');
  const { peers } = site.broker.cluster.node(request.node);
  return site.broker.admin.list.nodes().map((row) => {
    const running = row.name === request.node || peers.includes(row.name);
    const [now] = sampled(row);
    return {
      ...(running && now?.running && now),
      totals: undefined,
      peers: undefined,
      name: row.name,
      type: 'disc',
      running,
    };
  });
}

/** The API's export has a little less than rabbitmqctl's. */
function download({ site }: Call): Response {
  const all = exportDefinitions(site) as Record<'vhosts' | 'queues' | 'exchanges', { name: string }[]>;
  return json({
    ...all,
    global_parameters: undefined,
    vhosts: all.vhosts.map((vhost) => ({ ...vhost, limits: undefined })),
    queues: all.queues.map((queue) => ({ ...queue, type: undefined })),
    exchanges: all.exchanges.filter(({ name }) => !name.startsWith('amq.')),
  });
}

function upload(call: Call): Response {
  const { site, request } = call;
  requireJson(call);
  const definitions = parseObject(request.body);
  if (!definitions) throw badRequest('failed_to_parse_json');
  try {
    importDefinitions(site, definitions, request.node);
  } catch (error) {
    throw error instanceof DefinitionsError ? badRequest(error.message) : error;
  }
  return empty(204);
}

export const CLUSTER_ROUTES: Route[] = [
  {
    path: 'definitions',
    needs: 'administrator',
    methods: { GET: download, POST: upload },
  },
  { path: 'overview', methods: { GET: (call) => one(call, overview(call)) } },
  { path: 'cluster-name', methods: { GET: ({ site }) => json({ name: clusterName(site) }) } },
  { path: 'nodes', needs: 'monitoring', methods: { GET: (call) => many(call, nodeViews(call)) } },
  {
    path: 'nodes/:name',
    needs: 'monitoring',
    methods: { GET: (call) => one(call, found(nodeViews(call).find(({ name }) => name === call.at.name))) },
  },
];
