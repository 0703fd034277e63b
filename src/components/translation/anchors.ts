import Slugger from 'github-slugger';
import { defineHastPlugin, type HastPluginEntry } from 'satteri';
import { nodesOf, textOf } from './nodes.ts';

/** Gives each heading the anchor of the English heading in its place, so that one link works in every language. */
export const englishAnchors: HastPluginEntry = ({ fileURL }) => {
  if (!fileURL?.pathname.endsWith('.mdx')) return undefined;
  const slugger = new Slugger();
  const anchors = nodesOf(new URL('en.mdx', fileURL))
    .filter(({ type }) => type === 'heading')
    .map((heading) => slugger.slug(textOf(heading)));
  return defineHastPlugin({
    name: 'english-anchors',
    element: {
      filter: ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'],
      visit: (heading, context) => context.setProperty(heading, 'id', anchors.shift()),
    },
  });
};
