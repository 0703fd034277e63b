import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import sirv from 'sirv';
import { LANGUAGES } from '../lab/words/languages.ts';
import { PROJECT_ROOT } from '../sandbox/bundle.ts';
import { quit, readCall, refuseExtra, wholeNumber } from './command.ts';

const HOST = '127.0.0.1';
const DIST = join(PROJECT_ROOT, 'dist');

const HELP = `Serves the course on loopback.

  --port N  4321 unless given, and any free port for 0.`;

/** Reads `--port N`, or ends the process with the usage. `more` is added to the help. */
export function sitePort(args: string[], command: string, more = ''): number {
  const usage = { command, synopsis: '[--port N]', help: HELP + more };
  return readCall(args, usage, { port: { type: 'string', default: '4321' } }, ({ values, positionals }) => {
    refuseExtra(positionals);
    return wholeNumber('--port', values.port, 0, 65_535);
  });
}

/** Serves the site on loopback, under the `base` that it was built for, or ends the process with the reason why not. */
export async function serveSite(port: number, base = '/'): Promise<{ url: string; close(): void }> {
  const files = sirv(DIST, { dev: true, etag: true });
  const server = createServer((request, response) => {
    const [path = '', query] = (request.url ?? '').split(/(?=\?)/);
    const missing = (): void => {
      const { folder = '' } = Object.values(LANGUAGES).findLast((each) => path.startsWith(base + each.folder)) ?? {};
      response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' });
      response.end(readFileSync(join(DIST, folder, '404.html')));
    };
    // A page's links are relative, so its address must end in a slash.
    if (/\/[\w-]+$/.test(path)) response.writeHead(302, { location: `./${basename(path)}/${query ?? ''}` }).end();
    else if (!path.startsWith(base)) missing();
    else files(Object.assign(request, { url: path.slice(base.length - 1) }), response, missing);
  });
  await once(server.listen(port, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    const inUse = `Port ${port} is in use. Choose another with --port N.`;
    quit(1, error.code === 'EADDRINUSE' ? inUse : `Cannot listen on port ${port}: ${error.message}`);
  });
  return { url: `http://${HOST}:${(server.address() as AddressInfo).port}${base}`, close: () => void server.close() };
}
