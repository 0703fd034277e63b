import { bodyOf, textIn } from '../body.ts';
import { type Call, change, type Route, userAt, vhostAt } from '../call.ts';
import { many, one } from '../listing.ts';
import { badRequest, found } from '../message.ts';

function grantRoutes(path: 'permissions' | 'topic-permissions'): Route[] {
  const topic = path === 'topic-permissions';
  const rows = ({ site, at }: Call): { user: string; vhost: string }[] => {
    const { list } = site.broker.admin;
    return [...(topic ? list.topicPermissions() : list.permissions())].filter(
      ({ user, vhost }) => user === (at.user ?? user) && vhost === (at.vhost ?? vhost),
    );
  };
  const listing = (prefix: string, owner: (call: Call) => unknown): Route => ({
    path: prefix + path,
    needs: 'administrator',
    methods: {
      GET(call) {
        found(owner(call));
        return many(call, rows(call), ['vhost', 'user']);
      },
    },
  });
  const grant: Route['methods'] = {
    GET: (call) => (topic ? found(rows(call)[0]) && many(call, rows(call)) : one(call, rows(call)[0])),
    PUT(call) {
      const [vhost, user] = [vhostAt(call)?.name, userAt(call)?.name];
      if (vhost === undefined || user === undefined) throw badRequest('vhost_or_user_not_found');
      const body = bodyOf(call, topic ? 'exchange' : 'configure', 'write', 'read');
      const shared = { vhost, user, write: textIn(body, 'write'), read: textIn(body, 'read') };
      const effect = topic
        ? ({ type: 'set-topic-permissions', exchange: textIn(body, 'exchange'), ...shared } as const)
        : ({ type: 'set-permissions', configure: textIn(body, 'configure'), ...shared } as const);
      return change(call, effect, rows(call).length > 0);
    },
    DELETE(call) {
      const { vhost, user } = found(rows(call)[0]);
      return change(call, { type: `clear-${path}`, vhost, user });
    },
  };
  return [
    listing('', () => true),
    listing('vhosts/:vhost/', vhostAt),
    listing('users/:user/', userAt),
    { path: `${path}/:vhost/:user`, needs: 'administrator', methods: grant },
  ];
}

export const PERMISSION_ROUTES = [...grantRoutes('permissions'), ...grantRoutes('topic-permissions')];
