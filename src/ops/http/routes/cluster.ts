// The overview and the nodes.

import type { Rows } from '../../../../broker/index.ts';
import { clusterNameOn, membersSeenBy } from '../../cluster.ts';
import { installationOf, listenersOf } from '../../installation.ts';
import { counterRate, total } from '../../metrics/rates.ts';
import type { Site } from '../../site.ts';
import type { Call, Route } from '../call.ts';
import { depths, messageStats, sampler, withRate } from '../figures.ts';
import { many, one } from '../listing.ts';
import { found, json } from '../message.ts';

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
  const listeners = membersSeenBy(site.broker, node).flatMap((name) =>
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
    cluster_name: clusterNameOn(site.broker, node),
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
  return membersSeenBy(site.broker, request.node).map((name) => {
    const running = name === request.node || peers.includes(name);
    const [now] = sampled({ name });
    return {
      ...(running && now?.running && now),
      totals: undefined,
      peers: undefined,
      name,
      type: 'disc',
      running,
    };
  });
}

export const CLUSTER_ROUTES: Route[] = [
  { path: 'overview', methods: { GET: (call) => one(call, overview(call)) } },
  {
    path: 'cluster-name',
    methods: { GET: ({ site, request }) => json({ name: clusterNameOn(site.broker, request.node) }) },
  },
  { path: 'nodes', needs: 'monitoring', methods: { GET: (call) => many(call, nodeViews(call)) } },
  {
    path: 'nodes/:name',
    needs: 'monitoring',
    methods: { GET: (call) => one(call, found(nodeViews(call).find(({ name }) => name === call.at.name))) },
  },
];
