import { LANGUAGES } from '../src/lab/words/languages.ts';
import { run } from './system.ts';

/** Builds each language in turn. English comes first, since its folder holds the others. */
export function buildSite(): void {
  for (const language of Object.keys(LANGUAGES)) {
    // A missing sentence is a type error, and Astro's build does not check types.
    if (language !== 'en') run('tsc', '--project', `src/lab/words/${language}`);
    process.env.WARREN_LANGUAGE = language;
    run('astro', 'build');
  }
  delete process.env.WARREN_LANGUAGE;
}
