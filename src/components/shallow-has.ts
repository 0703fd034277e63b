import type { Plugin } from 'vite';

/** To match Starlight's selector, a browser searches the whole page each time that the stage gains or loses a chip. */
export const shallowHas: Plugin = {
  name: 'shallow-has',
  transform: (code, id) =>
    id.includes('MobileMenuToggle.astro')
      ? code.replaceAll('body:has(#starlight__sidebar', 'body:has(>.page>.sidebar>#starlight__sidebar')
      : undefined,
};
