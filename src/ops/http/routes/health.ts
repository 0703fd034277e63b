import { dependentsOf, membersSeenBy } from '../../cluster.ts';
import { listenersOf, protocolNamed } from '../../installation.ts';
import type { Call, Route } from '../call.ts';
import { badRequest, json, type Response } from '../message.ts';

const ok = (details?: object): Response => json({ status: 'ok', ...details });

const failed = (reason: string, details: object): Response => json({ status: 'failed', reason, ...details }, 503);

const check = (path: string, GET: (call: Call) => Response): Route => ({
  path: `health/checks/${path}`,
  methods: { GET },
});

function alarms({ site, request }: Call, localOnly: boolean): Response {
  const raised = site.broker.cluster
    .node(request.node)
    .alarms.filter(({ node }) => !localOnly || node === request.node);
  return raised.length > 0
    ? failed(`There are alarms in effect ${localOnly ? 'on the node' : 'in the cluster'}`, { alarms: raised })
    : ok();
}

export const HEALTH_ROUTES: Route[] = [
  check('alarms', (call) => alarms(call, false)),
  check('local-alarms', (call) => alarms(call, true)),
  // A node of the model that answers at all has booted, has all its vhosts running, and is not being drained.
  ...['virtual-hosts', 'is-in-service', 'ready-to-serve-clients'].map((path) => check(path, () => ok())),
  check('port-listener/:port', ({ site, request, at }) => {
    const [port, ports] = [Number(at.port), listenersOf(site, request.node).map((each) => each.port)];
    if (!Number.isInteger(port)) throw badRequest('Invalid port');
    return ports.includes(port) ? ok({ port }) : failed('No active listener', { ports, missing: port });
  }),
  check('protocol-listener/:protocols', ({ site, request, at }) => {
    const protocols: string[] = listenersOf(site, request.node)
      .map(({ protocol }) => protocol)
      .sort();
    const missing = String(at.protocols)
      .split(',')
      .map(protocolNamed)
      .filter((protocol) => !protocols.includes(protocol));
    return missing.length > 0 ? failed('No active listener', { protocols, missing }) : ok({ protocols });
  }),
  check('node-is-quorum-critical', ({ site: { broker }, request }) => {
    if (membersSeenBy(broker, request.node).length === 1) return ok({ reason: 'single node cluster' });
    const critical = dependentsOf(broker, request.node);
    const reason = 'There are quorum queues that would lose their quorum if the target node is shut down';
    return critical.length > 0 ? failed(reason, { queues: critical }) : ok();
  }),
  // Since 4.0 this does nothing, and always succeeds.
  { path: 'aliveness-test/:vhost', needs: 'vhost', methods: { GET: () => ok() } },
];
