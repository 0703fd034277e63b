// A file of src/lab/words has a twin of the same name in the folder of each other language.
import { existsSync, globSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from 'vite';
import { twinOf, WORDS } from '../../cli/twin.ts';
import type { Language } from '../../lab/words/languages.ts';

/** These serve every language as they are. */
const SHARED = ['languages', 'management-ui', 'numbers', 'sentence'];

/** The names of the files that must have a twin. */
export const wordFiles = (): string[] =>
  globSync('*.ts', { cwd: WORDS }).filter((file) => !SHARED.includes(basename(file, '.ts')));

export const missingTwins = (language: Language): string[] =>
  wordFiles()
    .filter((file) => !existsSync(join(WORDS, language, file)))
    .map((file) => `src/lab/words/${language}/${file} is missing`);

/** Gives whoever imports a file of words its twin. */
export function translatedWords(language: Language): Plugin {
  return {
    name: 'translated-words',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^\..*\.ts$/ },
      handler: (source, importer = '') => twinOf(source, importer, language),
    },
  };
}
