// Keeps a page's scripts and styles light: what Astro and Starlight would put in waits until someone reaches for it.
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import type { Plugin } from 'vite';
import { labChunks } from './chunks.ts';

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

const fewChunks: Plugin = {
  name: 'few-chunks',
  applyToEnvironment: ({ name }) => name === 'client',
  outputOptions(options) {
    const { groups = [] } = typeof options.codeSplitting === 'object' ? options.codeSplitting : {};
    return {
      ...options,
      codeSplitting: { groups: [...groups, ...labChunks((module) => beside(`../../lab/${module}.ts`))] },
    };
  },
};

/** The playground uses the whole broker. A page that takes one function from its index must not get the rest. */
const brokerInPieces: Plugin = {
  name: 'broker-in-pieces',
  applyToEnvironment: ({ name }) => name === 'client',
  transform: (_, id) => (id.startsWith(beside('../../../broker/')) ? { moduleSideEffects: false } : undefined),
};

export const lazyLoading = (): AstroIntegration => ({
  name: 'lazy-loading',
  hooks: {
    'astro:config:setup': ({ updateConfig }) =>
      void updateConfig({ vite: { plugins: [carriedStyles, lateSearch, fewChunks, brokerInPieces] } }),
  },
});
