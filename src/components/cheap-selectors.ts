import type { Plugin } from 'vite';

/** Rewrites two of Starlight's selectors, which cost a playing lab dearly each time that it gains or loses a chip or a line. */
export const cheapSelectors: Plugin = {
  name: 'cheap-selectors',
  transform: (code, id) =>
    id.includes('@astrojs/starlight') && id.includes('type=style')
      ? code
          // A browser searches the whole page for this.
          .replaceAll('body:has(#starlight__sidebar', 'body:has(>.page>.sidebar>#starlight__sidebar')
          // For this, anywhere in the page, it styles all the siblings of whatever is removed.
          .replaceAll(/>\s*\*\s*\+\s*\*/g, '>:where(:not(:first-child))')
      : undefined,
};
