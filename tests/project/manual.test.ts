// The README and docs/ name only what is there.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { slug } from 'github-slugger';
import { expect, test } from 'vitest';

const PAGES = ['README.md', ...globSync('docs/*.md')];
const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));

const foundIn = (page, pattern) => [...readFileSync(page, 'utf8').matchAll(pattern)].map(([, found]) => found);

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || foundIn(target, /^#+ (.*)/gm).some((title) => slug(title) === anchor));
}

test.each(PAGES)('the links, paths and commands of %s exist', (page) => {
  const missing = (pattern, exists) => foundIn(page, pattern).filter((found) => !exists(found));
  expect([
    ...missing(/\]\((?!http|\.\.\/\.\.)(.+?)\)/g, (link) => leadsSomewhere(page, link)),
    ...missing(/`((?:bench|broker|content|scripts|src|tests)\/[\w./-]*)`/g, existsSync),
    ...missing(/npm run ([\w:]+)/g, (name) => name in scripts),
    ...missing(/npm run bench -- ([\w-]+)/g, (word) => globSync(`bench/*${word}*.bench.ts`).length > 0),
  ]).toEqual([]);
});

test('the README leads to every page', () => {
  expect(PAGES.slice(1).filter((page) => !foundIn('README.md', /\]\((.+?)\)/g).includes(page))).toEqual([]);
});
