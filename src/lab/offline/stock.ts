// The files of one release that this browser keeps. Each release has a cache of its own, and takes in only a file
// that it can prove to be its own, so no page is ever given another release's.

/** What the build writes to `offline.json`. Paths are relative to the site, and a page's is its folder. */
export interface Release {
  id: string;
  /** Size and the start of the SHA-256. A page has no hash: it names its release, and hosts may add to it. */
  files: Record<string, [bytes: number, hash?: string]>;
  /** What each page needs, as places in `files`. Monaco, search and downloads are needed by none. */
  pages: Record<string, number[]>;
}

export const RELEASE_FILE = 'offline.json';
export const HASH_LENGTH = 16;
/** It is stored with every page, to be shown for those that are not. */
export const WORK_PAGE = 'your-work/';
/** An empty entry, whose presence asks for the whole course. */
const WHOLE = 'whole-course';
const AT_ONCE = 4;

const prefixOf = (site: string): string => `warren 1 ${site} `;

export const cacheName = (site: string, release: string): string => prefixOf(site) + release;

/** The releases that have a cache, the latest first. */
export async function storedReleases(site: string): Promise<string[]> {
  const prefix = prefixOf(site);
  return (await caches.keys()).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : [])).reverse();
}

export async function latestRelease(site: string): Promise<Release> {
  return (await download(site + RELEASE_FILE)).json();
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

export class Stock {
  readonly release: Release;
  readonly #site: string;
  readonly #cache: Cache;

  private constructor(site: string, release: Release, cache: Cache) {
    this.#site = site;
    this.release = release;
    this.#cache = cache;
  }

  /** Nothing if no cache has been started for that release. */
  static async find(site: string, id: string): Promise<Stock | undefined> {
    const list = await caches.match(site + RELEASE_FILE, { cacheName: cacheName(site, id) });
    return list && new Stock(site, await list.json(), await caches.open(cacheName(site, id)));
  }

  static async start(site: string, release: Release): Promise<Stock> {
    const cache = await caches.open(cacheName(site, release.id));
    await cache.put(site + RELEASE_FILE, Response.json(release));
    return new Stock(site, release, cache);
  }

  lists(path: string): boolean {
    return Object.hasOwn(this.release.files, path);
  }

  async paths(): Promise<Set<string>> {
    return new Set((await this.#cache.keys()).map(({ url }) => url.slice(this.#site.length)));
  }

  /** False if the response is not this release's file. */
  async keep(path: string, response: Response): Promise<boolean> {
    if (!response.ok) return false;
    const [, hash] = this.release.files[path] ?? [];
    const body = await response.arrayBuffer();
    const genuine = hash ? (await hashOf(body)) === hash : new TextDecoder().decode(body).includes(this.release.id);
    const headers = { 'content-type': response.headers.get('content-type') ?? '' };
    if (genuine) await this.#cache.put(this.#site + path, new Response(body, { headers }));
    return genuine;
  }

  /** A page goes in last, so one that is stored has all that it needs. It waits for what `onStored` returns. */
  async store(wanted: Iterable<string>, onStored: (path: string) => unknown = () => {}): Promise<void> {
    const { files, pages } = this.release;
    const [all, have] = [Object.keys(files), await this.paths()];
    const paths = [...wanted].filter((path) => this.lists(path));
    const needs = paths.flatMap((path) => (pages[path] ?? []).map((place) => all[place] as string));
    const missing = [...new Set([...needs, ...paths])].filter((path) => !have.has(path));
    for (const arePages of [false, true]) {
      const waiting = missing.filter((path) => path in pages === arePages);
      const work = async (): Promise<void> => {
        for (let path = waiting.shift(); path !== undefined; path = waiting.shift()) {
          await this.#fetch(path);
          await onStored(path);
        }
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    }
  }

  async storeWhole(onStored: (path: string) => unknown): Promise<void> {
    await this.#cache.put(this.#site + WHOLE, new Response());
    await this.store(Object.keys(this.release.files), onStored);
  }

  /** Stores this release's version of all that an earlier one held. */
  async succeed(earlier: Stock, onStored: () => unknown): Promise<void> {
    const paths = await earlier.paths();
    await (paths.has(WHOLE) ? this.storeWhole(onStored) : this.store(paths, onStored));
  }

  /** What a release left unchanged is not downloaded again. */
  async #fetch(path: string): Promise<void> {
    const url = this.#site + path;
    const earlier = await caches.match(url);
    if (earlier && (await this.keep(path, earlier))) return;
    if (!(await this.keep(path, await download(url)))) throw new Error(`${url} is not of release ${this.release.id}`);
  }
}

async function hashOf(body: ArrayBuffer): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', body));
  return Array.from(digest.subarray(0, HASH_LENGTH / 2), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
