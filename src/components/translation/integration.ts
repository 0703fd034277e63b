// Each language is a whole build of the same sources, so that no page carries or waits for another's words.
import type { AstroIntegration } from 'astro';
import { pageFolders } from '../../cli/lessons.ts';
import type { Language } from '../../lab/words/languages.ts';
import { englishAnchors } from './anchors.ts';
import { differences } from './differences.ts';
import { missingTwins, translatedWords } from './twins.ts';

/** Builds the site in a language other than English, and stops if a translation is missing or unlike its original. */
export function translation(language: Language): AstroIntegration {
  return {
    name: 'translation',
    hooks: {
      'astro:config:setup': ({ config, updateConfig }) => {
        (config.markdown.processor.options as { hastPlugins: unknown[] }).hastPlugins.push(englishAnchors);
        updateConfig({ vite: { plugins: [translatedWords(language)] } });
      },
      'astro:build:start': () => {
        const faults = [...missingTwins(language), ...pageFolders().flatMap((id) => differences(id, language))];
        if (faults.length > 0) throw new Error(`See docs/translating.md.\n${faults.join('\n')}`);
      },
    },
  };
}
