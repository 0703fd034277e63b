import { hash } from 'node:crypto';
import type { WorkerName } from '../sandbox/bundle.ts';
import { splitWorker } from '../sandbox/bundle-parts.ts';
import { siteUrl } from './links.ts';

interface WorkerFile {
  file: string;
  url: string;
  /** By file: its own, and its parts'. */
  scripts: Record<string, string>;
}

const built = new Map<WorkerName, Promise<WorkerFile>>();

/** A worker's scripts for the page, named by their content so that no cache can mix two releases. */
export function workerFile(name: WorkerName): Promise<WorkerFile> {
  const known = built.get(name) ?? build(name);
  built.set(name, known);
  return known;
}

async function build(name: WorkerName): Promise<WorkerFile> {
  const { core, parts } = await splitWorker(name);
  const file = `${name}-${hash('sha256', core + parts.join()).slice(0, 10)}`;
  const scripts = Object.fromEntries(parts.map(([part, script]) => [`${file}-${part}`, script]));
  // Naming them lets the offline store find them.
  scripts[file] = `${core}\n// ${Object.keys(scripts).map((part) => `./${part}.js`)}\n`;
  return { file, url: siteUrl(`sandbox/${file}.js`), scripts };
}
