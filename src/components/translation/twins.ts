// A file of src/lab/words has a twin of the same name in the folder of each other language.
import { existsSync, globSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import type { Language } from '../../lab/words/languages.ts';
import { PROJECT_ROOT } from '../../sandbox/bundle.ts';

export const WORDS = join(PROJECT_ROOT, 'src/lab/words');

/** These serve every language as they are. */
const SHARED = ['cluster', 'events', 'languages', 'management-ui', 'numbers', 'sentence', 'told', 'verdicts'];

/** The names of the files that must have a twin. */
export const wordFiles = (): string[] =>
  globSync('*.ts', { cwd: WORDS }).filter((file) => !SHARED.includes(basename(file, '.ts')));

/** Gives whoever imports a file of words its twin. Only the twin itself can reach the English. */
export function translatedWords(language: Language): Plugin {
  return {
    name: 'translated-words',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^\..*\.ts$/ },
      handler(source, importer = '') {
        const file = resolve(dirname(importer), source);
        if (dirname(file) !== WORDS) return undefined;
        const twin = join(WORDS, language, basename(file));
        return twin !== resolve(importer) && existsSync(twin) ? twin : undefined;
      },
    },
  };
}
