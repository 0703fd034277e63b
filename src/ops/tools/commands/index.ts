import type { Command } from '../command.ts';
import { ALARMS } from './alarms.ts';
import { CLUSTER_STATUS } from './cluster-status.ts';
import { CONNECTIONS } from './connections.ts';
import { DEFINITIONS } from './definitions.ts';
import { HEALTH } from './health.ts';
import { LIFECYCLE } from './lifecycle.ts';
import { LIMITS } from './limits.ts';
import { LISTENERS } from './listeners.ts';
import { LISTINGS } from './listings.ts';
import { MEMBERS } from './members.ts';
import { MEMORY } from './memory.ts';
import { PARAMETERS } from './parameters.ts';
import { PERMISSIONS } from './permissions.ts';
import { PLUGIN_LIST } from './plugin-list.ts';
import { PLUGINS } from './plugins.ts';
import { POLICIES } from './policies.ts';
import { QUEUE_LISTINGS } from './queue-listings.ts';
import { QUEUES } from './queues.ts';
import { RAFT } from './raft.ts';
import { STATUS } from './status.ts';
import { USERS } from './users.ts';
import { VHOST_LIMITS } from './vhost-limits.ts';
import { VHOSTS } from './vhosts.ts';

/** Those that are modelled. The catalogue says which tools have each. */
export const COMMANDS = new Map<string, Command>(
  [
    ALARMS,
    CLUSTER_STATUS,
    CONNECTIONS,
    DEFINITIONS,
    HEALTH,
    LIFECYCLE,
    LIMITS,
    LISTENERS,
    LISTINGS,
    MEMBERS,
    MEMORY,
    PARAMETERS,
    PERMISSIONS,
    PLUGIN_LIST,
    PLUGINS,
    POLICIES,
    QUEUE_LISTINGS,
    QUEUES,
    RAFT,
    STATUS,
    USERS,
    VHOST_LIMITS,
    VHOSTS,
  ].flatMap((commands) => Object.entries(commands)),
);
