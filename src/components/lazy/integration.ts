// Keeps out of every page two things that Astro and Starlight would put in, until someone reaches for them.
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import type { Plugin } from 'vite';

const beside = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

const CARRIED = '\0carried-style:';

/** Astro links the styles of a lazy script, such as Monaco, from the page. This has the script bring its own. */
const carriedStyles: Plugin = {
  name: 'carried-styles',
  apply: 'build',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'client',
  async resolveId(source, importer = '') {
    if (!source.endsWith('.css') || !/\.[jt]s$/.test(importer)) return undefined;
    return `${CARRIED}${(await this.resolve(source, importer))?.id}.js`;
  },
  load(id) {
    if (!id.startsWith(CARRIED)) return undefined;
    return `import textContent from ${JSON.stringify(`${id.slice(CARRIED.length, -'.js'.length)}?inline`)};
      document.head.append(Object.assign(document.createElement('style'), { textContent }));`;
  },
};

const lateSearch: Plugin = {
  name: 'late-search',
  enforce: 'pre',
  config: () => ({ resolve: { alias: { '@pagefind/default-ui/css/ui.css': beside('nothing.css') } } }),
  resolveId: (source, importer) =>
    source === '@pagefind/default-ui' && importer?.includes('Search.astro') ? beside('search.ts') : undefined,
};

export const lazyLoading = (): AstroIntegration => ({
  name: 'lazy-loading',
  hooks: {
    'astro:config:setup': ({ updateConfig }) => void updateConfig({ vite: { plugins: [carriedStyles, lateSearch] } }),
  },
});
