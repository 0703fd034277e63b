// Each language is a whole build of the same sources, so that no page carries or waits for another's words.
import { existsSync } from 'node:fs';
import type { AstroIntegration } from 'astro';
import { pageFile, pageFolders } from '../../cli/lessons.ts';
import type { Language } from '../../lab/words/languages.ts';
import { englishAnchors } from './anchors.ts';
import { differences } from './differences.ts';
import { translatedWords } from './twins.ts';

/** Builds the site in a language other than English, and stops if a translation does not match its original. */
export function translation(language: Language): AstroIntegration {
  return {
    name: 'translation',
    hooks: {
      'astro:config:setup': ({ config, updateConfig }) => {
        (config.markdown.processor.options as { hastPlugins: unknown[] }).hastPlugins.push(englishAnchors);
        updateConfig({ vite: { plugins: [translatedWords(language)] } });
      },
      'astro:build:start': () => {
        const faults = pageFolders()
          .filter((id) => existsSync(pageFile(id, language)))
          .flatMap((id) => differences(id, language));
        if (faults.length > 0) throw new Error(`See docs/translating.md.\n${faults.join('\n')}`);
      },
    },
  };
}
