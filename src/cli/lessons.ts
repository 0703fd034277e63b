// Reads content/ from disk, for the site's build and for the CLI.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { drillText } from '../drills/text.ts';
import type { Language } from '../lab/words/languages.ts';
import { PARTS, language as siteLanguage } from '../lab/words/site.ts';
import { bundleLab, PROJECT_ROOT } from '../sandbox/bundle.ts';
import { type Files, Runner } from '../sandbox/runner.ts';
import { spawnInThread } from '../sandbox/spawn-thread.ts';

export const CONTENT = join(PROJECT_ROOT, 'content');

const sentences = z.record(z.string(), z.string()).default({});

const labText = z.strictObject({
  title: z.string(),
  goals: z.record(z.string(), z.string()),
  hints: z.array(z.string()).default([]),
  verdicts: z.record(z.string(), z.strictObject({ title: z.string(), why: z.string() })).default({}),
  passed: z.string().optional(),
  controls: z
    .record(z.string(), z.strictObject({ label: z.string(), unit: z.string().optional(), options: sentences }))
    .default({}),
  actions: sentences,
  remarks: sentences,
  charts: z.record(z.string(), z.strictObject({ title: z.string(), lines: sentences })).default({}),
  effects: sentences,
  units: z.record(z.string(), z.tuple([z.string(), z.string()])).default({}),
});

/** What a lesson's front matter adds to Starlight's. */
export const lessonFields = z.object({
  /** Its place in its part. */
  order: z.number().default(0),
  labs: z.record(z.string(), labText).default({}),
  drill: drillText.optional(),
});

const frontMatter = lessonFields.extend({ title: z.string(), description: z.string() });

export interface Lesson extends z.infer<typeof frontMatter> {
  /** Its folder under content/, such as `routing/first-message`. */
  id: string;
}

export const pageFile = (id: string, language: Language): string => join(CONTENT, id, `${language}.mdx`);

/** Every folder under content/ that is a page. */
export const pageFolders = (): string[] =>
  readdirSync(CONTENT, { recursive: true, encoding: 'utf8' })
    .filter((path) => basename(path) === 'en.mdx')
    .map((path) => dirname(path).replaceAll(sep, '/'));

export function readLesson(id: string, language: Language = siteLanguage): Lesson {
  const file = pageFile(id, language);
  const [, head = ''] = readFileSync(file, 'utf8').split(/^---\s*$/m);
  const { data, error } = frontMatter.safeParse(parse(head));
  if (error)
    throw new Error(`The front matter of ${relative(PROJECT_ROOT, file)} is wrong:\n${z.prettifyError(error)}`);
  return { id, ...data };
}

/** The lessons of each part that has any, in reading order. */
export function readCourse(): { label: string; lessons: Lesson[] }[] {
  const folders = pageFolders();
  const parts = Object.entries(PARTS).map(([part, label]) => {
    const lessons = folders.filter((id) => id.startsWith(`${part}/`)).map((id) => readLesson(id));
    return { label, lessons: lessons.sort((a, b) => a.order - b.order) };
  });
  return parts.filter(({ lessons }) => lessons.length > 0);
}

export const readLessons = (): Lesson[] => readCourse().flatMap(({ lessons }) => lessons);

/** The TypeScript and YAML files in a folder; none if there is no such folder. */
export function readFiles(folder: string): Files {
  const kindOf = (name = '') => statSync(join(folder, name), { throwIfNoEntry: false });
  // An editor's lock beside a file, such as Emacs's `.#worker.ts`, is a link to nothing.
  const names = kindOf()?.isDirectory()
    ? readdirSync(folder).filter((name) => /\.(ts|yml)$/.test(name) && kindOf(name)?.isFile())
    : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** A lesson's start/, laid over the one that its part shares. */
export const readStarter = (id: string): Files => ({
  ...readFiles(join(CONTENT, dirname(id), 'start')),
  ...readFiles(join(CONTENT, id, 'start')),
});

export const readSolution = (id: string): Files => readFiles(join(CONTENT, id, 'solution'));

export const readLabScript = (id: string): Promise<string> => bundleLab(join(CONTENT, id, 'lab.ts'));

export function pickFiles(files: Files, names: readonly string[]): Files {
  const missing = names.find((name) => !(name in files));
  if (missing) throw new Error(`The lab names ${missing}, which is not in its start/ or solution/ folder.`);
  return Object.fromEntries(names.map((name) => [name, files[name] as string]));
}

export const createRunner = (): Runner =>
  new Runner({ engine: spawnInThread('engine'), compiler: spawnInThread('compiler') });
