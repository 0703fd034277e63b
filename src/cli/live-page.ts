// The live stage's page. It is bundled when first asked for, so the broker starts with no site build.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { LANGUAGES, type Language } from '../lab/words/languages.ts';
import { bundle, PROJECT_ROOT } from '../sandbox/bundle.ts';
import { twinOf } from './twin.ts';

export interface PageFile {
  path: string;
  type: string;
  text: string;
}

const html = (language: string): string => `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Warren</title>
<link rel="icon" href="/favicon.svg">
<link rel="stylesheet" href="/live.css">
<script type="module" src="live.js"></script>
</html>`;

const STYLES = '@import "./src/components/theme.css"; @import "./src/lab/live/live.css";';

let files: Promise<PageFile[]> | undefined;

export function livePage(): Promise<PageFile[]> {
  files ??= buildPage();
  return files;
}

async function buildPage(): Promise<PageFile[]> {
  const stdin = { contents: STYLES, loader: 'css', resolveDir: PROJECT_ROOT } as const;
  const icon = readFileSync(join(PROJECT_ROOT, 'public/favicon.svg'), 'utf8');
  const built: PageFile[] = [
    { path: '/live.css', type: 'text/css', text: await bundle({ stdin }) },
    { path: '/favicon.svg', type: 'image/svg+xml', text: icon },
  ];
  for (const [language, { tag, folder }] of Object.entries(LANGUAGES)) {
    const plugins = [inLanguage(language as Language)];
    const script = await bundle({ entryPoints: ['src/lab/live/main.ts'], format: 'esm', plugins });
    built.push(
      { path: `/${folder}`, type: 'text/html', text: html(tag) },
      { path: `/${folder}live.js`, type: 'text/javascript', text: script },
    );
  }
  return built;
}

const inLanguage = (language: Language): Plugin => ({
  name: 'translated-words',
  setup(plugin) {
    plugin.onResolve({ filter: /^\..*\.ts$/ }, ({ path, importer }) => {
      const twin = twinOf(path, importer, language);
      return twin ? { path: twin } : undefined;
    });
  },
});
