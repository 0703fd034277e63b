// The management plugin's listener: finds the route, checks who is asking, and calls it.

import type { Site } from '../site.ts';
import { type Call, type Caller, type Route, vhostAt } from './call.ts';
import {
  empty,
  HttpRefusal,
  NotModelled,
  notAuthorised,
  objectNotFound,
  type Request,
  type Response,
  refusal,
} from './message.ts';
import { BINDING_ROUTES } from './routes/bindings.ts';
import { CLIENT_ROUTES } from './routes/clients.ts';
import { CLUSTER_ROUTES } from './routes/cluster.ts';
import { DEFINITION_ROUTES } from './routes/definitions.ts';
import { HEALTH_ROUTES } from './routes/health.ts';
import { MESSAGE_ROUTES } from './routes/messages.ts';
import { PERMISSION_ROUTES } from './routes/permissions.ts';
import { POLICY_ROUTES } from './routes/policies.ts';
import { TOPOLOGY_ROUTES } from './routes/topology.ts';
import { USER_ROUTES } from './routes/users.ts';
import { VHOST_ROUTES } from './routes/vhosts.ts';

const ROUTES = [
  CLUSTER_ROUTES,
  DEFINITION_ROUTES,
  HEALTH_ROUTES,
  TOPOLOGY_ROUTES,
  BINDING_ROUTES,
  MESSAGE_ROUTES,
  CLIENT_ROUTES,
  VHOST_ROUTES,
  USER_ROUTES,
  PERMISSION_ROUTES,
  POLICY_ROUTES,
].flat();

/** Paths below /api/ that RabbitMQ serves, and no route here does. */
const UNMODELLED =
  /^(|index\.html|auth|all-configuration|config|definitions|deprecated-features|extensions|feature-flags|global-parameters|parameters|rebalance|reset|user-limits|version|vhost-limits|health\/checks|queues\/(detailed|quorum)|queues\/.+\/actions|nodes\/.+\/memory|connections\/.+\/sessions|users\/[^/]+\/queues|vhosts\/.+\/(start|deletion))(\/|$)/;

const INCLUDED_IN = {
  management: ['management', 'policymaker', 'monitoring', 'administrator'],
  policymaker: ['policymaker', 'administrator'],
  monitoring: ['monitoring', 'administrator'],
  administrator: ['administrator'],
};

export async function serveManagement(request: Request, site: Site): Promise<Response> {
  const [root, ...path] = request.path;
  if (root === undefined) return loginPage();
  const [route, at] = (root === 'api' && findRoute(path)) || [];
  if (root === 'api' && !route && UNMODELLED.test(path.join('/'))) throw new NotModelled(`/api/${path.join('/')}`);
  const methods = Object.keys(route?.methods ?? { GET: true }).flatMap((name) =>
    name === 'GET' ? ['HEAD', name] : name,
  );
  const allow = [...methods, 'OPTIONS'].join(', ');
  const response = await answer().catch((error) => {
    if (error instanceof HttpRefusal) return error.response;
    throw error;
  });
  return { ...response, headers: { allow, ...response.headers } };

  async function answer(): Promise<Response> {
    if (request.method === 'OPTIONS') return empty(200);
    if (!methods.includes(request.method)) return empty(405);
    const handle = route?.methods[request.method.replace('HEAD', 'GET') as 'GET'];
    if (!route || !at || !handle) throw objectNotFound();
    const call = { site, request, at, user: logIn(request, site) };
    authorise(route, call);
    return handle(call);
  }
}

/** The pages themselves are drawn by a script, so this is as much as curl ever sees of them. */
function loginPage(): Response {
  const body =
    '<!doctype html>\n<html>\n  <head>\n    <title>RabbitMQ Management</title>\n    <!-- Warren leaves out the rest of this page. -->\n  </head>\n</html>\n';
  return { status: 200, body, headers: { allow: 'HEAD, GET, OPTIONS', 'content-type': 'text/html' } };
}

function findRoute(path: string[]): [Route, Call['at']] | undefined {
  for (const route of ROUTES) {
    const parts = route.path.replace('?', '').split('/');
    if (route.path.endsWith('?') && path.length === parts.length - 1) parts.pop();
    if (parts.length !== path.length || parts.some((part, i) => part[0] !== ':' && part !== path[i])) continue;
    const named = parts.flatMap((part, i) => (part[0] === ':' ? [[part.slice(1), path[i]]] : []));
    return [route, Object.fromEntries(named)];
  }
  return undefined;
}

function logIn({ login, loopback, node }: Request, { broker }: Site): Caller {
  if (!login) throw new HttpRefusal(empty(401, { 'www-authenticate': 'Basic realm="RabbitMQ Management"' }));
  const account = broker.admin.authenticate(login.user, login.password);
  if (!account) throw refusal(401, 'not_authorized', 'Not_Authorized');
  const { name, tags } = account;
  if (!loopback && broker.cluster.node(node).config.loopbackUsers.includes(name))
    throw notAuthorised('User can only log in via localhost');
  const is: Caller['is'] = (tag) => INCLUDED_IN[tag].some((each) => tags.includes(each));
  if (!is('management')) throw notAuthorised('Not management user');
  const granted = broker.admin.list.permissions().filter(({ user }) => user === name);
  return { name, tags, is, enters: (vhost) => is('administrator') || granted.some((each) => each.vhost === vhost) };
}

function authorise({ needs }: Route, call: Call): void {
  const { user, at } = call;
  if (needs === 'administrator' && !user.is(needs)) throw notAuthorised('Not administrator user');
  if (needs === 'monitoring' && !user.is(needs)) throw notAuthorised('Not monitor user');
  // A vhost that does not exist is a 404 for anyone.
  if (needs === 'vhost' && vhostAt(call) && !user.enters(at.vhost))
    throw notAuthorised('User not authorised to access virtual host');
}
