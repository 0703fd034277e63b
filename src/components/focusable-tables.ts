import type { AstroIntegration } from 'astro';
import { defineHastPlugin } from 'satteri';

const plugin = defineHastPlugin({
  name: 'focusable-tables',
  element: { filter: ['table'], visit: (table, context) => context.setProperty(table, 'tabIndex', 0) },
});

/** On a narrow screen any table may scroll sideways, and a keyboard scrolls only what it can focus. */
export const focusableTables = (): AstroIntegration => ({
  name: 'focusable-tables',
  hooks: {
    'astro:config:setup': ({ config }) => {
      (config.markdown.processor.options as { hastPlugins: unknown[] }).hastPlugins.push(plugin);
    },
  },
});
