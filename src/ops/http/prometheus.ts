// The Prometheus plugin's listener. It asks for no password.
import { FAMILIES, type Family, type Point } from '../metrics/families.ts';
import { type Local, localTo } from '../metrics/local.ts';
import { total } from '../metrics/rates.ts';
import type { Site } from '../site.ts';
import { empty, NotModelled, objectNotFound, type Request, type Response } from './message.ts';

const ALLOW = { allow: 'HEAD, GET, OPTIONS' };

const NOTE = '# Warren gives the metrics that its model has figures for. A real node has more.\n';

export function servePrometheus({ method, path, query, node }: Request, site: Site): Response {
  const [root, registry, ...rest] = path;
  if (root !== 'metrics' || rest.length > 0) return objectNotFound().response;
  if (method !== 'GET' && method !== 'HEAD') return empty(405, ALLOW);
  if (registry === 'memory-breakdown') throw new NotModelled('/metrics/memory-breakdown');
  if (![undefined, 'per-object', 'detailed'].includes(registry))
    return { status: 404, body: 'Unknown Registry', headers: { ...ALLOW, 'content-type': 'text/plain' } };

  const { list } = site.broker.admin;
  const latest = site.statistics.at(-1);
  // A node's own figures are read at the scrape. Its queues and channels report every five seconds.
  const local = latest && (localTo(node, { ...latest, nodes: list.nodes() }) as Local);
  const text = (family: Family, prefix: string, choose: (points: Point[]) => Point[]): string =>
    local ? exposition(prefix + family.name, family, choose(family.points(local))) : '';
  const sections =
    registry === 'detailed'
      ? detailed(query).map((family) =>
          text(family, 'rabbitmq_detailed_', (points) => inVhosts(points, query.getAll('vhost'))),
        )
      : FAMILIES.map((family) =>
          text(family, 'rabbitmq_', (points) => (family.perObject && !registry ? summed(points) : points)),
        );
  return {
    status: 200,
    body: `${NOTE}${sections.join('')}\n`,
    headers: { ...ALLOW, 'content-type': 'text/plain; version=0.0.4' },
  };
}

/** Real values of `?family=` that none of our metrics is in. */
const UNMODELLED =
  /^(auth_attempt|channel_(queue|exchange|process)|connection_metrics|exchange_(bindings|names)|node_persister|queue_exchange|ra_|stream_|vhost_status)/;

function detailed(query: URLSearchParams): Family[] {
  const wanted = query.getAll('family');
  const lacking = wanted.find((group) => UNMODELLED.test(group));
  if (lacking) throw new NotModelled(`the metrics of family ${lacking}`);
  return FAMILIES.filter(({ groups }) => groups.some((group) => wanted.includes(group)));
}

const inVhosts = (points: Point[], vhosts: string[]): Point[] =>
  points.filter(({ labels: { vhost } }) => vhosts.length === 0 || vhost === undefined || vhosts.includes(vhost));

const summed = (points: Point[]): Point[] => [{ labels: {}, value: total(points, ({ value }) => value) }];

function exposition(name: string, { type, help }: Family, points: Point[]): string {
  const lines = points.map(({ labels, value }) => {
    const pairs = Object.entries(labels).map(
      ([label, text]) => `${label}="${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`,
    );
    const number = name.includes('_global_') ? value.toFixed(1) : value;
    return `${name}${pairs.length > 0 ? `{${pairs.join()}}` : ''} ${number}\n`;
  });
  return `# TYPE ${name} ${type}\n# HELP ${name} ${help}\n${lines.join('')}`;
}
