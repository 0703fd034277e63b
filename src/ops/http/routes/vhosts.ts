import type { Rows } from '../../../../broker/index.ts';
import { isQueueKind } from '../../settings.ts';
import type { Site } from '../../site.ts';
import { bodyOf, tagsIn, textIn } from '../body.ts';
import { change, type Route, vhostAt } from '../call.ts';
import { depths, messageStats, sampler } from '../figures.ts';
import { many, one } from '../listing.ts';
import { crash, found } from '../message.ts';

const EVERYTHING = { configure: '.*', write: '.*', read: '.*' };

function vhostView(site: Site, row: Rows.VhostRow): object {
  const { name, description, tags, default_queue_type } = row;
  const [now = [], before = []] = [-1, -2].map((back) =>
    site.statistics.at(back)?.queues.filter(({ vhost }) => vhost === name),
  );
  const states = site.broker.admin.list.nodes().map((node) => [node.name, node.running ? 'running' : 'nodedown']);
  return {
    name,
    description,
    metadata: { description, tags, default_queue_type },
    tags,
    default_queue_type,
    cluster_state: Object.fromEntries(states),
    ...(now.length > 0 && depths(now, before)),
    message_stats: messageStats([sampler(site, 'vhosts')(row)]),
  };
}

export const VHOST_ROUTES: Route[] = [
  {
    path: 'vhosts',
    methods: {
      GET(call) {
        const { site, user } = call;
        const rows = site.broker.admin.list.vhosts().filter(({ name }) => user.is('monitoring') || user.enters(name));
        return many(
          call,
          rows.map((row) => vhostView(site, row)),
        );
      },
    },
  },
  {
    path: 'vhosts/:vhost',
    needs: 'administrator',
    methods: {
      GET: (call) => one(call, vhostView(call.site, found(vhostAt(call)))),
      PUT(call) {
        const [body, old, { vhost }] = [bodyOf(call), vhostAt(call), call.at];
        const defaultQueueType = textIn(body, 'default_queue_type', old?.default_queue_type ?? 'classic');
        if (!isQueueKind(defaultQueueType)) throw crash();
        const settings = { description: textIn(body, 'description', ''), tags: tagsIn(body), defaultQueueType };
        const response = change(
          call,
          { type: old ? 'update-vhost' : 'add-vhost', vhost, ...settings },
          old !== undefined,
        );
        // Unlike rabbitmqctl, the API lets the maker of a vhost into it.
        if (!old) change(call, { type: 'set-permissions', vhost, user: call.user.name, ...EVERYTHING });
        return response;
      },
      DELETE: (call) => change(call, { type: 'delete-vhost', vhost: found(vhostAt(call)).name }),
    },
  },
];
