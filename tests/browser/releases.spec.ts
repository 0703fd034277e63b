// The offline worker across releases, on a site of three pages whose every file says which release it is of.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { prepareOffline, registration } from '../../src/components/offline.ts';
import { writeFiles } from '../support/folders.ts';
import { EVERYTHING, NOTHING, stored, test } from './host.ts';

const BASE = '/some/course/';

function release(name) {
  const folder = test.info().outputPath(name);
  const page = (title) =>
    `<script>${registration(BASE)}</script><h1>${title} ${name}</h1><script src="${BASE}same.js"></script><a href="${BASE}${title}.json"></a>`;
  const files = {
    'a/index.html': page('a'),
    'b/index.html': page('b'),
    'your-work/index.html': page('work'),
    'a.json': JSON.stringify(name),
    'b.json': JSON.stringify(name),
    'same.js': 'window.read = async (title) => (await fetch("../" + title + ".json")).json();',
  };
  writeFiles(join(folder, BASE), files);
  prepareOffline(join(folder, BASE));
  return folder;
}

/** The release of the page, and that of the file that it fetches. */
const seenIn = async (page, title) => [
  await page.locator('h1').textContent(),
  await page.evaluate((title) => read(title), title),
];
const cacheCount = (page) =>
  page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith('warren 1')).length);

test('a new release never mixes with an old one, and takes over all that the old had stored', async ({
  page,
  context,
  host,
}) => {
  const visit = async (title, tab = page) => {
    await tab.goto(`${host.url}${BASE}${title}/`);
    return seenIn(tab, title);
  };
  host.folder = release('old');
  await visit('a');
  await stored(page, `${BASE}a/`);
  await page.evaluate(() => localStorage.setItem('warren:code:a/b/c.ts', 'mine'));
  const oldTab = await context.newPage();
  await visit('b', oldTab);
  await stored(page, `${BASE}b/`);

  // The new release is seen at once, but one of its files never arrives.
  host.folder = release('new');
  host.reaches = (path) => !path.endsWith('b.json');
  host.requests.length = 0;
  expect(await visit('a')).toEqual(['a new', 'new']);
  await stored(page, `${BASE}a/`, 'a new');
  expect(host.requests.filter((path) => path.endsWith('same.js'))).toHaveLength(1);
  host.reaches = NOTHING;
  expect(await visit('b')).toEqual(['b old', 'old']);
  expect(await visit('a')).toEqual(['a new', 'new']);

  host.reaches = EVERYTHING;
  await visit('a');
  await stored(page, `${BASE}b/`, 'b new');
  expect(await seenIn(oldTab, 'b')).toEqual(['b old', 'old']);
  await oldTab.close();
  await visit('a');
  await expect.poll(() => cacheCount(page)).toBe(1);
  host.reaches = NOTHING;
  expect(await visit('b')).toEqual(['b new', 'new']);
  expect(await page.evaluate(() => localStorage.getItem('warren:code:a/b/c.ts'))).toBe('mine');
});

test('a file of another release, from a host that is half way through a deploy, is not stored', async ({
  page,
  host,
}) => {
  host.folder = release('new');
  const file = join(host.folder, BASE, 'a.json');
  writeFileSync(file, '"old"');
  await page.goto(`${host.url}${BASE}a/`);
  await expect.poll(() => host.requests).toContain(`${BASE}a.json`);
  await page.goto(`${host.url}${BASE}b/`);
  await stored(page, `${BASE}b/`);
  host.reaches = NOTHING;
  await page.goto(`${host.url}${BASE}a/`);
  await expect(page).toHaveURL(/your-work\/\?not-stored$/);
  expect(await page.evaluate((path) => caches.match(path), `${BASE}a.json`)).toBeUndefined();
});
