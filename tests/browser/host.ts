import { once } from 'node:events';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';
import { siteBase } from '../../scripts/site-base.ts';

/** A static host of the test's own, whose folder can be changed and whose network can be cut. dist/ is at `site`. */
export const test = base.extend({
  serviceWorkers: 'allow',
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = { url: '', site: '', folder: 'dist', requests: [], reaches: (_path) => true };
    const server = createServer((request, response) => {
      if (host.folder === 'dist') request.url = request.url.slice(siteBase().length - 1);
      if (!host.reaches(request.url)) return request.socket.destroy();
      host.requests.push(request.url);
      sirv(host.folder, { dev: true })(request, response);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    host.url = `http://127.0.0.1:${server.address().port}`;
    host.site = host.url + siteBase().slice(0, -1);
    await use(host);
    server.close().closeAllConnections();
  },
});

export const NOTHING = () => false;
export const EVERYTHING = () => true;

/** Waits until the worker has stored the page at `path`, which it does after all that the page needs. */
export const stored = (page, path, text = '') =>
  expect
    .poll(() =>
      page.evaluate(async (url) => {
        const copies = await Promise.all((await caches.keys()).map((cacheName) => caches.match(url, { cacheName })));
        return Promise.all(copies.flatMap((copy) => copy?.text() ?? []));
      }, path),
    )
    .toContainEqual(expect.stringContaining(text));
