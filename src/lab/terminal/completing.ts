// Where the words that a shell offers go in a line.

export function commonStart(words: string[]): string {
  const [first = ''] = words;
  let length = 0;
  while (length < first.length && words.every((word) => word[length] === first[length])) length++;
  return first.slice(0, length);
}

const bare = (text: string): string => text.replaceAll('"', '').toLowerCase();

/** The line without the part that `word` completes, which may hold spaces that are quoted or escaped. */
export function lineBefore(word: string, line: string): string {
  const starts = [...line.matchAll(/(?<=^|[\s|;&(])/g)].map(({ index }) => index);
  const fitting = (start: number): boolean =>
    line.length - start <= 2 * word.length && bare(word).startsWith(bare(line.slice(start)));
  return line.slice(0, starts.find(fitting) ?? starts.at(-1));
}
