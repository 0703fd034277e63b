// Takes one request to whatever listens at a URL. Nothing but the model can be reached.
import { hostOf } from '../../sim/scenario.ts';
import { listenersOf } from '../installation.ts';
import type { Reached, Site } from '../site.ts';
import { CurlError } from './curl-options.ts';
import { serveManagement } from './management.ts';
import { empty, type Request, type Response } from './message.ts';
import { servePrometheus } from './prometheus.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]', '0.0.0.0'];

interface Target {
  secure: boolean;
  host: string;
  port: number;
  /** The path and query, as they go on the wire. */
  resource: string;
  login: string | undefined;
}

export function parseUrl(text: string): Target {
  const [, scheme = 'http', rest = ''] = /^(?:([a-z][a-z\d+.-]*):\/\/)?(.*)$/is.exec(text) ?? [];
  if (!/^https?$/i.test(scheme)) throw new CurlError(1, `Protocol "${scheme}" not supported or disabled in libcurl`);
  const url = /\s/.test(rest) ? null : URL.parse(`${scheme}://${rest}`);
  if (!url) throw new CurlError(3, 'URL using bad/illegal format or missing URL');
  const secure = url.protocol === 'https:';
  const login = url.username ? decoded(`${url.username}:${url.password}`) : undefined;
  return {
    secure,
    host: url.hostname,
    port: Number(url.port || (secure ? 443 : 80)),
    resource: url.pathname + url.search,
    login,
  };
}

export async function transfer(
  target: Target,
  sent: Pick<Request, 'method' | 'headers' | 'body' | 'login'>,
  site: Site,
): Promise<Response> {
  const { secure, host, port, resource } = target;
  const reached = site.dial?.(host, port) ?? dial(host, port, site);
  if (reached === 'unknown-host') throw new CurlError(6, `Could not resolve host: ${host}`);
  if (reached === 'refused')
    throw new CurlError(7, `Failed to connect to ${host} port ${port} after 0 ms: Couldn't connect to server`);
  if (reached === 'reset') throw new CurlError(56, 'Recv failure: Connection reset by peer');
  const { node, protocol, loopback } = reached;
  if (secure) throw new CurlError(35, 'OpenSSL/3.0.19: error:0A00010B:SSL routines::wrong version number');
  // An AMQP listener answers anything that it cannot read with its own protocol header.
  if (protocol === 'amqp') throw new CurlError(1, 'Received HTTP/0.9 when not allowed');
  if (protocol === 'clustering') throw new CurlError(52, 'Empty reply from server');

  const [, pathname = '', search] = /^([^?]*)\??(.*)$/s.exec(resource) ?? [];
  const path = pathname.replace(/\/$/, '').split('/').slice(1).map(decoded);
  if (!path.every((part) => part !== undefined)) return empty(400);
  const request = { ...sent, path, query: new URLSearchParams(search), node, loopback };
  return protocol === 'http' ? serveManagement(request, site) : servePrometheus(request, site);
}

function dial(host: string, port: number, site: Site): Reached {
  const local = LOOPBACK.includes(host);
  const node = local ? site.node : site.broker.admin.list.nodes().find(({ name }) => hostOf(name) === host)?.name;
  if (node === undefined) return 'unknown-host';
  const listener = listenersOf(site, node).find((each) => each.port === port);
  return listener ? { node, protocol: listener.protocol, loopback: node === site.node } : 'refused';
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
