// The service worker. A page comes from the network while there is one, so a reader is never held on an old release.
// Each tab is then pinned to the release of its page, and is given stored files of that release alone.
import { courtesy, pause } from './courtesy.ts';
import { cacheName, latestRelease, RELEASE_FILE, Stock, storedReleases, WORK_PAGE } from './stock.ts';

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Lasting;
  activate: Lasting;
  /** From each page, once it has loaded. `data` is its release. */
  message: Lasting & { data: string; source: { id: string; url: string } };
  fetch: Lasting & {
    request: Request;
    clientId: string;
    resultingClientId: string;
    respondWith(response: Promise<Response>): void;
  };
}

/** TypeScript's types for a worker cannot stand beside those for the DOM. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void>; get(id: string): Promise<unknown> };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
};

const SITE = self.registration.scope;
/** The browser stops an idle worker, so pins are kept in a cache too. */
const PINS = `warren pins ${SITE}`;
/** How long a network that neither answers nor fails is given, for a page that is stored. */
const PATIENCE = 4000;

const pathOf = (url: string): string => url.slice(SITE.length).replace(/(index\.html)?([?#].*)?$/, '');
const stored = (release: string, path: string): Promise<Response | undefined> =>
  caches.match(SITE + path, { cacheName: cacheName(SITE, release) });

async function pin(client: string, release: string): Promise<void> {
  // A full disk must not stop a stored page from opening.
  await (await caches.open(PINS)).put(SITE + client, new Response(release)).catch(console.warn);
}

async function pinOf(client: string): Promise<string | undefined> {
  return (await caches.match(SITE + client, { cacheName: PINS }))?.text();
}

self.addEventListener('install', (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  if (method === 'GET' && url.startsWith(SITE)) event.respondWith(mode === 'navigate' ? page(event) : file(event));
});

/** One visit at a time, so that two tabs do not download the same files. */
let storing: Promise<unknown> = Promise.resolve();

self.addEventListener('message', (event) => {
  const { data: release, source } = event;
  const giveWay = courtesy();
  const ready = Promise.all([pin(source.id, release), giveWay(), storing]);
  // With no network this fails, and the next visit takes it up again.
  storing = ready.then(() => visited(release, pathOf(source.url), giveWay)).catch(console.info);
  event.waitUntil(storing);
});

async function page({ request, resultingClientId }: Events['fetch']): Promise<Response> {
  const fresh = fetch(request).catch(() => undefined);
  const path = pathOf(request.url);
  const copy = await latestCopy(path).catch(() => undefined);
  const response = await (copy ? Promise.race([fresh, pause(PATIENCE)]) : fresh);
  if (response && (response.status < 500 || !copy)) return response;
  if (copy) {
    await pin(resultingClientId, copy.release);
    return copy.response;
  }
  if (await latestCopy(`${path}/`)) return Response.redirect(`${SITE}${path}/`);
  return (await latestCopy(WORK_PAGE)) ? Response.redirect(`${SITE}${WORK_PAGE}?not-stored`) : Response.error();
}

async function latestCopy(path: string): Promise<{ release: string; response: Response } | undefined> {
  for (const release of await storedReleases(SITE)) {
    const response = await stored(release, path);
    if (response) return { release, response };
  }
  return undefined;
}

async function file(event: Events['fetch']): Promise<Response> {
  const { request, clientId, resultingClientId } = event;
  const release = await pinOf(clientId).catch(() => undefined);
  if (!release) return fetch(request);
  // A worker that the page starts is a client of its own.
  if (resultingClientId) await pin(resultingClientId, release);
  const path = pathOf(request.url);
  // The list of files is asked for to learn which release is the latest.
  const copy = path === RELEASE_FILE ? undefined : await stored(release, path);
  if (copy) return copy;
  const [response, stock] = await Promise.all([fetch(request), Stock.find(SITE, release)]);
  if (stock?.lists(path)) event.waitUntil(stock.keep(path, response.clone()).catch(console.info));
  return response;
}

async function visited(release: string, path: string, giveWay: () => Promise<void>): Promise<void> {
  const others = (await storedReleases(SITE)).filter((id) => id !== release);
  let stock = await Stock.find(SITE, release);
  if (!stock || others.length > 0) {
    const latest = await latestRelease(SITE);
    if (latest.id !== release) return;
    stock ??= await Stock.start(SITE, latest);
  }
  await stock.store([path, WORK_PAGE], giveWay);
  const inUse = await releasesInUse();
  for (const id of others) {
    const earlier = await Stock.find(SITE, id);
    if (earlier) await stock.succeed(earlier, giveWay);
    if (!inUse.has(id)) await caches.delete(cacheName(SITE, id));
  }
}

/** Forgets the pins of tabs that have gone. */
async function releasesInUse(): Promise<Set<string | undefined>> {
  const pins = await caches.open(PINS);
  const inUse = new Set<string | undefined>();
  for (const request of await pins.keys()) {
    const client = pathOf(request.url);
    if (await self.clients.get(client)) inUse.add(await pinOf(client));
    else await pins.delete(request);
  }
  return inUse;
}
