// Lines a topic pattern up with a key. It knows no rule of matching: it asks the broker about pieces of both.
import { compareKeys, wordsOf } from '../../../broker/index.ts';

export type Step =
  | { kind: 'took'; part: string; words: string[] }
  | { kind: 'differs' | 'differs-in-case'; part: string; words: [string] }
  | { kind: 'no-word' | 'not-reached'; part: string; words: [] }
  /** Words that no part got to. */
  | { kind: 'left-over'; part?: undefined; words: string[] };

export interface Alignment {
  matches: boolean;
  /** Between them they hold each part of the pattern and each word of the key, once and in order. */
  steps: Step[];
}

/** Both get the same first word, since one empty word and no words at all would be spelt alike. */
const missOf = (parts: string[], words: string[]) =>
  compareKeys(['^', ...parts].join('.'), ['^', ...words].join('.'), true);

const fits = (parts: string[], words: string[]): boolean => !missOf(parts, words);

export function align(pattern: string, key: string): Alignment {
  const [parts, words] = [wordsOf(pattern), wordsOf(key)];
  const matches = !compareKeys(pattern, key, true);
  return { matches, steps: matches ? shareOut(parts, words) : asFarAsItGoes(parts, words) };
}

/** For parts that fit the words. Each takes as few as lets the others fit the rest. */
function shareOut([part, ...others]: string[], words: string[]): Step[] {
  if (part === undefined) return [];
  let count = 0;
  while (!fits([part], words.slice(0, count)) || !fits(others, words.slice(count))) count++;
  return [{ kind: 'took', part, words: words.slice(0, count) }, ...shareOut(others, words.slice(count))];
}

function asFarAsItGoes(parts: string[], words: string[]): Step[] {
  // `ends` are the numbers of words that the parts so far could have taken.
  let ends = [0];
  let reached = 0;
  for (const part of parts) {
    const next = [...Array(words.length + 1).keys()].filter((end) =>
      ends.some((start) => start <= end && fits([part], words.slice(start, end))),
    );
    if (next.length === 0) break;
    ends = next;
    reached++;
  }
  // Where there is a choice, leave a word for the part that fails, to show what it would not take.
  const end = ends.findLast((count) => count < words.length) ?? words.length;
  const steps = shareOut(parts.slice(0, reached), words.slice(0, end));
  const [failed, ...unreached] = parts.slice(reached);
  const rest = words.slice(end);
  if (failed !== undefined) steps.push(failure(failed, rest.shift()));
  for (const part of unreached) steps.push({ kind: 'not-reached', part, words: [] });
  if (rest.length > 0) steps.push({ kind: 'left-over', words: rest });
  return steps;
}

function failure(part: string, word: string | undefined): Step {
  if (word === undefined) return { kind: 'no-word', part, words: [] };
  const kind = missOf([part], [word])?.mismatch.kind === 'case' ? 'differs-in-case' : 'differs';
  return { kind, part, words: [word] };
}
