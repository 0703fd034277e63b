import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { siteBase } from './site-base.ts';

const STAMP = '.cache/built-from';
const INPUTS = ['{broker,src,content,public}/**', 'astro.config.mjs', 'package-lock.json'];

function fingerprint(): string {
  const hash = createHash('sha256').update(siteBase());
  for (const path of globSync(INPUTS).sort()) if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  return hash.digest('hex');
}

/** Whether dist/ was built from the files as they now are. */
export function isBuilt(): boolean {
  return existsSync('dist/index.html') && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint();
}

export function stampBuild(build: () => void): void {
  const inputs = fingerprint();
  mkdirSync('.cache', { recursive: true });
  writeFileSync(STAMP, '');
  build();
  writeFileSync(STAMP, inputs);
}
