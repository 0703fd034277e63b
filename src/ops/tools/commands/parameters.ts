import { cookieHash } from '../../cookie.ts';
import { parametersOf } from '../../definitions/export.ts';
import type { Commands } from '../command.ts';
import { rawNoUser, userExists } from './users.ts';
import { requireVhost } from './vhosts.ts';

export const PARAMETERS: Commands = {
  list_parameters: {
    table: 'table',
    banner: ({ vhost }) => `Listing runtime parameters for vhost "${vhost}" ...`,
    run(call) {
      const wanted = requireVhost(call);
      return parametersOf(call.list).flatMap(({ vhost, component, name, value }) =>
        vhost === wanted ? { component, name, value: JSON.stringify(value) } : [],
      );
    },
  },

  list_global_parameters: {
    table: 'table',
    banner: () => 'Listing global runtime parameters ...',
    run({ cluster }) {
      const id = cookieHash(cluster.names.join()).replace(/\W/g, '_').slice(0, 22);
      return [
        { name: 'cluster_tags', value: '[]' },
        { name: 'internal_cluster_id', value: `"rabbitmq-cluster-id-${id}"` },
      ];
    },
  },

  list_user_limits: {
    table: 'table',
    defaults: { user: 'guest' },
    banner: ({ flags }) => `Listing limits for ${flags.global ? 'all users' : `user "${flags.user}"`} ...`,
    run(call) {
      const user = String(call.flags.user);
      if (call.flags.global) return [];
      if (!userExists(call, user)) throw rawNoUser(user);
      return '{}';
    },
  },
};
