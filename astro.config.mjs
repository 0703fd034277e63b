import starlight from '@astrojs/starlight';
import { defineConfig, passthroughImageService } from 'astro/config';
import { siteBase } from './scripts/site-base.ts';
import { readCourse, readLesson } from './src/cli/lessons.ts';
import { cheapSelectors } from './src/components/cheap-selectors.ts';
import { checkLinks } from './src/components/check-links.ts';
import { focusableTables } from './src/components/focusable-tables.ts';
import { lazyLoading } from './src/components/lazy/integration.ts';
import { offline } from './src/components/offline.ts';
import { translation } from './src/components/translation/integration.ts';
import { starlightWords } from './src/components/translation/starlight-words.ts';
import { LANGUAGES } from './src/lab/words/languages.ts';

const language = process.env.WARREN_LANGUAGE ?? 'en';
if (!Object.hasOwn(LANGUAGES, language))
  throw new Error(`WARREN_LANGUAGE is '${language}', and must be one of: ${Object.keys(LANGUAGES).join(', ')}.`);
const { tag, folder } = LANGUAGES[language];
const translated = language !== 'en';

export default defineConfig({
  base: siteBase() + folder,
  outDir: `dist/${folder}`,
  // Astro refuses an address that has the default locale's name in it, as the base has, so the locale goes by another.
  i18n: { defaultLocale: 'site', locales: [{ path: 'site', codes: [tag] }] },
  trailingSlash: 'always',
  cacheDir: `.cache/astro/${language}`,
  prefetch: false,
  devToolbar: { enabled: false },
  image: { service: passthroughImageService() },
  vite: {
    plugins: [cheapSelectors],
    cacheDir: `.cache/vite/${language}`,
    worker: { format: 'es' },
    build: { chunkSizeWarningLimit: 8_000 },
  },
  integrations: [
    checkLinks(),
    focusableTables(),
    lazyLoading(),
    translated && translation(language),
    starlight({
      title: { en: 'Warren', [tag]: 'Warren' },
      description: readLesson('home', language).title,
      plugins: [starlightWords(language)],
      // No element has this id, so the page is painted once it is whole, and nothing shifts as the rest arrives.
      head: [{ tag: 'link', attrs: { rel: 'expect', href: '#whole', blocking: 'render' } }],
      tableOfContents: false,
      expressiveCode: false,
      markdown: { processedDirs: ['./content/'] },
      customCss: [
        './src/components/theme.css',
        ...(translated ? [`./src/components/translation/${language}.css`] : []),
      ],
      components: {
        Header: './src/components/Header.astro',
        Hero: './src/components/Hero.astro',
        Sidebar: './src/components/Sidebar.astro',
      },
      sidebar: readCourse().map(({ label, lessons }) => ({ label, items: lessons.map(({ id }) => ({ slug: id })) })),
    }),
    offline(),
  ],
});
