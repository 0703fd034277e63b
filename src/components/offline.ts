// Makes a built site work with no network: see docs/offline.md.
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { buildSync } from 'esbuild';
import { HASH_LENGTH, RELEASE_FILE, type Release } from '../lab/offline/stock.ts';
import { PROJECT_ROOT } from '../sandbox/bundle.ts';

const WORKER_FILE = 'offline.js';
/** Stands in each page for the release's id, which is known only once all is built. */
const UNRELEASED = 'warren-unreleased';
/** A lesson works without these, so they are stored only once used, or with the whole course. */
const EXTRAS = /^(kits|pagefind)\/|^_astro\/(monaco|editor\.api|actionbar|comparison|ui-core)\b|\.worker-/;
const UNUSED = /^404\.html$|^offline\.js(on)?$/;

/** `pageshow` comes after `load`, and again when a page comes back from the browser's history. */
export const registration = (base: string): string =>
  `addEventListener('pageshow',()=>{const w=navigator.serviceWorker;` +
  `w?.register(${JSON.stringify(base + WORKER_FILE)}).then(r=>r&&w.ready)` +
  `.then(r=>r?.active.postMessage('${UNRELEASED}'),console.info)})`;

const digest = (content: string | Buffer): string => hash('sha256', content).slice(0, HASH_LENGTH);

/** Names the release after its files, stamps that on each page, and writes the list of files and the worker. */
export function prepareOffline(dist: string): void {
  const contents = new Map(
    readdirSync(dist, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(dist, join(parentPath, name)).replaceAll('\\', '/'))
      .sort()
      .map((path) => [path, readFileSync(join(dist, path))]),
  );
  const id = digest(JSON.stringify([...contents].map(([path, content]) => [path, digest(content)])));
  const paths = [...contents.keys()].filter((path) => !UNUSED.test(path));
  const needsOf = references(paths, contents);
  const release: Release = { id, files: {}, pages: {} };
  for (const path of paths) {
    const content = contents.get(path) as Buffer;
    const folder = /^(.*\/|)index\.html$/.exec(path)?.[1];
    release.files[folder ?? path] = folder === undefined ? [content.length, digest(content)] : [content.length];
    if (folder !== undefined) release.pages[folder] = needsOf(path).map((need) => paths.indexOf(need));
  }
  for (const [path, content] of contents)
    if (path.endsWith('.html')) writeFileSync(join(dist, path), content.toString().replaceAll(UNRELEASED, id));
  writeFileSync(join(dist, RELEASE_FILE), JSON.stringify(release));
  const entryPoints = [join(PROJECT_ROOT, 'src/lab/offline/worker.ts')];
  buildSync({ entryPoints, outfile: join(dist, WORKER_FILE), bundle: true, minify: true, target: 'es2022' });
}

/** All that a file names, and that those name in turn. Scripts name each other without their folder. */
function references(paths: string[], contents: Map<string, Buffer>): (path: string) => string[] {
  const byName = Map.groupBy(
    paths.filter((path) => !EXTRAS.test(path) && !path.endsWith('.html')),
    (path) => basename(path),
  );
  const named = new Map<string, string[]>();
  const namedIn = (path: string): string[] => {
    if (!named.has(path)) {
      const names = /\.(html|js|css)$/.test(path) ? String(contents.get(path)).match(/(?<=\/)[\w.-]+\.\w+/g) : [];
      named.set(
        path,
        [...new Set(names)].flatMap((name) => byName.get(name) ?? []),
      );
    }
    return named.get(path) as string[];
  };
  return (page) => {
    const needs = new Set(namedIn(page));
    for (const path of needs) for (const further of namedIn(path)) needs.add(further);
    return [...needs];
  };
}

/** It goes after Starlight, whose search index is part of the release. */
export function offline(): AstroIntegration {
  return {
    name: 'offline',
    hooks: {
      'astro:config:setup': ({ command, config, injectScript }) => {
        if (command === 'build') injectScript('head-inline', registration(config.base.replace(/\/?$/, '/')));
      },
      'astro:build:done': ({ dir }) => prepareOffline(fileURLToPath(dir)),
    },
  };
}
