import { defineCollection } from 'astro:content';
import { docsSchema } from '@astrojs/starlight/schema';
import { glob } from 'astro/loaders';
import { lessonFields } from './cli/lessons.ts';
import { language } from './lab/words/site.ts';

/** `routing/fanout/en.mdx` is served at /routing/fanout/, and `home/en.mdx` at the root. */
function pageId({ entry }: { entry: string }): string {
  const folder = entry.replace(/\/[\w-]+\.mdx$/, '');
  return folder === 'home' ? 'index' : folder;
}

export const collections = {
  docs: defineCollection({
    loader: glob({
      base: './content',
      pattern: `**/${language}.mdx`,
      generateId: pageId,
    }),
    schema: docsSchema({ extend: lessonFields }),
  }),
};
