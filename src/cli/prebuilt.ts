// An installed package has no bundler. There this stands in for bundle.ts and live-page.ts, and reads what they made
// when it was packed: see scripts/pack.ts.
import { readFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type * as bundling from '../sandbox/bundle.ts';
import type * as page from './live-page.ts';

const LIB = dirname(fileURLToPath(import.meta.url));
const read = (...path: string[]): Promise<string> => readFile(join(LIB, ...path), 'utf8');

export const PROJECT_ROOT = dirname(LIB);

export const bundleWorker: typeof bundling.bundleWorker = (name) => read('workers', `${name}.js`);

export const bundleLab: typeof bundling.bundleLab = (path) => read(`${relative(PROJECT_ROOT, dirname(path))}.js`);

export const livePage: typeof page.livePage = async () => JSON.parse(await read('live-page.json'));
