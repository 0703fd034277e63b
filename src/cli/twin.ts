import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Language } from '../lab/words/languages.ts';
import { PROJECT_ROOT } from '../sandbox/bundle.ts';

export const WORDS = join(PROJECT_ROOT, 'src/lab/words');

/** What an import of a file of words is given in another language. Only the twin itself can reach the English. */
export function twinOf(source: string, importer: string, language: Language): string | undefined {
  const file = resolve(dirname(importer), source);
  if (dirname(file) !== WORDS) return undefined;
  const twin = join(WORDS, language, basename(file));
  return twin !== resolve(importer) && existsSync(twin) ? twin : undefined;
}
