import { PatternError } from '../../../../broker/index.ts';
import type { AdminEffect } from '../../../sim/effects/admin.ts';
import type { Call, Command, Commands } from '../command.ts';
import { EXIT, error } from '../failures.ts';
import type { Row } from '../formatters.ts';
import { rawNoUser, userExists } from './users.ts';
import { requireVhost, vhostExists } from './vhosts.ts';

type Grant = Extract<AdminEffect, { type: 'set-permissions' | 'set-topic-permissions' }>;

function grant(call: Call, effect: Grant): void {
  const { site, node } = call;
  const missing = (message: string, code?: number) => error(message, code, { message, node, result: 'error' });
  if (!userExists(call, effect.user)) throw missing(`User ${effect.user} does not exist`, EXIT.noUser);
  if (!vhostExists(call, effect.vhost ?? '/')) throw missing(`Virtual host ${effect.vhost} does not exist`);
  try {
    site.apply({ ...effect, node });
  } catch (refusal) {
    if (!(refusal instanceof PatternError) || refusal.offset === undefined) throw refusal;
    const [source, problem] = [refusal.source, refusal.problem].map((text) => JSON.stringify(text));
    const sigil = effect.type === 'set-permissions' ? '~c' : '';
    throw error(`{:invalid_regexp, ${sigil}${source}, {~c${problem}, ${refusal.offset}}}`);
  }
}

function revoke(call: Call, type: 'clear-permissions' | 'clear-topic-permissions'): void {
  const {
    site,
    args: [user, exchange],
    vhost,
    node,
  } = call;
  if (userExists(call, user) && vhostExists(call, vhost)) site.apply({ type, user, exchange, vhost, node });
}

function listings(
  kind: string,
  rows: (call: Call) => { user: string; vhost: string }[],
): [byVhost: Command, byUser: Command] {
  return [
    {
      table: 'table',
      banner: ({ vhost }) => `Listing ${kind} for vhost "${vhost}" ...`,
      run(call): Row[] {
        const wanted = requireVhost(call);
        return rows(call).flatMap(({ vhost, ...rest }) => (vhost === wanted ? rest : []));
      },
    },
    {
      takes: 'user',
      table: 'table',
      banner: ({ args: [user] }) => `Listing ${kind} for user "${user}" ...`,
      run(call): Row[] {
        const [wanted] = call.args;
        if (!userExists(call, wanted)) throw rawNoUser(wanted);
        return rows(call).flatMap(({ user, ...rest }) => (user === wanted ? rest : []));
      },
    },
  ];
}

const [list_permissions, list_user_permissions] = listings('permissions', ({ list }) => list.permissions());
const [list_topic_permissions, byUser] = listings('topic permissions', ({ list }) => list.topicPermissions());

export const PERMISSIONS: Commands = {
  list_permissions,
  list_user_permissions,
  list_topic_permissions,
  list_user_topic_permissions: { ...byUser, defaults: { 'table-headers': false } },

  set_permissions: {
    takes: 'user word word word',
    banner: ({ args: [user], vhost }) => `Setting permissions for user "${user}" in vhost "${vhost}" ...`,
    run(call) {
      const [user, configure, write, read] = call.args;
      grant(call, { type: 'set-permissions', user, configure, write, read, vhost: call.vhost });
    },
  },

  set_permissions_globally: {
    takes: 'user word word word',
    banner: ({ args: [user] }) => `Setting permissions for user "${user}" in all virtual hosts ...`,
    run(call) {
      const [user, configure, write, read] = call.args;
      for (const { name: vhost } of call.list.vhosts())
        grant(call, { type: 'set-permissions', user, configure, write, read, vhost });
    },
  },

  set_topic_permissions: {
    takes: 'user exchange word word',
    banner: ({ args: [user, exchange], vhost }) =>
      `Setting topic permissions on "${exchange}" for user "${user}" in vhost "${vhost}" ...`,
    run(call) {
      const [user, exchange, write, read] = call.args;
      grant(call, { type: 'set-topic-permissions', user, exchange, write, read, vhost: call.vhost });
    },
  },

  clear_permissions: {
    takes: 'user',
    banner: ({ args: [user], vhost }) => `Clearing permissions for user "${user}" in vhost "${vhost}" ...`,
    run: (call) => revoke(call, 'clear-permissions'),
  },

  clear_topic_permissions: {
    takes: 'user exchange?',
    banner: ({ args: [user, exchange], vhost }) =>
      `Clearing topic permissions ${exchange ? `on "${exchange}" ` : ''}for user "${user}" in vhost "${vhost}" ...`,
    run: (call) => revoke(call, 'clear-topic-permissions'),
  },
};
