// What fills each tab. Their order and their names are in words/playground.ts.
import type { playground } from '../words/playground.ts';
import type { Mount } from './playground.ts';

type Loaders<Names> = Record<keyof Names, () => Promise<{ mount: Mount }>>;

/** Beside the stage. */
export const SIDE_TABS: Loaders<typeof playground.sideTabs> = {
  build: () => import('./build/panel.ts'),
  code: () => import('./code-panel.ts'),
  import: () => import('./topology/import-panel.ts'),
  review: () => import('./topology/review-panel.ts'),
  route: () => import('./topology/route-panel.ts'),
  export: () => import('./topology/export-panel.ts'),
};

/** In the stage's place. */
export const VIEWS: Loaders<Omit<typeof playground.views, 'stage'>> = { map: () => import('./topology/map-panel.ts') };
