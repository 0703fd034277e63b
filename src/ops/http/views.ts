// Rows as the API shows them. What defines a thing is read now; its figures are those of the latest snapshot.

import type { Rows } from '../../../broker/index.ts';
import { counterRate } from '../metrics/rates.ts';
import { inKeyOrder } from '../rows.ts';
import type { Site } from '../site.ts';
import { DEPTHS, depths, GROUPS, messageStats, sampler, type View, withRate } from './figures.ts';

/** With `disable_stats` there are no figures, or with `enable_queue_totals` just the three depths. */
export function queueViews(site: Site, rows: Rows.QueueRow[], query: URLSearchParams, alone = false): View[] {
  const sampled = sampler(site, 'queues');
  return rows.map((row) => {
    const { vhost, name, type, durable, auto_delete, exclusive, node, state, members, online } = row;
    const defined = {
      vhost,
      name,
      type,
      durable,
      auto_delete,
      exclusive,
      node,
      state,
      arguments: { 'x-queue-type': type, ...row.arguments },
    };
    const replicated = type !== 'classic' && { leader: node, members, online };
    const [now, before] = sampled(row);
    if (!now || state === 'down') return inKeyOrder({ ...defined, ...replicated });
    if (query.get('disable_stats') === 'true') {
      const totals = query.get('enable_queue_totals') === 'true' ? DEPTHS.map((depth) => [depth, now[depth]]) : [];
      return inKeyOrder({ ...defined, ...replicated, ...Object.fromEntries(totals) });
    }
    const {
      consumers,
      effective_policy_definition,
      policy,
      operator_policy,
      delivery_limit,
      single_active_consumer_tag,
    } = now;
    const optional = Object.entries({ policy, operator_policy, single_active_consumer_tag });
    const stored = Object.entries(now).filter(([key]) => /^message_bytes|^messages_persistent/.test(key));
    return inKeyOrder({
      ...defined,
      ...replicated,
      ...depths([now], before ? [before] : []),
      ...Object.fromEntries(optional.filter(([, value]) => alone || value !== null)),
      ...(type !== 'stream' && Object.fromEntries(stored)),
      ...(delivery_limit !== null && { delivery_limit }),
      consumers,
      effective_policy_definition,
      message_stats: messageStats([[now, before]], GROUPS.queues),
    });
  });
}

export function exchangeViews(site: Site, rows: Rows.ExchangeRow[]): View[] {
  const sampled = sampler(site, 'exchanges');
  return rows.map((row) =>
    inKeyOrder({
      ...row,
      policy: row.policy ?? undefined,
      message_stats: messageStats([sampled(row)], GROUPS.exchanges),
    }),
  );
}

export function connectionViews(site: Site, rows: Rows.ConnectionRow[]): View[] {
  const sampled = sampler(site, 'connections');
  return rows.map((row) => {
    const { id: _, state: __, channels: ___, recv_oct, recv_cnt, send_oct, send_cnt, ...defined } = row;
    const [now, before] = sampled(row);
    const traffic = (key: 'recv_oct' | 'send_oct'): View | undefined =>
      now && withRate(key, now[key], counterRate(now[key], before?.[key]));
    return inKeyOrder({
      ...defined,
      ...(now && { state: now.state, channels: now.channels, recv_cnt: now.recv_cnt, send_cnt: now.send_cnt }),
      ...traffic('recv_oct'),
      ...traffic('send_oct'),
      protocol: 'AMQP 0-9-1',
      ssl: false,
      type: 'network',
      user_provided_name: row.client_properties.connection_name,
    });
  });
}

const connectionsById = ({ broker }: Site): Map<number, Rows.ConnectionRow> =>
  new Map(broker.admin.list.connections().map((row) => [row.id, row]));

export function channelViews(site: Site, rows: Rows.ChannelRow[]): View[] {
  const [sampled, connections] = [sampler(site, 'channels'), connectionsById(site)];
  return rows.map((row) => {
    const [now, before] = sampled(row);
    const { name, peer_host, peer_port } = connections.get(row.connection) as Rows.ConnectionRow;
    const { node, number, user, vhost } = row;
    return inKeyOrder({
      ...(now ? { ...now, state: 'running' } : { name: row.name, node, number, user, vhost }),
      connection: undefined,
      global_prefetch_count: undefined,
      connection_details: { name, peer_host, peer_port },
      message_stats: messageStats([[now, before]]),
    });
  });
}

export function consumerViews(site: Site, rows: Rows.ConsumerRow[]): View[] {
  const connections = connectionsById(site);
  return rows.map(({ vhost, queue, connection, channel: number, node, ...rest }) => {
    const { name, peer_host, peer_port, user } = connections.get(connection) as Rows.ConnectionRow;
    const channel_details = {
      connection_name: name,
      name: `${name} (${number})`,
      node,
      number,
      peer_host,
      peer_port,
      user,
    };
    return inKeyOrder({ ...rest, channel_details, queue: { name: queue, vhost } });
  });
}
