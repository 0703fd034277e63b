import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { parseHTML } from 'linkedom';

const ORIGIN = 'http://site.invalid';

/** Each link inside one language's built site that leads to no page, or to no place on its page. */
export function brokenLinks(dist: string, base: string): string[] {
  const root = `${base.replace(/\/$/, '')}/`;
  const pages = new Map(
    globSync('**/*.html', { cwd: dist }).map((file) => [
      root + file.replaceAll('\\', '/').replace(/index\.html$/, ''),
      parseHTML(readFileSync(join(dist, file), 'utf8')).document,
    ]),
  );
  return [...pages].flatMap(([path, page]) =>
    [...page.querySelectorAll('a[href]:not([hreflang])')].flatMap((link) => {
      const href = link.getAttribute('href') as string;
      const { origin, pathname, hash } = new URL(href, ORIGIN + path);
      if (origin !== ORIGIN) return [];
      const target = pages.get(pathname);
      const isFile = /\.\w+$/.test(pathname) && existsSync(join(dist, pathname.slice(root.length)));
      if (!target) return isFile ? [] : [`${path} links to ${href}, and there is no page ${pathname}`];
      return !hash || target.getElementById(decodeURIComponent(hash.slice(1)))
        ? []
        : [`${path} links to ${href}, and ${pathname} has no ${hash}`];
    }),
  );
}

/** Stops the build on a broken link. */
export function checkLinks(): AstroIntegration {
  let base = '/';
  return {
    name: 'check-links',
    hooks: {
      'astro:config:done': ({ config }) => {
        base = config.base;
      },
      'astro:build:done': ({ dir }) => {
        const broken = brokenLinks(fileURLToPath(dir), base);
        if (broken.length > 0)
          throw new Error(`Broken links. Write them as ../../<part>/<lesson>/\n${broken.join('\n')}`);
      },
    },
  };
}
