import type { StarlightPlugin } from '@astrojs/starlight/types';
import { LANGUAGES, type Language } from '../../lab/words/languages.ts';
import chinese from '../../lab/words/zh-cn/starlight.ts';

const WORDS: Record<Language, Record<string, string>> = { en: {}, 'zh-cn': chinese };

/** Starlight's Markdown plugins ask for English whatever Astro's locale is, so the words are given under both names. */
export const starlightWords = (language: Language): StarlightPlugin => ({
  name: 'starlight-words',
  hooks: {
    'i18n:setup': ({ injectTranslations }) =>
      injectTranslations({ en: WORDS[language], [LANGUAGES[language].tag]: WORDS[language] }),
    'config:setup': () => {},
  },
});
