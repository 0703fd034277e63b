import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTENT, readLessons } from '../../src/cli/lessons.ts';

/** LESSON=routing/fanout tests that one alone, and LESSON=routing that part. It is a regular expression. */
export const isChosen = (id) => new RegExp(process.env.LESSON ?? '').test(id);

export const chosenLessons = () => readLessons().filter(({ id }) => isChosen(id));

/** A lesson's `verdicts` or `walkthroughs`, if it has any. */
export function attemptsFile(id, name) {
  const path = join(CONTENT, id, 'attempts', `${name}.json`);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}
